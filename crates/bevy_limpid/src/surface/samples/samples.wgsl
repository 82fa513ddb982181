// Packs and unpacks what the mesh leaves at each pixel for shading, and the colour that shading leaves in its place.
//
// A sample is a depth in the mesh's own depth buffer, the sides of the pixel in `footprints`, and two words of
// `pixels`. One word is the horizontal displacement. The other has the flags, the size of the mesh's cells and the
// body. Shading overwrites both with three half floats of radiance and the pixel's coverage, and keeps the flags.

#import limpid::fields::bodies::still::known_body
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::{Footprint, footprint_of}
#import limpid::surface::samples::bindings::{footprints, pixel_word, sample_depth}
#import limpid::view::screen::{linear_depth, unprojected}
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

// Layers of `pixels`.
const DISPLACED: u32 = 0u;
const FLAGS: u32 = 1u;
// The flags. A pixel with no water has none.
const SEEN_FROM_ABOVE: u32 = 0x80000000u;
const SEEN_FROM_BELOW: u32 = 0x40000000u;
const SHADED: u32 = 0x20000000u;
// Coverage has 13 bits.
const WHOLE_SHARE: f32 = 8191.0;
// A cell's size is stored as a logarithm, in this many steps for each octave, from this many octaves under 1 m.
const STEPS_PER_OCTAVE: f32 = 2048.0;
const LOWEST_OCTAVE: f32 = 12.0;
// The body's row is in the low bits, under the cell's size.
const BODY_BITS: u32 = 12u;

struct Sample {
    // From the eye.
    point: vec3f,
    footprint: Footprint,
    // The side of the mesh's cells there, m.
    cell: f32,
    body: u32,
}

// A generous bound on the horizontal displacement, m. The addend prevents division by zero on flat water.
fn widest_displacement() -> f32 {
    return 3.0 * frame.bodies.reach + 0.01;
}

fn packed_sample(point: vec3f, rest: vec2f, cell: f32, body: u32, is_top: bool) -> vec2u {
    let cell_bits = u32(clamp(STEPS_PER_OCTAVE * (log2(cell) + LOWEST_OCTAVE), 0.0, 65535.0));
    return vec2(
        pack2x16snorm((point.xz + view.eye.xz - rest) / widest_displacement()),
        select(SEEN_FROM_BELOW, SEEN_FROM_ABOVE, is_top) | (cell_bits << BODY_BITS) | body,
    );
}

fn flags_at(texel: vec2u) -> u32 {
    return select(0u, pixel_word(texel, FLAGS), all(vec2f(texel) < view.viewport.zw));
}

fn body_in(flags: u32) -> u32 {
    return known_body(flags & ((1u << BODY_BITS) - 1u));
}

fn buffer_depth_at(texel: vec2u) -> f32 {
    return textureLoad(sample_depth, texel + vec2u(view.viewport.xy), 0);
}

// The surface's depth along the camera's axis, m: negative for the underside, and zero where there is no water.
fn surface_depth_at(texel: vec2u) -> f32 {
    let flags = flags_at(texel);
    if flags == 0u {
        return 0.0;
    }
    return linear_depth(vec2f(texel) + 0.5, buffer_depth_at(texel)) * select(-1.0, 1.0, flags >= SEEN_FROM_ABOVE);
}

// The body that a pixel's object is in or beside: the one whose surface the pixel shows, or else the reference body.
fn body_at(texel: vec2u) -> u32 {
#ifdef WATER_MAPS
    return select(0u, body_in(flags_at(texel)), view.side == IN_AIR);
#else
    return 0u;
#endif
}

fn sample_at(texel: vec2u, flags: u32) -> Sample {
    let point = unprojected(vec2f(texel) + 0.5, max(buffer_depth_at(texel), 1e-12));
    let rest = point.xz + view.eye.xz - unpack2x16snorm(pixel_word(texel, DISPLACED)) * widest_displacement();
    let sides = textureLoad(footprints, texel + vec2u(view.viewport.xy), 0);
    let cell = exp2(f32((flags >> BODY_BITS) & 0xffffu) / STEPS_PER_OCTAVE - LOWEST_OCTAVE);
    return Sample(point, footprint_of(rest, sides.xy, sides.zw), cell, body_in(flags));
}

fn packed_color(flags: u32, radiance: vec3f, share: f32) -> vec2u {
    let side = flags & (SEEN_FROM_ABOVE | SEEN_FROM_BELOW);
    let share_bits = u32(round(saturate(share) * WHOLE_SHARE));
    return vec2(pack2x16float(radiance.rg), side | SHADED | (share_bits << 16u) | pack2x16float(vec2(radiance.b, 0.0)));
}

// Radiance, and the share of the pixel that it covers. That is 0 where the water is hidden, or there is none.
fn shaded_at(texel: vec2u) -> vec4f {
    let flags = pixel_word(texel, FLAGS);
    let share = f32((flags >> 16u) & u32(WHOLE_SHARE)) / WHOLE_SHARE;
    let color = vec4(unpack2x16float(pixel_word(texel, DISPLACED)), unpack2x16float(flags).x, share);
    return select(vec4(0.0), color, (flags & SHADED) != 0u);
}
