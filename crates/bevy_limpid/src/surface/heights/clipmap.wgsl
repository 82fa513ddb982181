// Reads the height clipmap: four nested maps of the height of the reference body's waves, round the camera.

#import limpid::fields::bodies::local_water::local
#import limpid::fields::nearby::bindings::nearby
#import limpid::fields::nearby::shared::HEIGHT_LAYER
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::surface::heights::shared::{CLIPMAP_LEVELS, CLIPMAP_TEXELS}
#import limpid::view::view::view

// The side of the finest level's texels, m. Each level's are four times the last's.
const FINEST_TEXEL: f32 = 0.25;

// The side of a level's texels, m.
fn clipmap_texel(level: u32) -> f32 {
    return FINEST_TEXEL * exp2(2.0 * f32(level));
}

// Each map snaps to its own texels, so that it holds still as the camera moves.
fn clipmap_corner(level: u32) -> vec2f {
    return (round(frame.clipmap.centre / clipmap_texel(level)) - 0.5 * f32(CLIPMAP_TEXELS)) * clipmap_texel(level);
}

// The levels lie two by two in one layer.
fn clipmap_quarter(level: u32) -> vec2u {
    return vec2(level % 2u, level / 2u);
}

fn clipmap_level(maps: texture_2d_array<f32>, place: vec2f, level: u32) -> vec2f {
    if level >= CLIPMAP_LEVELS {
        return vec2(0.0, 1.0);
    }
    let uv = (place - clipmap_corner(level)) / (f32(CLIPMAP_TEXELS) * clipmap_texel(level));
    // The clamp keeps a bilinear tap from reading the level beside this one.
    let quarter = clamp(uv, vec2(0.5 / f32(CLIPMAP_TEXELS)), vec2(1.0 - 0.5 / f32(CLIPMAP_TEXELS)))
        + vec2f(clipmap_quarter(level));
    return textureSampleLevel(maps, clamping, 0.5 * quarter, HEIGHT_LAYER, 0.0).rg;
}

// The height, m, and the share of the first sun's light that other waves do not block.
fn clipmap_in(maps: texture_2d_array<f32>, place: vec2f) -> vec2f {
    let offset = abs(place - frame.clipmap.centre) / ((0.5 * f32(CLIPMAP_TEXELS) - 2.0) * clipmap_texel(0u));
    let level = max(0.5 * log2(max(max(offset.x, offset.y), 1e-3)) + 1.0, 0.0);
    let finer = clipmap_level(maps, place, u32(level));
    // The outer fifth of each level blends into the next.
    let blend = saturate(5.0 * fract(level) - 4.0);
    if blend == 0.0 {
        return finer;
    }
    return mix(finer, clipmap_level(maps, place, u32(level) + 1u), blend);
}

// How far a point lies under the local water's surface, m. Negative above it. The clipmap holds only the reference
// body, so other bodies count as having no waves but their surf.
fn depth_of(from_eye: vec3f) -> f32 {
    let point = from_eye + view.eye - vec3(0.0, local.level, 0.0);
    if point.y > frame.bodies.reach || local.body != 0u {
        return local.surge.heights.x - point.y;
    }
#ifdef MOBILE
    return -point.y;
#else
    return clipmap_in(nearby, point.xz).r - point.y;
#endif
}

// For the passes that fill the maps, whose invocations cover each level in turn.

fn clipmap_texel_of(id: vec3u) -> vec2u {
    return id.xy + clipmap_quarter(id.z) * CLIPMAP_TEXELS;
}

fn clipmap_place_of(id: vec3u) -> vec2f {
    return clipmap_corner(id.z) + (vec2f(id.xy) + 0.5) * clipmap_texel(id.z);
}
