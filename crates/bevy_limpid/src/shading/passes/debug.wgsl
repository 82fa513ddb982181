// Shades every pixel of the surface for a `DebugView`, in a compute shader.

#import limpid::fields::bodies::look::is_stylized
#import limpid::shading::passes::inner_values::value_at
#import limpid::shading::passes::pixel::{ABOVE, BELOW, enter_pixel, store}
#import limpid::surface::samples::samples::{body_in, flags_at}

@compute @workgroup_size(8, 8, 1)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let flags = flags_at(id.xy);
    let sample = enter_pixel(id.xy, select(BELOW, ABOVE, (flags & ABOVE) != 0u), is_stylized(body_in(flags)));
    if sample.cell > 0.0 {
        store(id.xy, value_at(sample.footprint, sample.cell, sample.point, vec2f(id.xy) + 0.5), 1.0);
    }
}
