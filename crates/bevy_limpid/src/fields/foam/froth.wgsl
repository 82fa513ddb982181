// The pattern of heaped foam, which tumbles and boils.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{FROTH, PATTERN_TEXELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::footprint::Footprint
#import limpid::view::shared::{ANCHOR_GRID, SLOW_CYCLE_SECONDS}
#import limpid::view::view::view

// Its two sizes repeat over this many metres, which divide the anchor's grid.
const FROTH_TILE: f32 = ANCHOR_GRID / 10.0;
const BROAD_FROTH_TILE: f32 = ANCHOR_GRID / 3.0;
// Two copies are carried along in turn, each this many times in the clock's slow cycle: for 1 s.
const FROTH_LIVES: f32 = SLOW_CYCLE_SECONDS;

// Flat foam is made of rafts of bubbles, which are the same pattern at this size, m.
const RAFT_TILE: f32 = ANCHOR_GRID / 19.0;

struct Froth {
    // The slope of its billows.
    slope: vec2f,
    // From 0 in a crease to 1 on top of a billow.
    height: f32,
    // Flecks, from 0 to 1.
    grain: f32,
}

// In a pixel of froth that travels at `velocity`, m/s. `broad` is the weight of its larger billows, which the mobile path
// leaves out.
fn froth_in(pixel: Footprint, velocity: vec2f, broad: f32) -> Froth {
#ifdef MOBILE
    let reads = 2;
#else
    let reads = select(2, 4, broad > 0.0);
#endif
    var sum = vec4(0.0);
    var squares = vec4(0.0);
    for (var read = 0; read < reads; read++) {
        let lives = view.slow_cycle * FROTH_LIVES + 0.5 * f32(read % 2) + 0.25 * f32(read / 2);
        let spent = fract(lives) - 0.5;
        let tile = select(FROTH_TILE, BROAD_FROTH_TILE, read >= 2);
        let variety = (2.0 * floor(lives) + f32(read)) * vec2(0.375, 0.609375);
        let uv = (pixel.centre - velocity * spent * (SLOW_CYCLE_SECONDS / FROTH_LIVES)) / tile + fract(variety);
        let texel = textureSampleGrad(patterns, anisotropic, uv, FROTH, pixel.across / tile, pixel.down / tile);
        let share = smoothstep(0.0, 0.5, 0.5 - abs(spent)) * select(vec4(1.0), broad * vec4(1.0, 1.0, 1.0, 0.5), read >= 2);
        sum += share * (texel - 0.5);
        squares += share * share;
    }
    // The reads are unlike, so this keeps the contrast.
    sum *= inverseSqrt(squares);
    return Froth(2.0 * sum.xy, saturate(sum.z + 0.5), saturate(sum.w + 0.5));
}

// The rafts in a pixel, once the water has moved by `shift`, m. The mobile path and far pixels get their mean.
fn rafts_in(pixel: Footprint, shift: vec2f) -> Froth {
    var texel = vec4(0.0);
#ifndef MOBILE
    let level = 0.5 * log2(pixel.long * pixel.short) + log2(PATTERN_TEXELS / RAFT_TILE) - 0.5;
    if level < 5.0 {
        texel = (textureSampleLevel(patterns, anisotropic, (pixel.centre - shift) / RAFT_TILE, FROTH, level) - 0.5)
            * saturate(5.0 - level);
    }
#endif
    return Froth(2.0 * texel.xy, texel.z + 0.5, texel.w + 0.5);
}
