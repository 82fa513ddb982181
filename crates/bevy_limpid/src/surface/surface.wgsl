// Draws the water's surface: one small patch of mesh, many times over.

#import limpid::frame::bindings::view
#import limpid::light::haze::{atmosphere_before, fogged}
#import limpid::light::top::shade_top
#import limpid::light::underside::shade_underside
#import limpid::surface::displacement::displacement_at
#import limpid::surface::slopes::footprint_of
#import limpid::volume::dry::is_dry

const PATCH_CELLS: u32 = #{PATCH_CELLS}u;
// Just under the largest half float.
const BRIGHTEST: f32 = 60000.0;

// See `Patch` in `lod.rs`.
struct Instance {
    @location(0) corner: vec2f,
    @location(1) cell: f32,
    @location(2) morph: vec2f,
}

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) rest: vec2f,
    @location(1) from_eye: vec3f,
    // Under MSAA a pixel's centre can lie far outside a sliver of a triangle, where these would be nonsense.
    @location(2) @interpolate(perspective, centroid) cell: f32,
    @location(3) @interpolate(perspective, centroid) haze_added: vec3f,
    @location(4) @interpolate(perspective, centroid) haze_kept: vec3f,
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

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Varyings {
    let node = vec2(index % (PATCH_CELLS + 1u), index / (PATCH_CELLS + 1u));
    let unmorphed = instance.corner + vec2f(node) * instance.cell;
    let distance = length(vec3(unmorphed - view.eye.xz, view.clearance));
    let morph = saturate((distance - instance.morph.x) / (instance.morph.y - instance.morph.x));

    var out: Varyings;
    out.rest = unmorphed - vec2f(node % 2u) * instance.cell * morph;
    out.cell = instance.cell * (1.0 + morph);
    let rest_from_eye = vec3(out.rest.x, 0.0, out.rest.y) - view.eye;
    out.from_eye = rest_from_eye + displacement_at(out.rest, out.cell, 0u);
    out.position = view.clip_from_eye * vec4(out.from_eye, 1.0);
    let haze = atmosphere_before(out.from_eye);
    out.haze_added = haze.added;
    out.haze_kept = haze.kept;
#ifdef MOTION
    out.last_clip = (view.last_clip_from_eye * vec4(rest_from_eye + displacement_at(out.rest, out.cell, 1u), 1.0)).xyw;
#endif
    return out;
}

fn targets(radiance: vec3f, in: Varyings) -> Targets {
    var out: Targets;
    out.color = vec4(clamp(radiance, vec3(0.0), vec3(BRIGHTEST)), 1.0);
#ifdef MOTION
    let clip = view.steady_clip_from_eye * vec4(in.from_eye, 1.0);
    out.motion = (clip.xy / clip.w - in.last_clip.xy / max(in.last_clip.z, 1e-6)) * vec2(0.5, -0.5);
#endif
    return out;
}

// Only scenes with dry places pay for the `discard`, which can switch off a GPU's early depth test.
fn keep_out_of_dry_places(point: vec3f) {
#ifdef DRY_PLACES
    if is_dry(point) {
        discard;
    }
#endif
}

@fragment
fn top(in: Varyings) -> Targets {
    let footprint = footprint_of(in.rest, dpdx(in.rest), dpdy(in.rest));
    keep_out_of_dry_places(in.from_eye);
    let radiance = shade_top(footprint, in.cell, in.from_eye, in.position.xy - view.viewport.xy);
    return targets(in.haze_added + in.haze_kept * fogged(radiance, in.from_eye), in);
}

@fragment
fn underside(in: Varyings) -> Targets {
    let footprint = footprint_of(in.rest, dpdx(in.rest), dpdy(in.rest));
    keep_out_of_dry_places(in.from_eye);
    return targets(shade_underside(footprint, in.cell, in.from_eye, in.position.xy - view.viewport.xy), in);
}

@fragment
fn depth_alone(in: Varyings) {
    keep_out_of_dry_places(in.from_eye);
}

// The same triangles say which side of the lens is wet, so the two sides meet pixel for pixel.
@fragment
fn side(in: Varyings, @builtin(front_facing) is_top: bool) -> @location(0) f32 {
    return dot(in.from_eye, view.forward) * select(-1.0, 1.0, is_top);
}
