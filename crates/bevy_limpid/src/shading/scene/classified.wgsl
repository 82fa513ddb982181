// Reads the scene as it was before the water was drawn, with each pixel classified as dry or wet.
//
// - `depths_at` gives a pixel's depth along the camera's axis, m: negative if it is wet, and zero if it is empty. Its
// second value is the depth of the back of that surface: negative where MSAA has mixed it with something else.
// - `scene_color` holds radiance for a dry pixel. For a wet one it holds the contrast with open water, as that arrives
// at the eye or the surface, and in alpha the share that is scattered on the way.
// - `pyramid` starts at half size. Its layers are dry colour and wet colour, both premultiplied, and then the nearest
// and farthest depths of dry objects and of wet ones.

#import limpid::gpu::samplers::clamping
#import limpid::shading::scene::bindings::{bounds, pyramid}
#import limpid::surface::samples::bindings::pixel_word
#import limpid::view::view::view

// The layers of `pyramid`. The first two are also the kinds of pixel.
const DRY: u32 = 0u;
const WET: u32 = 1u;
const DEPTH_RANGES: u32 = 2u;
// A range of depths that holds nothing.
const NO_RANGE: vec2f = vec2(65504.0, 0.0);
// The layer of the per-pixel words that holds the depths.
const SCENE_DEPTHS: u32 = 2u;
// The range of the thickness that a surface is taken to have, as shares of its depth.
const THINNEST: f32 = 0.003;
const THICKEST: f32 = 0.203;
// Depths keep 19 bits of their fraction, from a millimetre to 4,000 km. These are the bits of 2⁻¹⁰.
const LEAST_DEPTH_BITS: u32 = 0x3a800000u;
// Ripples within a pixel blur the wet scene by this angle, rad, for each unit of their slopes' deviation. Set by eye.
const RIPPLE_BLUR: f32 = 0.2;

// Whether any pixel is `DRY`, or `WET`.
fn holds_any(kind: u32) -> bool {
    return bounds.boxes[kind].z > 0u;
}

// The bounding box of the pixels of one kind: its least corner, and then its greatest.
fn box_of(kind: u32) -> vec4f {
    return vec4(65535.0 - vec2f(bounds.boxes[kind].xy), vec2f(bounds.boxes[kind].zw));
}

// From the top: 24 bits of depth, 6 of thickness, and one for each flag.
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

// Whether any pixel of a kind may lie within `radius` pixels of `pixel`.
fn is_near_any(kind: u32, pixel: vec2f, radius: f32) -> bool {
    let box = box_of(kind);
    return all(pixel + radius > box.xy) && all(pixel - radius < box.zw);
}

// One layer of the pyramid, blurred over `radius` pixels.
fn blurred_scene(pixel: vec2f, radius: f32, kind: u32) -> vec4f {
    return textureSampleLevel(
        pyramid,
        clamping,
        0.5 * pixel / vec2f(textureDimensions(pyramid)),
        kind,
        log2(max(radius, 1.0)),
    );
}

// The dry layer, blurred. It keeps clear of the pyramid's padding on the right, which would count as sky.
fn blurred_dry(pixel: vec2f, radius: f32) -> vec4f {
    let last = max(view.viewport.z - 3.0 * radius, 0.5 * view.viewport.z);
    return blurred_scene(vec2(min(pixel.x, last), pixel.y), radius, DRY);
}
