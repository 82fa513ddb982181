// What each kind of sprite looks like within its disc. `Sprite::detail` holds the kind, a place in the foam's patterns,
// and how far the sprite has torn apart, from 0 to 1. All is set by eye.

#import limpid::effects::sprites::sprite::Sprite
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{FROTH, LACE}
#import limpid::gpu::samplers::repeating

// One drop; a clot of many; a puff of mist; a bubble; a billow of white water; a piece of a sheet.
const DROP: f32 = 0.0;
const CLOT: f32 = 1.0;
const PUFF: f32 = 2.0;
const BUBBLE: f32 = 3.0;
const BILLOW: f32 = 4.0;
const SHEET: f32 = 5.0;

// A heap of lumps that shade each other, and fly apart into flecks at its rim.
fn billow(in: Sprite, froth: vec4f) -> vec4f {
    let body = 1.0 - dot(in.corner, in.corner);
    let solid = body * (0.05 + 1.15 * froth.b + 0.6 * froth.a) - 0.38 - in.detail.w * (0.2 + 0.9 * (1.0 - froth.a));
    let cover = max(saturate(5.0 * solid), 0.7 * flecks(froth, 1.4 * body - in.detail.w - 0.3));
    let normal = normalize(vec3(0.6 * in.corner - 1.7 * (froth.rg - 0.5), 0.55));
    // Its first axis runs down the screen, and the sky lights its top.
    let lit = saturate(0.4 + 0.8 * dot(normal, in.sunward) + 2.2 * saturate(0.2 - in.sunward.z) * saturate(0.55 - solid));
    let open = 1.0 - saturate(3.0 * solid) * (0.3 * saturate(normal.x + 0.3) + 0.25 * (1.0 - froth.b));
    return vec4(mix(in.shadow, vec3(1.0), lit) * mix(vec3(0.0, 0.1, 0.15), vec3(1.0), open), 1.0) * cover;
}

// Drops, which run together where their `density` is near 1.
fn flecks(froth: vec4f, density: f32) -> f32 {
    return saturate(3.5 * (0.75 * froth.a + 0.25 * froth.b - 1.0 + 0.7 * density)) * saturate(5.0 * density);
}

// A clear film with white ribs and a white rim, which tears open between them. `corner.y` runs from its foot to its rim.
fn sheet(in: Sprite, lace: vec4f) -> f32 {
    let torn = in.detail.w + 0.45 * in.corner.y * in.corner.y;
    let film = 0.14 * saturate(4.0 * (lace.b + 0.55 - 1.6 * torn));
    let ribs = mix(lace.g, lace.r, saturate(2.0 * torn - 0.9)) * saturate(3.0 - 2.2 * torn);
    return saturate(film + ribs * mix(0.4, 1.0, in.corner.y)) * saturate(9.0 * (0.8 + 0.2 * lace.g - in.corner.y));
}

// The sprite's colour at a pixel, premultiplied.
fn color_of(in: Sprite) -> vec4f {
    let kind = in.detail.x;
    let radius = length(in.corner);
    let tiles = select(vec2(select(0.2, 0.45, kind == CLOT)), vec2(3.0, 0.3), kind == SHEET);
    let texel = textureSample(patterns, repeating, in.detail.yz + tiles * in.corner, select(FROTH, LACE, kind == SHEET));
    let above_water = saturate(in.clearance + 0.3);
    var cover = 1.0 - smoothstep(0.4, 1.0, radius);
    if kind == BILLOW {
        return in.color * billow(in, texel) * above_water;
    } else if kind == SHEET {
        cover = sheet(in, texel);
    } else if kind == CLOT {
        cover = flecks(texel, saturate(1.0 - radius * radius) * (1.25 - in.detail.w)) * above_water;
    } else if kind == PUFF {
        let soft = saturate(1.0 - radius * radius);
        cover = soft * soft * (0.45 + 0.65 * texel.b + 0.4 * texel.a) * above_water;
    } else if kind == BUBBLE {
        // Its rim mirrors the surface, by total reflection.
        cover = (1.0 - smoothstep(0.85, 1.0, radius))
            * mix(0.75, 0.15 + 0.85 * smoothstep(0.5, 0.85, radius), in.detail.w);
    }
    return in.color * cover;
}
