// Mathematical constants, and the unit circle.

const PI: f32 = 3.141592654;
const TAU: f32 = 6.283185307;
// Just under the largest half float. A value is clamped to it before it is stored, so that it cannot become infinite.
const HALF_LIMIT: f32 = 60000.0;
// A rotation by the golden angle, which spreads any number of directions evenly.
const GOLDEN_TURN: mat2x2f = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374);

// The unit vector at an angle from +X, in whole turns.
fn on_circle(turns: f32) -> vec2f {
    return vec2(cos(TAU * turns), sin(TAU * turns));
}
