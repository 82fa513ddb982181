// Shades the surface as its mesh is drawn, on the mobile path. Vertices work out the local water, the wind and the long
// waves, and pixels add the short waves.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{WHOLE_SURF, apply_influences, fit_curl, local, ruffling}
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::bodies::statistics::{summed_slope_deviation, vertex_slope_deviation}
#import limpid::fields::bodies::still::IS_COAST
#import limpid::fields::weather::mist::has_mist
#import limpid::maths::footprint::{Footprint, footprint_of}
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::passes::inner_values::value_at
#import limpid::shading::physical::mobile_top::mobile_top
#import limpid::shading::physical::mobile_underside::mobile_underside
#import limpid::shading::sky::haze::{atmosphere_before, fogged}
#import limpid::shading::sky::mist::{even_mist_light, mist_depth}
#import limpid::shading::stylized::hook::shade
#import limpid::shading::stylized::top::layers_at
#import limpid::shading::stylized::underside::paint_underside
#import limpid::surface::displacement::displacement_at
#import limpid::surface::mesh::vertices::{Instance, doubt_at_vertex, enter_vertex, keep_within_bounds, motion_of}
#import limpid::surface::ruffling::wind_at
#import limpid::surface::slopes::{from_vertices, slopes_at_vertex}
#import limpid::surface::stirring::stir
#import limpid::view::shared::IN_AIR
#import limpid::view::view::{is_plain, view}

struct Varyings {
    @builtin(position) position: vec4f,
    // The undisplaced place, the size of the mesh's cell and the still level, m.
    @location(0) rest: vec4f,
    @location(1) @interpolate(perspective, centroid) from_eye: vec3f,
    // See `from_vertices`.
    @location(2) slopes: vec4f,
    // The memory of breaking; the surf's roller and foam; and the local water's own foam.
    @location(3) foams: vec4f,
    @location(4) @interpolate(flat) body: u32,
    // The two parts of the `Haze`, each with one part of `wind_at` in `w`.
    @location(5) added: vec4f,
    @location(6) kept: vec4f,
#ifdef WATER_MAPS
    @location(7) gains: vec4f,
    @location(8) ripples_and_flow: vec4f,
    @location(9) drag_and_authored: vec4f,
    // The depth, a river's blend into its host, the surf's deviation, and `doubt_at_vertex`.
    @location(10) still: vec4f,
    // The slope's deviation, the velocity of the surf's heaps, and its height.
    @location(11) heaps: vec4f,
    // The surf's sheerness and thickness, and a lip's share and cover.
    @location(13) lip: vec4f,
#endif
#ifdef MOTION
    @location(12) last_clip: vec3f,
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
    let node = enter_vertex(index, instance, WHOLE_SURF);
    // An influence can be smaller than a triangle, so these are passed on without it, and each pixel applies it.
    let gains = local.gains;
    let ripples_and_flow = vec4(local.ripples, local.flow);
    let authored_and_foam = vec3(local.authored, local.foam);
    apply_influences(node.xy);
    fit_curl(node.z);
    let rest_from_eye = vec3(node.x, local.level, node.y) - view.eye + local.surge.curl.offset;
    let waves = slopes_at_vertex(node.xy, node.z);
    var out: Varyings;
    out.rest = vec4(node, local.level);
    out.from_eye = rest_from_eye + displacement_at(node.xy, node.z, 0u);
    out.position = view.clip_from_eye * vec4(out.from_eye, 1.0);
    out.slopes = waves[0];
    out.foams = vec4(waves[1].x, local.surge.roller, local.surge.foam, authored_and_foam.z);
    out.body = instance.body;
    let haze = atmosphere_before(out.from_eye);
    let wind = wind_at(node.xy, mat2x2(node.z, 0.0, 0.0, node.z));
    out.added = vec4(haze.added, wind.x);
    out.kept = vec4(haze.kept, wind.y);
#ifdef WATER_MAPS
    ruffling = vec2(sqrt(wind.x), 0.0);
    out.heaps = vec4(summed_slope_deviation(), local.surge.onward, local.surge.heights.x);
    out.lip = vec4(local.surge.sheer, local.surge.thickness, local.surge.curl.share, local.surge.curl.covered);
    out.gains = gains;
    out.ripples_and_flow = ripples_and_flow;
    out.drag_and_authored = vec4(local.surge.drag, authored_and_foam.xy);
    out.still = vec4(local.depth, local.blend, local.surge.deviation, doubt_at_vertex(node.xy, node.z));
#endif
#ifdef MOTION
    out.last_clip = (view.last_clip_from_eye * vec4(rest_from_eye + displacement_at(node.xy, node.z, 1u), 1.0)).xyw;
#endif
    return out;
}

