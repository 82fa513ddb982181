// One triangle that covers the viewport.

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) instance: u32,
}

@vertex
fn cover(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    return Varyings(vec4(vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0, 0.0, 1.0), instance);
}
