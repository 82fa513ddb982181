// The textures that the mesh fills. `samples.wgsl` says what most of them hold.

#import limpid::surface::samples::shared::{FOOTPRINTS, MASK, PIXELS, SAMPLE_DEPTH, WRITABLE_PIXELS}
#import limpid::view::view::view

@group(1) @binding(SAMPLE_DEPTH) var sample_depth: texture_depth_2d;
@group(1) @binding(FOOTPRINTS) var footprints: texture_2d<f32>;
// The depth of the nearest water along the camera's axis, m: negative if that is its underside, and zero if there is
// none.
@group(1) @binding(MASK) var mask: texture_2d<f32>;

// Three words for each pixel: two for `samples.wgsl`, and one for `shading/scene/classified.wgsl`.
#ifdef WRITES_PIXELS
@group(1) @binding(WRITABLE_PIXELS) var pixels: texture_storage_2d_array<r32uint, read_write>;

fn pixel_word(texel: vec2u, index: u32) -> u32 {
    return textureLoad(pixels, texel + vec2u(view.viewport.xy), index).r;
}

fn set_pixel_word(texel: vec2u, index: u32, word: u32) {
    textureStore(pixels, texel + vec2u(view.viewport.xy), index, vec4(word));
}
#else
@group(1) @binding(PIXELS) var pixels: texture_2d_array<u32>;

fn pixel_word(texel: vec2u, index: u32) -> u32 {
    return textureLoad(pixels, texel + vec2u(view.viewport.xy), index, 0).r;
}
#endif
