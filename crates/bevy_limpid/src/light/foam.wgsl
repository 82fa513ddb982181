// Whitecaps: born where a crest is squeezed hardest, left behind as lace, and drawn out along the wind.

#import limpid::surface::bindings::{anisotropic, lace, sea}
#import limpid::surface::slopes::{Footprint, Shape}

struct Foam {
    // The share of the pixel that is white.
    cover: f32,
    // The share of the water under it that is milky with bubbles.
    bubbles: f32,
}

// The two sizes at which the lace repeats, m. Each divides the anchor's 64 m grid.
const FINE_TILE: f32 = 4.0;
const BROAD_TILE: f32 = 21.333333;

// The chance that a unit Gaussian is below x. A logistic fit that holds to 15% three deviations out.
fn below(x: f32) -> f32 {
    let bounded = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.0706 * bounded * bounded)));
}

fn pattern(pixel: Footprint, axis: vec2f, offset: vec2f) -> vec4f {
    let axes = mat2x2(axis, vec2(-axis.y, axis.x));
    return textureSampleGrad(lace, anisotropic, pixel.centre * axes + offset, pixel.across * axes, pixel.down * axes);
}

// The share of a pixel in which an evenly spread pattern lies within its top `share`. Filtering pulls the pattern
// towards a half, and `blur` from 0 to 1 says how far.
fn thresholded(value: f32, share: f32, blur: f32) -> f32 {
    let sharp = saturate((value - 1.0 + share) / (0.1 + 0.5 * min(share, 1.0 - share)) + 0.5) * saturate(12.0 * share);
    return mix(sharp, share * (0.4 + 1.2 * value), blur);
}

fn foam_in(pixel: Footprint, shape: Shape) -> Foam {
    if sea.whitecap_cover < 1e-5 {
        return Foam(0.0, 0.0);
    }
    let unresolved = max(shape.breaking_unresolved, 0.0);
    let breaking = below((shape.breaking - sea.breaking_threshold) * inverseSqrt(0.03 + unresolved));
    let lingering = 0.55 * below((shape.memory - 0.62 * sea.breaking_threshold + 0.15) * inverseSqrt(0.07 + 0.4 * unresolved));
    var streaked = 0.0;
    if sea.streaks.strength > 0.0 {
        let streak = mix(
            pattern(pixel, sea.streaks.axes.xy, sea.streaks.anchors.xy).b,
            pattern(pixel, sea.streaks.axes.zw, sea.streaks.anchors.zw).b,
            sea.streaks.blend,
        );
        streaked = 0.3 * sea.streaks.strength * smoothstep(0.62, 1.0, streak) * saturate(0.5 + 0.6 * shape.memory);
    }
    let old = min(lingering + streaked, 1.0);
    if breaking + old < 2e-3 {
        return Foam(0.0, 0.0);
    }
    let fine = pattern(pixel, vec2(1.0 / FINE_TILE, 0.0), vec2(0.0));
    let broad = pattern(pixel, vec2(0.0, 1.0 / BROAD_TILE), vec2(0.0));
    let blur = saturate(sqrt(pixel.long * pixel.short) / 0.25);
    let fresh = thresholded(mix(fine.g, broad.g, 0.45), breaking, blur);
    let webs = thresholded(fine.r, old * (0.3 + 1.2 * broad.r), blur) * (0.35 + 0.4 * fine.g);
    return Foam(saturate(max(fresh, webs)), saturate(breaking + old));
}
