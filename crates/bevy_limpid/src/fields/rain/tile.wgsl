// The tile of raindrops' rings.

// The side of the rain's tile, m. It divides the anchor's grid.
const RAIN_TILE: f32 = 1.6;
