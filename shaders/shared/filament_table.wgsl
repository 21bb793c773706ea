// The shape of the table of the disk's filaments. It spans one turn across, and repeats down the log radius.
// A texel has a word for each of two patterns, which holds the four values that are to be blended.

// Texels in a turn, and in a unit of log radius.
const FILAMENT_TEXELS: f32 = 1000.0;
const FILAMENT_PERIOD: f32 = 3.0;
const FILAMENT_SIZE: vec2u = vec2u(vec2f(1.0, FILAMENT_PERIOD) * FILAMENT_TEXELS);
// A byte spans this many deviations, around 0.
const FILAMENT_SPAN: f32 = 8.0;
