// The layout of the haze map, which covers the whole sea: bearing along u, and log distance from the eye along v.

#import limpid::maths::numbers::{TAU, on_circle}

// The map spans this many doublings of distance.
const OCTAVES: f32 = 20.0;
// Nearer than this, m, v is about linear in distance.
const NEAREST: f32 = 16.0;

// `place` is from the eye, m. The offset avoids `atan2(0, 0)`, and the clamp keeps a bilinear tap from wrapping in v.
fn haze_uv(place: vec2f) -> vec2f {
    return vec2(
        atan2(place.y, place.x + 1e-9) / TAU,
        clamp(log2(1.0 + length(place) / NEAREST) / OCTAVES, 0.01, 0.99),
    );
}

// The inverse of `haze_uv`.
fn place_at(uv: vec2f) -> vec2f {
    return on_circle(uv.x) * NEAREST * (exp2(OCTAVES * uv.y) - 1.0);
}
