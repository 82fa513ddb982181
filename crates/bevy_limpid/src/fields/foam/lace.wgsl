// The pattern of foam, and how it fills in.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{LACE, PATTERN_TEXELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::footprint::Footprint

// The two sizes at which the lace repeats, m. Each divides the anchor's 64 m grid.
const FINE_TILE: f32 = 64.0 / 23.0;
const BROAD_TILE: f32 = 64.0 / 5.0;
// The means of the lace's three webs.
const MEAN_LACE: vec3f = vec3(0.067, 0.256, 0.683);
fn pattern(pixel: Footprint, axis: vec2f, offset: vec2f) -> vec4f {
    let axes = mat2x2(axis, vec2(-axis.y, axis.x));
    let uv = pixel.centre * axes + offset;
    return textureSampleGrad(patterns, anisotropic, uv, LACE, pixel.across * axes, pixel.down * axes);
}

// Foam fills in from threads to lace to a sheet. The mean of the result is `amount` times the sheet's.
fn filled(webs: vec3f, amount: f32) -> f32 {
    let ends = MEAN_LACE / MEAN_LACE.b;
    let starts = vec3(0.0, ends.rg);
    return dot(webs - vec3(0.0, webs.rg), saturate((amount - starts) / (ends - starts)));
}

// The broad and the fine lace, once the water has moved by `shift`, m. Each `variety` has other holes.
fn webs(pixel: Footprint, shift: vec2f, variety: f32) -> mat2x3f {
    var moved = pixel;
    moved.centre -= shift;
    let offset = variety * vec2(0.375, 0.609375);
#ifdef MOBILE
    // The fine lace does without a stretched filter.
    let level = 0.5 * log2(pixel.long * pixel.short) + log2(PATTERN_TEXELS / FINE_TILE);
    let fine = textureSampleLevel(patterns, anisotropic, moved.centre / FINE_TILE + offset, LACE, level);
#else
    let fine = pattern(moved, vec2(1.0 / FINE_TILE, 0.0), offset);
#endif
    return mat2x3(pattern(moved, vec2(0.0, 1.0 / BROAD_TILE), offset).rgb, fine.rgb);
}
