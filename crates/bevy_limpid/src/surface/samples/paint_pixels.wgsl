// Puts the shaded surface in a picture that has one sample a pixel and no motion, with no need of the mesh.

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
