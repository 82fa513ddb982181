// The map of haze covers the whole sea: bearing along u, and the logarithm of distance from the eye along v.

#import limpid::maths::numbers::TAU

const OCTAVES: f32 = 20.0;
// Metres.
const NEAREST: f32 = 16.0;

fn haze_uv(place: vec2f) -> vec2f {
    return vec2(
        atan2(place.y, place.x + 1e-9) / TAU,
        clamp(log2(1.0 + length(place) / NEAREST) / OCTAVES, 0.01, 0.99),
    );
}

fn place_at(uv: vec2f) -> vec2f {
    return vec2(cos(TAU * uv.x), sin(TAU * uv.x)) * NEAREST * (exp2(OCTAVES * uv.y) - 1.0);
}
