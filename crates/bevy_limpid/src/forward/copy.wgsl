// Copies the picture, with its depth, for the surface to read as it is drawn over it.

#import limpid::frame::bindings::{IN_AIR, OPEN_SIDES, has, has_mist, nearest, view, view_color, view_depth}
#import limpid::frame::screen::linear_depth

// What `depth_search.wgsl` found.
@group(1) @binding(51) var found_depth: texture_2d<f32>;

// Along the camera's axis, m. It is zero where there is nothing.
fn depth_at(pixel: vec2f, texel: vec2i) -> f32 {
#ifdef NO_DEPTH
    return textureLoad(found_depth, texel, 0).r;
#else
#ifdef MULTISAMPLED
    let buffer_depth = textureLoad(view_depth, texel, 0).r;
#else
    let buffer_depth = textureSampleLevel(view_depth, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(view_depth)), 0.0).r;
#endif
    if buffer_depth == 0.0 {
        return 0.0;
    }
    return linear_depth(pixel, buffer_depth);
#endif
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy + view.viewport.xy);
    let depth = depth_at(position.xy, texel);
    // Where there is nothing, only fog and mist look at the colour.
    if depth == 0.0 && view.lens == IN_AIR && !has_mist() && !has(OPEN_SIDES) {
        discard;
    }
    return clamp(vec4(textureLoad(view_color, texel, 0).rgb, depth), vec4(0.0), vec4(60000.0));
}
