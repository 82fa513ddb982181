// Classifies each pixel of the scene as wet or dry. It writes the packed depths and `bounds`.

#import limpid::fields::bodies::extent::has_open_sides
#import limpid::fields::bodies::local_water::{LocalWater, is_entered, local}
#import limpid::fields::bodies::still::is_ocean
#import limpid::fields::dry::places::is_dry_side
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::SCRATCH
#import limpid::shading::scene::classified::{SCENE_DEPTHS, THICKEST, THINNEST, packed_depths}
#import limpid::shading::scene::objects::enter_object
#import limpid::surface::heights::clipmap::depth_of
#import limpid::surface::samples::bindings::set_pixel_word
#import limpid::surface::samples::samples::{body_at, surface_depth_at}
#import limpid::view::screen::{linear_depth, toward_eye, unprojected}
#import limpid::view::shared::IN_AIR
#import limpid::view::targets::view_depth
#import limpid::view::view::view

// The height clipmap may put the surface too low by this much, m, and by this share of the distance. Set by eye.
const CLIPMAP_SLACK: f32 = 0.1;
const CLIPMAP_SLACK_PER_METRE: f32 = 0.004;

@group(1) @binding(SCRATCH) var<storage, read_write> boxes: array<atomic<u32>, 8>;

// The nearest and farthest of a pixel's samples, as values of the depth buffer.
fn samples_at(texel: vec2i) -> vec2f {
    let at = clamp(texel, vec2(0), vec2i(view.viewport.zw) - 1) + vec2i(view.viewport.xy);
    var range = vec2(textureLoad(view_depth, at, 0));
#ifdef MULTISAMPLED
    for (var i = 1; i < i32(textureNumSamples(view_depth)); i++) {
        let sample = textureLoad(view_depth, at, i);
        range = vec2(max(range.x, sample), min(range.y, sample));
    }
#endif
    return range;
}

fn is_under_water(texel: vec2u, point: vec3f, depth: f32) -> bool {
    let surface = surface_depth_at(texel);
    let is_covered = surface > 0.0 && surface < depth;
    if view.side == IN_AIR && !is_covered && frame.dry.count == 0u && !has_open_sides() {
        return false;
    }
    // Forget the last pixel's local water, which may be another body's.
    local = LocalWater();
    // Behind the ocean's surface no lookup is needed: a line of sight would meet the shore before any low, dry ground.
    if !(view.side == IN_AIR && is_covered && body_at(texel) == 0u && is_ocean(0u)) {
        if !enter_object(texel, point) || (is_entered() && local.edge <= 0.0) {
            return false;
        }
    }
    // The height clipmap is coarser than the mesh, so what lies close behind the surface counts as under it.
    return depth_of(point) > 0.0
        || (view.side == IN_AIR && is_covered && depth_of(point) > -CLIPMAP_SLACK - CLIPMAP_SLACK_PER_METRE * depth);
}

fn grow(index: u32, value: u32) {
    if atomicLoad(&boxes[index]) < value {
        atomicMax(&boxes[index], value);
    }
}

// Writes one pixel's depths. Returns the bit of its kind, or 0 if it is empty.
fn classify_pixel(id: vec2u) -> u32 {
    if any(vec2f(id) >= view.viewport.zw) {
        return 0u;
    }
    let texel = vec2i(id);
    let samples = samples_at(texel);
    if samples.x == 0.0 {
        set_pixel_word(id, SCENE_DEPTHS, 0u);
        return 0u;
    }
    let pixel = vec2f(texel) + 0.5;
    let point = unprojected(pixel, samples.x);
    let depth = linear_depth(pixel, samples.x);
    let is_wet = is_under_water(id, point, depth) && !is_dry_side(point, toward_eye(point));

    // A surface's thickness follows its change of depth from pixel to pixel. Taking the smaller step along each axis
    // ignores silhouettes.
    var steps: array<f32, 4>;
    for (var i = 0; i < 4; i++) {
        let offset = select(vec2(0, 1), vec2(1, 0), i < 2) * (2 * (i % 2) - 1);
        steps[i] = abs(linear_depth(pixel + vec2f(offset), samples_at(texel + offset).x) - depth);
    }
    let thickness = min(THINNEST * depth + 1.5 * (min(steps[0], steps[1]) + min(steps[2], steps[3])), THICKEST * depth);
    let is_mixed = linear_depth(pixel, samples.y) > depth + 2.0 * thickness;
    set_pixel_word(id, SCENE_DEPTHS, packed_depths(depth, thickness, is_wet, is_mixed));
    return 1u << u32(is_wet);
}

// Each invocation takes two pixels by two, which share the atomic operations.
@compute @workgroup_size(8, 8, 1)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    var kinds = 0u;
    for (var i = 0u; i < 4u; i++) {
        kinds |= classify_pixel(2u * id.xy + vec2(i % 2u, i / 2u));
    }
    // The boxes grow in steps of 8 pixels, so that few invocations have to write.
    let least = (2u * id.xy) & vec2(~7u);
    for (var kind = 0u; kind < 2u; kind++) {
        if ((kinds >> kind) & 1u) != 0u {
            grow(4u * kind, 65535u - least.x);
            grow(4u * kind + 1u, 65535u - least.y);
            grow(4u * kind + 2u, least.x + 8u);
            grow(4u * kind + 3u, least.y + 8u);
        }
    }
}
