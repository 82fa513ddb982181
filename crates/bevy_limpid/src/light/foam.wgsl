// Whitecaps: born where a crest is squeezed hardest, left behind as lace, and drawn out along the wind.

#import limpid::frame::bindings::{anisotropic, lace, sea}
#import limpid::surface::slopes::{Footprint, Shape}

struct Foam {
    // The share of the pixel that is white.
    cover: f32,
    // The share of the water under it that is milky with bubbles.
    bubbles: f32,
}

// Of the thickest foam, which is white with a trace of the water's blue. Lace averages far less.
const FOAM_ALBEDO: vec3f = vec3(0.72, 0.8, 0.84);
// The two sizes at which the lace repeats, m. Each divides the anchor's 64 m grid.
const FINE_TILE: f32 = 64.0 / 23.0;
const BROAD_TILE: f32 = 64.0 / 5.0;
// The mean of each of the lace's channels.
const MEAN_LACE: vec4f = vec4(0.067, 0.256, 0.683, 0.12);

// The chance that a unit Gaussian is below x. A logistic fit that holds to 15% three deviations out.
fn below(x: f32) -> f32 {
    let bounded = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.0706 * bounded * bounded)));
}

fn pattern(pixel: Footprint, axis: vec2f, offset: vec2f) -> vec4f {
    let axes = mat2x2(axis, vec2(-axis.y, axis.x));
    return textureSampleGrad(lace, anisotropic, pixel.centre * axes + offset, pixel.across * axes, pixel.down * axes);
}

// Foam fills in from threads to lace to a sheet. The mean of the result is `amount` times the sheet's.
fn filled(webs: vec3f, amount: f32) -> f32 {
    let ends = MEAN_LACE.rgb / MEAN_LACE.b;
    let starts = vec3(0.0, ends.rg);
    return dot(webs - vec3(0.0, webs.rg), saturate((amount - starts) / (ends - starts)));
}

// The widths of the thresholds, and the shares of lace and streaks, are tuned by eye and to Monahan's cover.
fn foam_in(pixel: Footprint, shape: Shape) -> Foam {
    if sea.whitecap_cover < 1e-5 {
        return Foam(0.0, 0.0);
    }
    let unresolved = max(shape.breaking_unresolved, 0.0);
    let breaking = below((shape.breaking - sea.breaking_threshold) * inverseSqrt(0.05 + unresolved));
    let lingering = 0.42 * below((shape.memory - 0.7 * sea.breaking_threshold) * inverseSqrt(0.1 + 0.4 * unresolved));
    var streaked = 0.0;
    if sea.streaks.strength > 0.0 {
        let streak = mix(
            pattern(pixel, sea.streaks.axes.xy, sea.streaks.anchors.xy).a,
            pattern(pixel, sea.streaks.axes.zw, sea.streaks.anchors.zw).a,
            sea.streaks.blend,
        );
        streaked = 0.3 * sea.streaks.strength * streak * saturate(0.35 + 0.6 * shape.memory);
    }
    let amount = 1.0 - (1.0 - breaking) * (1.0 - lingering) * (1.0 - streaked);
    if amount < 2e-4 {
        return Foam(0.0, 0.0);
    }
    let broad = pattern(pixel, vec2(0.0, 1.0 / BROAD_TILE), vec2(0.0));
    let fine = pattern(pixel, vec2(1.0 / FINE_TILE, 0.0), vec2(0.0));
    let thickness = filled(broad.rgb, amount) + 0.6 * breaking * breaking * breaking;
    // Old foam is a layer or two of bubbles, and the water shows through it.
    let opacity = mix(0.7, 1.0, saturate(2.0 * amount));
    return Foam(opacity * min(filled(fine.rgb, thickness) / MEAN_LACE.b, 1.0), amount * (0.4 + broad.b));
}
