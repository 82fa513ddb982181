// What the mesh leaves at each pixel for shading, packed into 16 bytes.

#import limpid::frame::bindings::{IN_AIR, sea, surface_samples, view}
#import limpid::frame::screen::point_at
#import limpid::surface::slopes::{Footprint, footprint_of}

const SPARE_BITS: u32 = 0x00070007u;

struct Sample {
    // From the eye.
    point: vec3f,
    footprint: Footprint,
    // The side of the mesh's cells there, m.
    cell: f32,
    body: u32,
}

// No water moves farther sideways than this, m.
fn widest_swing() -> f32 {
    return 3.0 * sea.reach + 0.01;
}

// The first word is the depth along the camera's axis, negative for the underside, with the cell's size in its last
// 8 bits. The body's row is in the last 3 bits of each of the four half floats. A pixel with no water is all zeros.
fn packed(point: vec3f, rest: vec2f, across: vec2f, down: vec2f, cell: f32, body: u32, is_top: bool) -> vec4u {
    let depth = max(dot(point, view.forward), 1e-4) * select(-1.0, 1.0, is_top);
    let cell_bits = u32(clamp(16.0 * log2(cell) + 64.5, 0.0, 255.0));
    let swing = (point.xz + view.eye.xz - rest) / widest_swing();
    let sides = clamp(vec4(across, down), vec4(-60000.0), vec4(60000.0));
    return vec4(
        (bitcast<u32>(depth) & ~255u) | cell_bits,
        pack2x16snorm(swing),
        (pack2x16float(sides.xy) & ~SPARE_BITS) | ((body | (body << 13u)) & SPARE_BITS),
        (pack2x16float(sides.zw) & ~SPARE_BITS) | (((body >> 6u) | (body << 7u)) & SPARE_BITS),
    );
}

fn depth_in(words: vec4u) -> f32 {
    return bitcast<f32>(words.x & ~255u);
}

fn body_in(words: vec4u) -> u32 {
    return (words.z & 7u) | ((words.z >> 13u) & 0x38u) | ((words.w << 6u) & 0x1c0u) | ((words.w >> 7u) & 0xe00u);
}

fn words_at(texel: vec2u) -> vec4u {
    if any(vec2f(texel) >= view.viewport.zw) {
        return vec4(0u);
    }
    return textureLoad(surface_samples, texel + vec2u(view.viewport.xy), 0);
}

// The body that a pixel's thing is in or beside: that whose surface is in line with it, or else the home.
fn body_at(texel: vec2u) -> u32 {
#ifdef CHARTS
    return select(0u, body_in(words_at(texel)), view.lens == IN_AIR);
#else
    return 0u;
#endif
}

fn unpacked(words: vec4u, pixel: vec2f) -> Sample {
    let point = point_at(pixel, abs(depth_in(words)));
    let rest = point.xz + view.eye.xz - unpack2x16snorm(words.y) * widest_swing();
    return Sample(
        point,
        footprint_of(rest, unpack2x16float(words.z), unpack2x16float(words.w)),
        exp2(f32(words.x & 255u) / 16.0 - 4.0),
        body_in(words),
    );
}
