// Copies the picture, with its depth, for the surface to read as it is drawn over it.

#import limpid::frame::bindings::{IN_AIR, has_mist, nearest, view, view_color, view_depth}
#import limpid::frame::screen::linear_depth

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy + view.viewport.xy);
    var depth = 0.0;
#ifndef NO_DEPTH
#ifdef MULTISAMPLED
    let buffer_depth = textureLoad(view_depth, texel, 0).r;
#else
    let buffer_depth = textureSampleLevel(view_depth, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(view_depth)), 0.0).r;
#endif
    // Where there is nothing, only fog and mist look at the colour.
    if buffer_depth == 0.0 && view.lens == IN_AIR && !has_mist() {
        discard;
    }
    depth = select(0.0, linear_depth(position.xy, buffer_depth), buffer_depth > 0.0);
#endif
    return clamp(vec4(textureLoad(view_color, texel, 0).rgb, depth), vec4(0.0), vec4(60000.0));
}
