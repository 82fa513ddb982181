// How much of its disc each kind of sprite covers. `Sprite::detail` holds the kind, a place in the foam's lace, and how
// far the sprite has torn apart, from 0 to 1. All is set by eye.

#import limpid::effects::sprites::sprite::Sprite
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::LACE
#import limpid::gpu::samplers::repeating

// One drop; a clot of many; a puff of mist; a bubble.
const DROP: f32 = 0.0;
const CLOT: f32 = 1.0;
const PUFF: f32 = 2.0;
const BUBBLE: f32 = 3.0;

fn covered(in: Sprite) -> f32 {
    let radius = length(in.corner);
    let lace = textureSample(
        patterns, repeating, in.detail.yz + select(0.11, 0.16, in.detail.x == CLOT) * in.corner, LACE,
    );
    let above_water = saturate(in.clearance + 0.3);
    if in.detail.x == CLOT {
        // A solid clot opens into lace, and then into threads.
        let torn = in.detail.w + 0.6 * radius;
        let webs = mix(mix(lace.b, lace.g, saturate(2.0 * torn - 0.4)), lace.r, saturate(2.0 * torn - 1.4));
        return saturate(1.2 * webs) * (1.0 - smoothstep(0.2, 1.0, radius)) * above_water;
    } else if in.detail.x == PUFF {
        let soft = saturate(1.0 - radius * radius);
        return soft * soft * (0.15 + 0.5 * lace.b + 1.9 * lace.g) * above_water;
    } else if in.detail.x == BUBBLE {
        // Its rim mirrors the surface, by total reflection.
        return (1.0 - smoothstep(0.85, 1.0, radius))
            * mix(0.75, 0.15 + 0.85 * smoothstep(0.5, 0.85, radius), in.detail.w);
    }
    return 1.0 - smoothstep(0.4, 1.0, radius);
}
