// The sizes of raindrops' rings that several shaders share.

// How long a ring lasts, s. It divides `RAIN_CYCLE`, and is otherwise set by eye.
const RING_SECONDS: f32 = 0.7;
// The side of the tile of rings, m. It divides the anchor's grid.
const RAIN_TILE: f32 = 1.6;
