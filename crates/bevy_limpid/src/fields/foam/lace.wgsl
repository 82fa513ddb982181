// The pattern of foam, and how it fills in.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{LACE, PATTERN_TEXELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::footprint::Footprint
#import limpid::view::shared::ANCHOR_GRID

// The two sizes at which the lace repeats, m. Each divides the anchor's grid, and is otherwise set by eye.
const FINE_TILE: f32 = ANCHOR_GRID / 23.0;
const BROAD_TILE: f32 = ANCHOR_GRID / 5.0;
// The means of the pattern's three channels: threads, lace and solid cover.
const MEAN_LACE: vec3f = vec3(0.067, 0.256, 0.683);

// A read of the foam's pattern, filtered to a pixel. `axis` is the pattern's u axis, in tiles per metre.
fn pattern(pixel: Footprint, axis: vec2f, offset: vec2f) -> vec4f {
    let axes = mat2x2(axis, vec2(-axis.y, axis.x));
    let uv = pixel.centre * axes + offset;
    return textureSampleGrad(patterns, anisotropic, uv, LACE, pixel.across * axes, pixel.down * axes);
}

// As `amount` grows, foam fills in from threads to lace to solid cover. The mean is `amount` times that of the last.
fn filled(webs: vec3f, amount: f32) -> f32 {
    let ends = MEAN_LACE / MEAN_LACE.b;
    let starts = vec3(0.0, ends.rg);
    return dot(webs - vec3(0.0, webs.rg), saturate((amount - starts) / (ends - starts)));
}

// The broad and the fine lace, once the water has moved by `shift`, m. Each `variety` offsets the pattern.
fn webs(pixel: Footprint, shift: vec2f, variety: f32) -> mat2x3f {
    var moved = pixel;
    moved.centre -= shift;
    let offset = variety * vec2(0.375, 0.609375);
#ifdef MOBILE
    // The fine lace skips anisotropic filtering, to save time.
    let level = 0.5 * log2(pixel.long * pixel.short) + log2(PATTERN_TEXELS / FINE_TILE);
    let fine = textureSampleLevel(patterns, anisotropic, moved.centre / FINE_TILE + offset, LACE, level);
#else
    let fine = pattern(moved, vec2(1.0 / FINE_TILE, 0.0), offset);
#endif
    return mat2x3(pattern(moved, vec2(0.0, 1.0 / BROAD_TILE), offset).rgb, fine.rgb);
}
