// Draws the surface's mesh on the desktop path. `sample` records what each pixel shows. After shading, `paint` writes
// the colours to the scene, with depth and motion.

#import limpid::fields::bodies::local_water::{SURF_HEIGHT, apply_influences, fit_curl, local}
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::surface::displacement::displacement_at
#import limpid::surface::mesh::vertices::{
    Instance, doubt_at_vertex, enter_vertex, keep_within_bounds, keep_within_edge, motion_of,
}
#import limpid::surface::samples::samples::{packed_sample, shaded_at, surface_depth_at}
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

// A neighbouring pixel counts as the same water if its depth is within this share of the triangle's. Set by eye.
const DEPTH_TOLERANCE: f32 = 0.05;

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) rest: vec2f,
    // Under MSAA a pixel's centre can lie far outside a sliver of a triangle, where its values would be nonsense.
    @location(1) @interpolate(perspective, centroid) from_eye: vec3f,
    @location(2) cell: f32,
    @location(3) @interpolate(flat) body: u32,
    @location(4) doubt: f32,
#ifdef MOTION
    @location(5) last_clip: vec3f,
#endif
}

struct Targets {
    @location(0) color: vec4f,
#ifdef MOTION
    @location(1) motion: vec2f,
#endif
}

// See `samples.wgsl`.
struct Planes {
    @location(0) displaced: u32,
    @location(1) flags: u32,
    @location(2) footprint: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Varyings {
    let node = enter_vertex(index, instance, SURF_HEIGHT);
    apply_influences(node.xy);
    fit_curl(node.z);
    var out: Varyings;
    out.rest = node.xy;
    out.cell = node.z;
    out.body = instance.body;
    out.doubt = doubt_at_vertex(out.rest, out.cell);
    let rest_from_eye = vec3(out.rest.x, local.level, out.rest.y) - view.eye + local.surge.curl.offset;
    out.from_eye = rest_from_eye + displacement_at(out.rest, out.cell, 0u);
    out.position = view.clip_from_eye * vec4(out.from_eye, 1.0);
#ifdef MOTION
    out.last_clip = (view.last_clip_from_eye * vec4(rest_from_eye + displacement_at(out.rest, out.cell, 1u), 1.0)).xyw;
#endif
    return out;
}

// Whether to shade the top or the underside. A camera that is wholly on one side sees back faces only where a crest
// folds over, and those look better shaded as front faces.
fn shows_top(is_front: bool) -> bool {
    return select(view.side == IN_AIR, is_front, view.sees_both_sides != 0u);
}

@fragment
fn sample(in: Varyings, @builtin(front_facing) is_front: bool) -> Planes {
    let words = packed_sample(in.from_eye, in.rest, in.cell, in.body, shows_top(is_front));
    let sides = clamp(vec4(dpdx(in.rest), dpdy(in.rest)), vec4(-HALF_LIMIT), vec4(HALF_LIMIT));
    keep_within_bounds(in.body, in.doubt, in.from_eye);
    return Planes(words.x, words.y, sides);
}

// Under MSAA, a triangle can cover part of a pixel whose centre shows other water, or none. It takes the colour of
// the neighbour that is nearest to it in depth.
fn radiance_at(texel: vec2i, depth: f32) -> vec4f {
    var best = shaded_at(vec2u(texel));
#ifdef MULTISAMPLED
    var least = 1e30;
    for (var i = 4; i < 13 && least > DEPTH_TOLERANCE * abs(depth); i++) {
        let neighbour = clamp(texel + vec2(i % 3, i / 3 % 3) - 1, vec2(0), vec2i(view.viewport.zw) - 1);
        let there = surface_depth_at(vec2u(neighbour));
        let color = shaded_at(vec2u(neighbour));
        if there != 0.0 && color.a > 0.0 && abs(there - depth) < least {
            least = abs(there - depth);
            best = color;
        }
    }
    // No pixel nearby has shaded water to borrow, so let what is behind the sliver show.
    if least == 1e30 {
        discard;
    }
#endif
    return best;
}

@fragment
fn paint(in: Varyings, @builtin(front_facing) is_front: bool) -> Targets {
    keep_within_bounds(in.body, in.doubt, in.from_eye);
    let is_top = shows_top(is_front);
    var out: Targets;
    out.color = radiance_at(
        vec2i(in.position.xy - view.viewport.xy),
        dot(in.from_eye, view.forward) * select(-1.0, 1.0, is_top),
    );
#ifdef MOTION
    out.motion = motion_of(in.from_eye, in.last_clip);
#endif
    return out;
}

@fragment
fn depth_alone(in: Varyings) {
    keep_within_bounds(in.body, in.doubt, in.from_eye);
}

// Writes the mask. It comes from the same triangles as the surface, so air and water meet exactly at the waterline.
@fragment
fn side(in: Varyings, @builtin(front_facing) is_top: bool) -> @location(0) f32 {
    keep_within_edge(in.body, in.doubt, in.from_eye);
    return dot(in.from_eye, view.forward) * select(-1.0, 1.0, is_top);
}
