// The picture as it stood before the water, sorted into what is dry and what is wet.
//
// `scene_depth` has each pixel's depth along the camera's axis, m: negative if it is wet, and zero if it is empty.
// Its second channel is the depth of that surface's back, negative where MSAA has mixed it with something else.
// `scene_color` has radiance for what is dry. For what is wet it has the contrast with open water as that reaches
// the eye or the surface, and in alpha the share that is scattered on the way.
// `pyramid` starts at half size. Its layers are dry colour and wet colour, premultiplied, and then the nearest and
// farthest depths of dry things and of wet things.

#import limpid::frame::bindings::{bounds, clamping, pyramid, scene_depth, view}

const DRY: u32 = 0u;
const WET: u32 = 1u;
const DEPTH_RANGES: u32 = 2u;
// A range of depths that holds nothing.
const NO_RANGE: vec2f = vec2(65504.0, 0.0);

fn holds_any(kind: u32) -> bool {
    return bounds.boxes[kind].z > 0u;
}

// The least and greatest corners of the pixels of one kind.
fn box_of(kind: u32) -> vec4f {
    return vec4(65535.0 - vec2f(bounds.boxes[kind].xy), vec2f(bounds.boxes[kind].zw));
}

fn depths_at(texel: vec2i) -> vec2f {
    return textureLoad(scene_depth, clamp(texel, vec2(0), vec2i(view.viewport.zw) - 1), 0).rg;
}

fn depth_in_scene(pixel: vec2f) -> f32 {
    return depths_at(vec2i(pixel)).x;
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
