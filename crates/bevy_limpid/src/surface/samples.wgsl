// What the mesh leaves at each pixel for shading, packed into 16 bytes.

#import limpid::frame::bindings::{sea, view}
#import limpid::frame::screen::point_at
#import limpid::surface::slopes::{Footprint, footprint_of}

struct Sample {
    // From the eye.
    point: vec3f,
    footprint: Footprint,
    // The side of the mesh's cells there, m.
    cell: f32,
}

// No water moves farther sideways than this, m.
fn widest_swing() -> f32 {
    return 3.0 * sea.reach + 0.01;
}

// The first word is the depth along the camera's axis, negative for the underside, with the cell's size in its last
// 8 bits. A pixel with no water is all zeros.
fn packed(point: vec3f, rest: vec2f, across: vec2f, down: vec2f, cell: f32, is_top: bool) -> vec4u {
    let depth = max(dot(point, view.forward), 1e-4) * select(-1.0, 1.0, is_top);
    let cell_bits = u32(clamp(16.0 * log2(cell) + 64.5, 0.0, 255.0));
    let swing = (point.xz + view.eye.xz - rest) / widest_swing();
    let sides = clamp(vec4(across, down), vec4(-60000.0), vec4(60000.0));
    return vec4(
        (bitcast<u32>(depth) & ~255u) | cell_bits,
        pack2x16snorm(swing),
        pack2x16float(sides.xy),
        pack2x16float(sides.zw),
    );
}

fn depth_in(words: vec4u) -> f32 {
    return bitcast<f32>(words.x & ~255u);
}

fn unpacked(words: vec4u, pixel: vec2f) -> Sample {
    let point = point_at(pixel, abs(depth_in(words)));
    let rest = point.xz + view.eye.xz - unpack2x16snorm(words.y) * widest_swing();
    return Sample(
        point,
        footprint_of(rest, unpack2x16float(words.z), unpack2x16float(words.w)),
        exp2(f32(words.x & 255u) / 16.0 - 4.0),
    );
}
