// The surface, shaded as it is drawn. Each vertex works out its site, its wind and its long waves, and pixels add the short ones.

#import limpid::bodies::local::{summed_slope_deviation, vertex_slope_deviation}
#import limpid::bodies::site::{WHOLE_SURF, apply_influences, enter_untouched, ruffling, site}
#import limpid::bodies::still::IS_COAST
#import limpid::forward::top::shade_top
#import limpid::forward::underside::shade_underside
#import limpid::frame::bindings::{BOTH_SIDES, IN_AIR, bodies, has, has_mist, is_plain, view}
#import limpid::light::haze::{atmosphere_before, fogged}
#import limpid::light::inner_values::value_at
#import limpid::stylized::hook::shade
#import limpid::stylized::palette::is_stylized
#import limpid::stylized::top::layers_at
#import limpid::stylized::underside::paint_underside
#import limpid::surface::displacement::displacement_at
#import limpid::surface::mesh::{Instance, doubt_at_vertex, keep_within_bounds, motion_of, node_of}
#import limpid::surface::slopes::{Footprint, footprint_of, from_vertices, shape_at_vertex}
#import limpid::surface::stirring::stir
#import limpid::volume::mist_layer::{even_mist_light, mist_depth}
#import limpid::weather::ruffling::wind_at

struct Varyings {
    @builtin(position) position: vec4f,
    // Where the water rests, the mesh's cell and the still level.
    @location(0) rest: vec4f,
    @location(1) @interpolate(perspective, centroid) from_eye: vec3f,
    // See `from_vertices`.
    @location(2) slopes: vec4f,
    // The memory of breaking; the surf's roller and foam; and the site's own foam.
    @location(3) foams: vec4f,
    @location(4) @interpolate(flat) body: u32,
    // The `Haze`, and in `w` the two parts of `wind_at`.
    @location(5) added: vec4f,
    @location(6) kept: vec4f,
#ifdef CHARTS
    @location(7) gains: vec4f,
    @location(8) ripples_and_flow: vec4f,
    @location(9) drag_and_authored: vec4f,
    // The depth, the share given to a host, the surf's deviation, and `doubt_at_vertex`.
    @location(10) still: vec4f,
    @location(11) slope_deviation: f32,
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
    let node = node_of(index, instance);
    enter_untouched(instance.body, node.xy, node.z, WHOLE_SURF);
    // An influence can be smaller than a triangle, so pixels apply it again to these.
    let gains = site.gains;
    let ripples_and_flow = vec4(site.ripples, site.flow);
    let authored_and_foam = vec3(site.authored, site.foam);
    apply_influences(node.xy);
    let rest_from_eye = vec3(node.x, site.level, node.y) - view.eye;
    let shape = shape_at_vertex(node.xy, node.z);
    var out: Varyings;
    out.rest = vec4(node, site.level);
    out.from_eye = rest_from_eye + displacement_at(node.xy, node.z, 0u);
    out.position = view.clip_from_eye * vec4(out.from_eye, 1.0);
    out.slopes = shape[0];
    out.foams = vec4(shape[1].x, site.surge.roller, site.surge.foam, authored_and_foam.z);
    out.body = instance.body;
    let haze = atmosphere_before(out.from_eye);
    let wind = wind_at(node.xy, mat2x2(node.z, 0.0, 0.0, node.z));
    out.added = vec4(haze.added, wind.x);
    out.kept = vec4(haze.kept, wind.y);
#ifdef CHARTS
    ruffling = vec2(sqrt(wind.x), 0.0);
    out.slope_deviation = summed_slope_deviation();
    out.gains = gains;
    out.ripples_and_flow = ripples_and_flow;
    out.drag_and_authored = vec4(site.surge.drag, authored_and_foam.xy);
    out.still = vec4(site.depth, site.given, site.surge.deviation, doubt_at_vertex(node.z));
#endif
#ifdef MOTION
    out.last_clip = (view.last_clip_from_eye * vec4(rest_from_eye + displacement_at(node.xy, node.z, 1u), 1.0)).xyw;
#endif
    return out;
}

// Enters the site as the vertices had it.
fn enter_pixel(in: Varyings) -> Footprint {
    let footprint = footprint_of(in.rest.xy, dpdx(in.rest.xy), dpdy(in.rest.xy));
    from_vertices = mat2x4(in.slopes, in.foams);
#ifdef CHARTS
    vertex_slope_deviation = max(in.slope_deviation, 0.0);
    site.is_entered = true;
    site.depth = in.still.x;
    site.gains = max(in.gains, vec4(0.0));
    site.ripples = in.ripples_and_flow.xy;
    site.authored = in.drag_and_authored.zw;
    if !IS_COAST {
        let host = select(bodies[in.body].hosts.x, bodies[in.body].hosts.y, in.still.y > 0.0);
        site.body = in.body;
        site.host = select(in.body, u32(host), host >= 0);
        site.given = in.still.y;
        site.level = in.rest.w;
        site.flow = in.ripples_and_flow.zw;
        site.foam = saturate(in.foams.w);
        apply_influences(in.rest.xy);
    }
    site.surge.roller = saturate(in.foams.y);
    site.surge.foam = saturate(in.foams.z);
    site.surge.drag = in.drag_and_authored.xy;
    site.surge.deviation = in.still.z;
    site.trochoids = bodies[select(site.body, site.host, abs(site.given) > 0.5)].trochoids;
    // FXC fails with an internal error if a `discard` comes before the site is filled in.
    keep_within_bounds(in.body, in.still.w, in.from_eye);
#else
    keep_within_bounds(in.body, 0.0, in.from_eye);
#endif
    stir(in.from_eye, in.rest.xy, mat2x2(footprint.across, footprint.down), in.rest.z, vec2(max(in.added.w, 0.0), in.kept.w));
    return footprint;
}

fn targets_of(in: Varyings, color: vec4f) -> Targets {
    var out: Targets;
    out.color = clamp(color, vec4(0.0), vec4(60000.0));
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
    return from_above(in, shade_top(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)));
}

@fragment
fn physical_top(in: Varyings) -> Targets {
    return from_above(in, shade_top(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)));
}

@fragment
fn painted_top(in: Varyings) -> Targets {
    return from_above(in, vec4(shade(layers_at(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in))), 1.0));
}

@fragment
fn any_side(in: Varyings, @builtin(front_facing) is_front: bool) -> Targets {
    let footprint = enter_pixel(in);
    let is_top = select(view.lens == IN_AIR, is_front, has(BOTH_SIDES));
    if is_top && is_stylized(in.body) {
        return from_above(in, vec4(shade(layers_at(footprint, in.rest.z, in.from_eye, pixel_of(in))), 1.0));
    } else if is_top {
        return from_above(in, shade_top(footprint, in.rest.z, in.from_eye, pixel_of(in)));
    } else if is_stylized(in.body) {
        return targets_of(in, vec4(paint_underside(footprint, in.rest.z, in.from_eye, pixel_of(in)), 1.0));
    }
    return targets_of(in, vec4(shade_underside(footprint, in.rest.z, in.from_eye, pixel_of(in)), 1.0));
}

@fragment
fn inner_values(in: Varyings) -> Targets {
    return targets_of(in, vec4(value_at(enter_pixel(in), in.rest.z, in.from_eye, pixel_of(in)), 1.0));
}