// Sets the local water from the vertices' values, and returns the pixel's footprint.
fn enter_pixel(in: Varyings) -> Footprint {
    let footprint = footprint_of(in.rest.xy, dpdx(in.rest.xy), dpdy(in.rest.xy));
    from_vertices = mat2x4(in.slopes, in.foams);
#ifdef WATER_MAPS
    vertex_slope_deviation = max(in.heaps.x, 0.0);
    local.is_entered = true;
    local.depth = in.still.x;
    local.gains = max(in.gains, vec4(0.0));
    local.ripples = in.ripples_and_flow.xy;
    local.authored = in.drag_and_authored.zw;
    if !IS_COAST {
        let host = select(bodies[in.body].hosts.x, bodies[in.body].hosts.y, in.still.y > 0.0);
        local.body = in.body;
        local.host = select(in.body, u32(host), host >= 0);
        local.blend = in.still.y;
        local.level = in.rest.w;
        local.flow = in.ripples_and_flow.zw;
        local.foam = saturate(in.foams.w);
        apply_influences(in.rest.xy);
    }
    local.surge.roller = saturate(in.foams.y);
    local.surge.foam = saturate(in.foams.z);
    local.surge.drag = in.drag_and_authored.xy;
    local.surge.deviation = in.still.z;
    local.surge.onward = in.heaps.yz;
    local.surge.heights.x = in.heaps.w;
    local.surge.sheer = saturate(in.lip.x);
    local.surge.thickness = max(in.lip.y, 0.0);
    local.surge.curl.share = saturate(in.lip.z);
    local.surge.curl.covered = saturate(in.lip.w);
    local.trochoids = bodies[select(local.body, local.host, abs(local.blend) > 0.5)].trochoids;
    // FXC fails with an internal error if a `discard` comes before the local water is filled in.
    keep_within_bounds(in.body, in.still.w, in.from_eye);
#else
    keep_within_bounds(in.body, 0.0, in.from_eye);
#endif
    stir(
        in.from_eye,
        in.rest.xy,
        mat2x2(footprint.across, footprint.down),
        in.rest.z,
        vec2(max(in.added.w, 0.0), in.kept.w),
    );
    return footprint;
}

fn targets_of(in: Varyings, color: vec4f) -> Targets {
    var out: Targets;
    out.color = clamp(color, vec4(0.0), vec4(HALF_LIMIT));
#ifdef MOTION
    out.motion = motion_of(in.from_eye, in.last_clip);
#endif
    return out;
}

fn from_above(in: Varyings, color: vec4f) -> Targets {
    var radiance = in.added.rgb + in.kept.rgb * fogged(color.rgb, in.from_eye);
    if has_mist() {
        let ray = normalize(in.from_eye);
        radiance = mix(even_mist_light(ray), radiance, exp(-mist_depth(view.eye.y, ray.y, length(in.from_eye))));
    }
    return targets_of(in, vec4(radiance, color.a));
}

fn pixel_of(in: Varyings) -> vec2f {
    return in.position.xy - view.viewport.xy;
}

@fragment
fn plain_top(in: Varyings) -> Targets {
    is_plain = true;
    return from_above(in, mobile_top(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)));
}

@fragment
fn physical_top(in: Varyings) -> Targets {
    return from_above(in, mobile_top(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)));
}

@fragment
fn stylized_top(in: Varyings) -> Targets {
    return from_above(in, vec4(shade(layers_at(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in))), 1.0));
}

@fragment
fn any_side(in: Varyings, @builtin(front_facing) is_front: bool) -> Targets {
    let footprint = enter_pixel(in);
    let is_top = select(view.side == IN_AIR, is_front, view.sees_both_sides != 0u);
    if is_top && is_stylized(in.body) {
        return from_above(in, vec4(shade(layers_at(footprint, in.rest.z, in.from_eye, pixel_of(in))), 1.0));
    } else if is_top {
        return from_above(in, mobile_top(footprint, in.rest.z, in.from_eye, pixel_of(in)));
    } else if is_stylized(in.body) {
        return targets_of(in, vec4(paint_underside(footprint, in.rest.z, in.from_eye, pixel_of(in)), 1.0));
    }
    return targets_of(in, vec4(mobile_underside(footprint, in.rest.z, in.from_eye, pixel_of(in)), 1.0));
}

@fragment
fn inner_values(in: Varyings) -> Targets {
    return targets_of(in, vec4(value_at(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)), 1.0));
}
