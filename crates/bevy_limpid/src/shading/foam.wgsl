// What foam looks like: how much of a pixel is white, how it shades itself, and the bubbles under it.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::current::{copy_of, is_flowing}
#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::foam::froth::rafts_in
#import limpid::fields::foam::lace::{BROAD_TILE, MEAN_LACE, filled, webs}
#import limpid::fields::waves::shared::LEAST_WHITECAP_COVER
#import limpid::gpu::frame::frame
#import limpid::maths::albedo::FOAM_ALBEDO
#import limpid::maths::footprint::Footprint
#import limpid::maths::medium::Medium
#import limpid::shading::heaps::heap_in
#import limpid::shading::sky::bindings::sky
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::Slopes
#import limpid::surface::stirring::stirring

// The opacity of the thinnest foam. Set by eye.
const THIN_FOAM_OPACITY: f32 = 0.7;
// The greatest opacity of the veil between the surf's lace. Set by eye.
const VEIL_OPACITY: f32 = 0.3;
// Foam that is heaped less than this lies flat. Set by eye.
const LEAST_HEAP: f32 = 0.05;
// So it does in a pixel this wide, m, where its billows would only shimmer.
const COARSEST_HEAP: f32 = 0.5;
// The radiance of bubbles per unit of irradiance, 1/sr, and the path of their light down and up again, m. Set by eye.
const BUBBLE_REFLECTANCE: f32 = 0.045;
const BUBBLE_PATH: f32 = 4.0;
// The same for the sand that surf lifts, and the depths, m, over which it ceases to. Set by eye.
const SAND_REFLECTANCE: vec3f = vec3(0.085, 0.072, 0.045);
const SAND_PATH: f32 = 1.2;
const SAND_DEPTHS: vec2f = vec2(0.7, 2.4);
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

// Surf leaves a veil of fine bubbles between the threads of its lace.
fn veil_of(amount: f32) -> f32 {
    return VEIL_OPACITY * smoothstep(0.06, 0.6, min(amount, 2.0 * local.surge.foam));
}

// The foam in a pixel. `at_edges` is the amount that forms against objects. The factors are set by eye.
fn foam_in(pixel: Footprint, waves: Slopes, at_edges: f32) -> Foam {
    let amounts = foam_amount(pixel, waves, at_edges);
    let amount = amounts.x;
    // Lace that is too faint or too far to make out is drawn as its mean, which needs no texture.
    let aerated = amount + 2.0 * stirring.ripples.foam + plume(waves);
    let veil = veil_of(amount);
    let even = Foam(mix(amount * opacity_of(amount), 1.0, veil), aerated * (0.4 + MEAN_LACE.b), 1.0);
    let clarity = saturate(amount / FAINTEST_LACE - 1.0) * saturate(2.0 - 12.0 * pixel.short / BROAD_TILE);
    if clarity == 0.0 {
        return even;
    }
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
        let thickness = mix(broad, amount, min(3.0 * at_edges, 0.7));
        let lace = min(filled(both[1], thickness) / MEAN_LACE.b, 1.0);
        // Close up, its edges fray into flecks, and its thick parts are lumpy.
        let rafts = rafts_in(pixel, shift);
        let frayed = 1.5 * (rafts.grain - 0.5) + 1.0 * (rafts.height - 0.5);
        let flecks = saturate(lace + frayed * min(lace + 0.25 * thickness, 1.0 - 0.75 * lace));
        // Where it is thin, it is a film with few flecks in it.
        let cover = saturate(mix(thickness * (1.0 + 0.6 * frayed), flecks, saturate(0.42 + 1.1 * thickness)));
        foam.cover += share * mix(cover * opacity_of(amount), 1.0, veil * (0.25 + 0.75 * both[1].b / MEAN_LACE.b));
        let lumps = 0.25 * (rafts.height - 0.5) - 0.4 * dot(rafts.slope, sky.suns[0].direction.xz);
        foam.bubbles += share * aerated * (0.4 + both[0].b);
        // Thin foam lets the dark water through, and is brightest along its thickest threads.
        foam.shade += share * (0.9 + 0.12 * both[0].g + 0.2 * both[1].g + lumps);
    }
    // It rides on the ripples, which show in its light and shade.
    foam.shade -= clamp(1.1 * dot(waves.bump_slope, sky.suns[0].direction.xz), -0.3, 0.3);
    let heaped = min(amount, max(
        max(local.surge.roller, local.foam), max(amounts.y, 0.8 * stirring.ripples.froth * stirring.ripples.froth),
    ));
    let shown = saturate(heaped / LEAST_HEAP - 1.0) * saturate(2.0 - 2.0 * pixel.short / COARSEST_HEAP);
    if shown > 0.0 {
        let heap = heap_in(pixel, heaped, amounts.y);
        foam.shade *= mix(1.0, heap.shade, shown * saturate(heap.cover + heaped));
        foam.cover = mix(foam.cover * (1.0 - 0.5 * shown * heaped), 1.0, shown * heap.cover);
    }
    return Foam(
        mix(even.cover, foam.cover, clarity), mix(even.bubbles, foam.bubbles, clarity), mix(1.0, foam.shade, clarity),
    );
}

// Its creases are lit by the sky and through the water, so they are bluer. The powers are set by eye.
fn albedo_of(foam: Foam) -> vec3f {
    return FOAM_ALBEDO * (1.0 + (foam.shade - 1.0) * vec3(1.1, 0.95, 0.8));
}

// The `radiance` from under the surface, once bubbles have made the water milky and surf has lifted sand into it.
// `entering` is the irradiance there.
fn clouded(radiance: vec3f, entering: vec3f, medium: Medium, foam: Foam) -> vec3f {
    if foam.bubbles < 0.002 {
        return radiance;
    }
    var under = radiance;
    if is_entered() {
        let sand = saturate(3.0 * local.surge.foam) * saturate(3.0 * local.depth)
            * (1.0 - smoothstep(SAND_DEPTHS.x, SAND_DEPTHS.y, local.depth));
        under = mix(under, SAND_REFLECTANCE * entering * exp(-SAND_PATH * medium.attenuation), 0.6 * sand);
    }
    return under + foam.bubbles * BUBBLE_REFLECTANCE * entering * exp(-BUBBLE_PATH * medium.attenuation);
}
