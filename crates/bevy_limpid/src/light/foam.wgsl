// Foam. Whitecaps are born where a crest is squeezed hardest, left behind as lace, and drawn out along the wind.
// Surf, rapids, wakes and edges add their own.

#import limpid::bodies::current::{copy_of, is_flowing}
#import limpid::bodies::site::{gain_of, is_entered, site}
#import limpid::frame::bindings::{LACE, anisotropic, bodies, patterns, sea, shore, sky}
#import limpid::light::medium::Medium
#import limpid::surface::slopes::{Footprint, Shape}
#import limpid::surface::stirring::stirring

struct Foam {
    // The share of the pixel that is white.
    cover: f32,
    // The share of the water under it that is milky with bubbles.
    bubbles: f32,
    // Heaped foam shades itself by this much.
    shade: f32,
}

// Of the thickest foam, which is white with a trace of the water's blue. Lace averages far less.
const FOAM_ALBEDO: vec3f = vec3(0.8, 0.84, 0.86);
// The two sizes at which the lace repeats, m. Each divides the anchor's 64 m grid.
const FINE_TILE: f32 = 64.0 / 23.0;
const BROAD_TILE: f32 = 64.0 / 5.0;
// The means of the lace's three webs.
const MEAN_LACE: vec3f = vec3(0.067, 0.256, 0.683);
// The share of the foam that lies between the broad lace's threads. Tuned by eye.
const STREWN_SHARE: f32 = 0.5;
// With less foam than this, its brightest threads are about 2% white.
const FAINTEST_LACE: f32 = 0.005;

// The chance that a unit Gaussian is below x. A logistic fit that holds to 15% three deviations out.
fn below(x: f32) -> f32 {
    let bounded = clamp(x, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.0706 * bounded * bounded)));
}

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

// How much foam the wind makes, from 0 to 1, and how much of that is breaking now.
// The widths of the thresholds, and the shares of lace and streaks, are tuned by eye and to Monahan's cover.
fn whitecaps(pixel: Footprint, shape: Shape) -> vec2f {
    if sea.whitecap_cover < 1e-5 {
        return vec2(0.0);
    }
    let unresolved = max(shape.breaking_unresolved, 0.0);
    let breaking = below((shape.breaking - sea.breaking_threshold) * inverseSqrt(0.05 + unresolved));
    let lingering = 0.34 * below((shape.memory - 0.7 * sea.breaking_threshold) * inverseSqrt(0.1 + 0.4 * unresolved));
    var streaked = 0.0;
    if sea.streaks.strength > 0.0 {
        let streak = mix(
            pattern(pixel, sea.streaks.axes.xy, sea.streaks.anchors.xy).a,
            pattern(pixel, sea.streaks.axes.zw, sea.streaks.anchors.zw).a,
            sea.streaks.blend,
        );
        streaked = 0.34 * sqrt(sea.streaks.strength) * min(gain_of(2u), 1.0) * streak * saturate(0.35 + 0.6 * shape.memory);
    }
    return vec2(1.0 - (1.0 - breaking) * (1.0 - lingering) * (1.0 - streaked), breaking);
}

// A breaking crest drives air down, which lights the water round it. Tuned by eye.
fn plume(shape: Shape) -> f32 {
    let nearness = saturate(2.0 * max(shape.breaking, shape.memory) / sea.breaking_threshold - 1.1);
    return 1.8 * nearness * nearness * f32(sea.whitecap_cover >= 1e-5) * min(bodies[site.body].overrides.foam, 1.0);
}

// The broad and the fine lace, once the water has moved by `shift`, m. Each `variety` has other holes.
fn webs(pixel: Footprint, shift: vec2f, variety: f32) -> mat2x3f {
    var moved = pixel;
    moved.centre -= shift;
    let offset = variety * vec2(0.375, 0.609375);
#ifdef FORWARD
    // The fine lace does without a stretched filter.
    let level = 0.5 * log2(pixel.long * pixel.short) + log2(512.0 / FINE_TILE);
    let fine = textureSampleLevel(patterns, anisotropic, moved.centre / FINE_TILE + offset, LACE, level);
#else
    let fine = pattern(moved, vec2(1.0 / FINE_TILE, 0.0), offset);
#endif
    return mat2x3(pattern(moved, vec2(0.0, 1.0 / BROAD_TILE), offset).rgb, fine.rgb);
}

