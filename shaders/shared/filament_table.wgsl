// The shape of the table of the disk's filaments. It spans one turn across, and repeats down the log radius.

// Texels in a turn. A unit of log radius has a few more.
const FILAMENT_TEXELS: f32 = 1024.0;
const FILAMENT_PERIOD: f32 = 3.0;
