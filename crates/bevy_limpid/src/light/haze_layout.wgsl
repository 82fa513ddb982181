// The map of haze covers the whole sea: bearing along u, and the logarithm of distance from the eye along v.

const OCTAVES: f32 = 20.0;
// Metres.
const NEAREST: f32 = 16.0;

fn haze_uv(place: vec2f) -> vec2f {
    return vec2(
        atan2(place.y, place.x + 1e-9) / 6.283185,
        clamp(log2(1.0 + length(place) / NEAREST) / OCTAVES, 0.01, 0.99),
    );
}

fn place_at(uv: vec2f) -> vec2f {
    return vec2(cos(6.283185 * uv.x), sin(6.283185 * uv.x)) * NEAREST * (exp2(OCTAVES * uv.y) - 1.0);
}
