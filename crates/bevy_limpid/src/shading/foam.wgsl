// What foam looks like: how much of a pixel is white, how it shades itself, and the bubbles under it.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::current::{copy_of, is_flowing}
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::foam::lace::{BROAD_TILE, MEAN_LACE, filled, webs}
#import limpid::fields::waves::shared::LEAST_WHITECAP_COVER
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::Footprint
#import limpid::maths::medium::Medium
#import limpid::shading::sky::bindings::sky
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::Slopes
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
// The share of the foam that lies between the broad lace's threads. Tuned by eye.
const STREWN_SHARE: f32 = 0.5;
// With less foam than this, its brightest threads are about 2% white.
const FAINTEST_LACE: f32 = 0.005;

// A breaking crest drives air down, which lights the water round it. Tuned by eye.
fn plume(shape: Slopes) -> f32 {
    let nearness = saturate(2.0 * max(shape.breaking, shape.memory) / frame.whitecaps.breaking_threshold - 1.1);
    return 1.8 * nearness * nearness * f32(frame.whitecaps.cover >= LEAST_WHITECAP_COVER) * min(bodies[local.body].overrides.foam, 1.0);
}

// Old foam is a layer or two of bubbles, and the water shows through it.
fn opacity_of(amount: f32) -> f32 {
    return mix(0.7, 1.0, saturate(2.0 * amount));
}

fn foam_in(pixel: Footprint, shape: Slopes, at_edges: f32) -> Foam {
    let amounts = foam_amount(pixel, shape, at_edges);
    let amount = amounts.x;
    // Lace that is too faint or too far to make out is drawn as its mean, which needs no texture.
    let aerated = amount + 2.0 * stirring.ripples.foam + plume(shape);
    let even = Foam(amount * opacity_of(amount), aerated * (0.4 + MEAN_LACE.b), 1.0);
    let clarity = saturate(amount / FAINTEST_LACE - 1.0) * saturate(2.0 - 8.0 * pixel.short / BROAD_TILE);
    if clarity == 0.0 {
        return even;
    }
    let heaped = max(max(local.surge.roller, local.foam), max(amounts.y, 0.8 * pow(stirring.ripples.froth, 2.0)));
    // A thin sheet of water has no room for large eddies, so its lace is all fine.
    let thinness = select(0.0, 0.65 * saturate(1.3 - local.depth), is_entered());
    // A current's two copies, and the still one that they fade in from.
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
        // A collar round a post is narrower than the broad lace's holes.
        let thickness = mix(broad, amount, min(3.0 * at_edges, 0.7)) + 0.45 * heaped * heaped * heaped;
        foam.cover += share * min(filled(both[1], thickness) / MEAN_LACE.b, 1.0);
        foam.bubbles += share * aerated * (0.4 + both[0].b);
        // The holes of the lace, turned inside out, are billows: dark in their creases and on the side from the sun.
        let heights = vec2(both[0].g + both[0].b, both[1].g + both[1].b);
        var billows = -dot(heights - 0.8, vec2(0.3, 0.12));
#ifndef MOBILE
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
