// What foam looks like: how much of a pixel is white, how it shades itself, and the bubbles under it.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::current::{copy_of, is_flowing}
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::foam::lace::{BROAD_TILE, MEAN_LACE, filled, webs}
#import limpid::fields::waves::shared::LEAST_WHITECAP_COVER
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::Footprint
#import limpid::maths::medium::Medium
#import limpid::shading::sky::bindings::sky
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::Slopes
#import limpid::surface::stirring::stirring

// The opacity of the thinnest foam. Set by eye.
const THIN_FOAM_OPACITY: f32 = 0.7;
// Foam that is heaped less than this does not shade itself. Set by eye.
const LEAST_HEAP: f32 = 0.15;
// The radiance of bubbles per unit of irradiance, 1/sr, and the path of their light down and up again, m. Set by eye.
const BUBBLE_REFLECTANCE: f32 = 0.045;
const BUBBLE_PATH: f32 = 4.0;
// Foam starts to form against objects at the first value, and is at its most at the second: of the waves' standard
// deviation, m, and of the current, m/s. Set by eye.
const VIGOROUS_WAVES: vec2f = vec2(0.004, 0.25);
const VIGOROUS_FLOW: vec2f = vec2(0.2, 2.5);
// Foam gets this share of a sun's light whichever way it faces, since it scatters light within itself. Set by eye.
const FOAM_WRAP: f32 = 0.1;

struct Foam {
    // The share of the pixel that is white.
    cover: f32,
    // The share of the water under it that is milky with bubbles.
    bubbles: f32,
    // The brightness that heaped foam has after shading itself. It is 1 for flat foam.
    shade: f32,
}

// The albedo of the thickest foam: white, with a trace of the water's blue. Lace averages far less.
const FOAM_ALBEDO: vec3f = vec3(0.8, 0.84, 0.86);
// The share of the foam that lies between the broad lace's threads. Set by eye.
const STREWN_SHARE: f32 = 0.5;
// With less foam than this, its brightest threads are about 2% white.
const FAINTEST_LACE: f32 = 0.005;

// How hard the local water beats against what stands in it, from 0 to 1. `speed` is the current's, m/s.
fn vigour_of(speed: f32) -> f32 {
    return max(
        smoothstep(VIGOROUS_WAVES.x, VIGOROUS_WAVES.y, height_deviation()),
        smoothstep(VIGOROUS_FLOW.x, VIGOROUS_FLOW.y, speed),
    );
}

// The bubbles that a breaking crest drives down, which brighten the water round it. The factors are set by eye.
fn plume(waves: Slopes) -> f32 {
    let nearness = saturate(2.0 * max(waves.breaking, waves.memory) / frame.whitecaps.breaking_threshold - 1.1);
    return 1.8 * nearness * nearness * f32(frame.whitecaps.cover >= LEAST_WHITECAP_COVER)
        * min(bodies[local.body].overrides.foam, 1.0);
}

// Old foam is a layer or two of bubbles, and the water shows through it.
fn opacity_of(amount: f32) -> f32 {
    return mix(THIN_FOAM_OPACITY, 1.0, saturate(2.0 * amount));
}

// The foam in a pixel. `at_edges` is the amount that forms against objects. The factors are set by eye.
fn foam_in(pixel: Footprint, waves: Slopes, at_edges: f32) -> Foam {
    let amounts = foam_amount(pixel, waves, at_edges);
    let amount = amounts.x;
    // Lace that is too faint or too far to make out is drawn as its mean, which needs no texture.
    let aerated = amount + 2.0 * stirring.ripples.foam + plume(waves);
    let even = Foam(amount * opacity_of(amount), aerated * (0.4 + MEAN_LACE.b), 1.0);
    let clarity = saturate(amount / FAINTEST_LACE - 1.0) * saturate(2.0 - 8.0 * pixel.short / BROAD_TILE);
    if clarity == 0.0 {
        return even;
    }
    let heaped = max(max(local.surge.roller, local.foam), max(amounts.y, 0.8 * pow(stirring.ripples.froth, 2.0)));
    // Very shallow water has no room for large eddies, so its lace is all fine.
    let thinness = select(0.0, 0.65 * saturate(1.3 - local.depth), is_entered());
    // Turns 0 and 1 are the two copies that a current carries. Turn 2 is the still pattern that they fade in from.
    let running = select(0.0, saturate(8.0 * length(local.flow)), is_flowing());
    var foam = Foam(0.0, 0.0, 0.0);
    for (var turn = select(2u, 0u, running > 0.0); turn < 2u + u32(running < 1.0); turn++) {
        let copy = copy_of(turn, select(2u, 1u, turn == 2u));
        let share = select(running * smoothstep(0.2, 0.8, copy.share), 1.0 - running, turn == 2u);
        let variety = select(2.0 * floor(frame.bodies.flow_cycles + 0.5 * f32(turn)) + f32(turn), 0.0, turn == 2u);
        let shift = copy.shift + local.surge.drag;
        let both = webs(pixel, shift, variety);
        // The broad lace says how thick the fine one is.
        let strewn = amount * 0.5 * (both[0].b + both[0].g * MEAN_LACE.b / MEAN_LACE.g);
        let broad = mix(filled(both[0], amount), strewn, max(thinness, STREWN_SHARE));
        // The foam round a post is narrower than the broad lace's holes, so it ignores them.
        let thickness = mix(broad, amount, min(3.0 * at_edges, 0.7)) + 0.45 * heaped * heaped * heaped;
        foam.cover += share * min(filled(both[1], thickness) / MEAN_LACE.b, 1.0);
        foam.bubbles += share * aerated * (0.4 + both[0].b);
        // The lace, inverted, is the height of billows. They are dark in their creases and on the side away from the
        // sun.
        let heights = vec2(both[0].g + both[0].b, both[1].g + both[1].b);
        var billows = -dot(heights - 0.8, vec2(0.3, 0.12));
#ifndef MOBILE
        if heaped > LEAST_HEAP {
            let sunward = webs(pixel, shift - 0.07 * sky.suns[0].direction.xz, variety);
            billows += dot(vec2(sunward[0].g + sunward[0].b, sunward[1].g + sunward[1].b) - heights, vec2(0.55, 0.15));
        }
#endif
        foam.shade += share * clamp(1.0 + saturate((heaped - LEAST_HEAP) / 0.85) * billows, 0.35, 1.2);
    }
    return Foam(
        mix(even.cover, foam.cover * opacity_of(amount), clarity),
        mix(even.bubbles, foam.bubbles, clarity),
        mix(1.0, foam.shade, clarity),
    );
}

// The radiance of the bubbles that hang a metre or two down, per unit of irradiance. It makes the water milky.
fn bubble_light(medium: Medium, foam: Foam) -> vec3f {
    if foam.bubbles < 0.002 {
        return vec3(0.0);
    }
    return foam.bubbles * BUBBLE_REFLECTANCE * exp(-BUBBLE_PATH * medium.attenuation);
}
