// The shape of the table of the disk's filaments. It spans one turn across, and repeats down the log radius.

// Texels in a turn, and in a unit of log radius.
const FILAMENT_TEXELS: f32 = 1000.0;
const FILAMENT_PERIOD: f32 = 3.0;
