// The picture as it stood before the water, sorted into what is dry and what is wet.
//
// `depths_at` gives each pixel's depth along the camera's axis, m: negative if it is wet, and zero if it is empty.
// Its second value is the depth of that surface's back, negative where MSAA has mixed it with something else.
// `scene_color` has radiance for what is dry. For what is wet it has the contrast with open water as that reaches
// the eye or the surface, and in alpha the share that is scattered on the way.
// `pyramid` starts at half size. Its layers are dry colour and wet colour, premultiplied, and then the nearest and
// farthest depths of dry objects and of wet objects.

#import limpid::gpu::samplers::clamping
#import limpid::shading::scene::bindings::{bounds, pyramid}
#import limpid::surface::samples::bindings::pixel_word
#import limpid::view::view::view

const DRY: u32 = 0u;
const WET: u32 = 1u;
const DEPTH_RANGES: u32 = 2u;
// A range of depths that holds nothing.
const NO_RANGE: vec2f = vec2(65504.0, 0.0);
// The layer of `pixels`.
const SCENE_DEPTHS: u32 = 2u;
// Of a surface, as shares of its depth.
const THINNEST: f32 = 0.003;
const THICKEST: f32 = 0.203;
// Depths keep 19 bits of their fraction, from a millimetre to 4,000 km. These are the bits of 2⁻¹⁰.
const LEAST_DEPTH_BITS: u32 = 0x3a800000u;

fn holds_any(kind: u32) -> bool {
    return bounds.boxes[kind].z > 0u;
}

// The least and greatest corners of the pixels of one kind.
fn box_of(kind: u32) -> vec4f {
    return vec4(65535.0 - vec2f(bounds.boxes[kind].xy), vec2f(bounds.boxes[kind].zw));
}

fn packed_depths(depth: f32, thickness: f32, is_wet: bool, is_mixed: bool) -> u32 {
    let depth_bits = (bitcast<u32>(clamp(depth, 1e-3, 4e6)) - LEAST_DEPTH_BITS + 8u) >> 4u;
    let thickness_bits = u32(round(63.0 * sqrt(saturate((thickness / depth - THINNEST) / (THICKEST - THINNEST)))));
    return (depth_bits << 8u) | (thickness_bits << 2u) | (u32(is_mixed) << 1u) | u32(is_wet);
}

fn depths_at(texel: vec2i) -> vec2f {
    let word = pixel_word(vec2u(clamp(texel, vec2(0), vec2i(view.viewport.zw) - 1)), SCENE_DEPTHS);
    let depth = select(bitcast<f32>(((word >> 8u) << 4u) + LEAST_DEPTH_BITS), 0.0, word == 0u);
    let root = f32((word >> 2u) & 63u) / 63.0;
    let depths = depth * vec2(1.0, 1.0 + mix(THINNEST, THICKEST, root * root));
    return select(depths, -depths, (vec2(word) & vec2(1u, 2u)) != vec2(0u));
}

fn depth_in_scene(pixel: vec2f) -> f32 {
    return depths_at(vec2i(pixel)).x;
}

// Whether anything of a kind may lie within so many pixels of one.
fn is_near_any(kind: u32, pixel: vec2f, radius: f32) -> bool {
    let box = box_of(kind);
    return all(pixel + radius > box.xy) && all(pixel - radius < box.zw);
}

// `radius` is in pixels.
fn blurred_scene(pixel: vec2f, radius: f32, kind: u32) -> vec4f {
    return textureSampleLevel(
        pyramid,
        clamping,
        0.5 * pixel / vec2f(textureDimensions(pyramid)),
        kind,
        log2(max(radius, 1.0)),
    );
}

// It keeps clear of the padding to the right of the picture, which would count as sky.
fn blurred_dry(pixel: vec2f, radius: f32) -> vec4f {
    let last = max(view.viewport.z - 3.0 * radius, 0.5 * view.viewport.z);
    return blurred_scene(vec2(min(pixel.x, last), pixel.y), radius, DRY);
}
