// Writes the shaded surface to the scene without drawing the mesh again, for views with no MSAA or motion vectors.

#import limpid::surface::samples::samples::{buffer_depth_at, shaded_at}
#import limpid::view::view::view

struct Targets {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn paint(@builtin(position) position: vec4f) -> Targets {
    let texel = vec2u(position.xy - view.viewport.xy);
    let color = shaded_at(texel);
    if color.a == 0.0 {
        discard;
    }
    return Targets(color, buffer_depth_at(texel));
}