// All the foam, from 0 to 1, and the share that is whitecaps breaking now. `at_edges` is the foam against things.
fn foam_amount(pixel: Footprint, shape: Shape, at_edges: f32) -> vec2f {
    let wind = whitecaps(pixel, shape);
    let amount = 1.0 - (1.0 - wind.x) * (1.0 - at_edges) * (1.0 - site.foam) * (1.0 - site.surge.foam)
        * (1.0 - stirring.ripples.foam);
    return saturate(vec2(amount, wind.y) * bodies[site.body].overrides.foam);
}

// Old foam is a layer or two of bubbles, and the water shows through it.
fn opacity_of(amount: f32) -> f32 {
    return mix(0.7, 1.0, saturate(2.0 * amount));
}

fn foam_in(pixel: Footprint, shape: Shape, at_edges: f32) -> Foam {
    let amounts = foam_amount(pixel, shape, at_edges);
    let amount = amounts.x;
    // Lace that is too faint or too far to make out is drawn as its mean, which needs no texture.
    let aerated = amount + 2.0 * stirring.ripples.foam + plume(shape);
    let even = Foam(amount * opacity_of(amount), aerated * (0.4 + MEAN_LACE.b), 1.0);
    let clarity = saturate(amount / FAINTEST_LACE - 1.0) * saturate(2.0 - 8.0 * pixel.short / BROAD_TILE);
    if clarity == 0.0 {
        return even;
    }
    let heaped = max(max(site.surge.roller, site.foam), max(amounts.y, 0.8 * pow(stirring.ripples.froth, 2.0)));
    // A thin sheet of water has no room for large eddies, so its lace is all fine.
    let thinness = select(0.0, 0.65 * saturate(1.3 - site.depth), is_entered());
    // A current's two copies, and the still one that they fade in from.
    let running = select(0.0, saturate(8.0 * length(site.flow)), is_flowing());
    var foam = Foam(0.0, 0.0, 0.0);
    for (var turn = select(2u, 0u, running > 0.0); turn < 2u + u32(running < 1.0); turn++) {
        let copy = copy_of(turn, select(2u, 1u, turn == 2u));
        let share = select(running * smoothstep(0.2, 0.8, copy.share), 1.0 - running, turn == 2u);
        let variety = select(2.0 * floor(shore.flow_cycles + 0.5 * f32(turn)) + f32(turn), 0.0, turn == 2u);
        let shift = copy.shift + site.surge.drag;
        let both = webs(pixel, shift, variety);
        // The broad lace says how thick the fine one is.
        let strewn = amount * 0.5 * (both[0].b + both[0].g * MEAN_LACE.b / MEAN_LACE.g);
        let broad = mix(filled(both[0], amount), strewn, max(thinness, STREWN_SHARE));
        // A collar round a post is narrower than the broad lace's holes.
        let thickness = mix(broad, amount, min(3.0 * at_edges, 0.7)) + 0.45 * heaped * heaped * heaped;
        foam.cover += share * min(filled(both[1], thickness) / MEAN_LACE.b, 1.0);
        foam.bubbles += share * aerated * (0.4 + both[0].b);
        // The holes of the lace, turned inside out, are billows: dark in their creases and on the side from the sun.
        let heights = vec2(both[0].g + both[0].b, both[1].g + both[1].b);
        var billows = -dot(heights - 0.8, vec2(0.3, 0.12));
#ifndef FORWARD
        if heaped > 0.15 {
            let sunward = webs(pixel, shift - 0.07 * sky.suns[0].direction.xz, variety);
            billows += dot(vec2(sunward[0].g + sunward[0].b, sunward[1].g + sunward[1].b) - heights, vec2(0.55, 0.15));
        }
#endif
        foam.shade += share * clamp(1.0 + saturate((heaped - 0.15) / 0.85) * billows, 0.35, 1.2);
    }
    return Foam(
        mix(even.cover, foam.cover * opacity_of(amount), clarity),
        mix(even.bubbles, foam.bubbles, clarity),
        mix(1.0, foam.shade, clarity),
    );
}

// Bubbles hang a metre or two down, and make the water there milky. It is per unit of irradiance, and tuned by eye.
fn bubble_light(medium: Medium, foam: Foam) -> vec3f {
    if foam.bubbles < 0.002 {
        return vec3(0.0);
    }
    return foam.bubbles * 0.045 * exp(-4.0 * medium.attenuation);
}
