// Shows one of the water's inner values in place of its colour. `DebugView` in `world/quality.rs` has the legends. The
// colours and sizes are set by eye.

#import limpid::fields::bodies::local_water::{is_entered, local, ruffling}
#import limpid::fields::bodies::look::{is_stylized, the_style}
#import limpid::gpu::frame::frame
#import limpid::maths::facets::normal_of
#import limpid::maths::footprint::Footprint
#import limpid::maths::numbers::TAU
#import limpid::shading::caustics::bed_light::light_on_bed
#import limpid::shading::caustics::painted::painted_caustics
#import limpid::shading::medium::open_water::BOTTOMLESS
#import limpid::shading::mirror::mirror::{has_mirror_here, mirrored_if_any}
#import limpid::shading::passes::shared::{DEPTH, FLOW, FOAM, NORMALS, REFLECTION_SOURCE, WIND, WIREFRAME}
#import limpid::shading::reflections::objects::reflected_objects
#import limpid::shading::reflections::screen::traced_in_air
#import limpid::shading::sky::reflection::LEAST_RISE
#import limpid::shading::stylized::beneath::seen_at
#import limpid::surface::foam::foam_amount
#import limpid::surface::slopes::slopes_in
#import limpid::surface::stirring::stirring
#import limpid::view::screen::{pixel_size_at, toward_eye}
#import limpid::view::view::view

// The share of a reflection that shows any object, and the share that screen-space rays found.
fn sources_of(point: vec3f, ray: vec3f) -> vec2f {
#ifdef MOBILE
    return vec2(mirrored_if_any(point, ray, 0.0).a, 0.0);
#else
    let objects = reflected_objects(point, ray, 0.0).a;
    return vec2(objects, min(traced_in_air(point, ray, 0.0).a, objects));
#endif
}

fn hue(turns: f32) -> vec3f {
    return pow(0.5 + 0.5 * cos(TAU * (turns - vec3(0.0, 0.333, 0.667))), vec3(2.0));
}

// The share of a pixel that lies on a whole number of `value`, which changes by `change` across it.
fn on_line(value: f32, change: f32) -> f32 {
    return saturate(1.0 - abs(value - round(value)) / max(0.9 * change, 1e-6)) * saturate(1.2 - 2.0 * change);
}

fn wireframe(footprint: Footprint, cell: f32) -> vec3f {
    let level = floor(log2(cell) + 0.02);
    let axes = mat3x2(vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, -1.0)) * exp2(-level);
    let values = footprint.centre * axes;
    let changes = abs(footprint.across * axes) + abs(footprint.down * axes);
    let line = max(max(on_line(values.x, changes.x), on_line(values.y, changes.y)), on_line(values.z, changes.z));
    return (0.1 + 0.7 * hue(0.19 * level)) * (1.0 - 0.9 * line);
}

// An arrow every 2 m, on a colour whose hue is the direction and whose brightness is the speed.
fn arrows(place: vec2f, velocity: vec2f, fastest: f32) -> vec3f {
    let within = fract(place / 2.0) - 0.5;
    let ahead = normalize(velocity + 1e-9);
    let along = dot(within, ahead);
    let is_arrow = along > -0.35 && abs(within.x * ahead.y - within.y * ahead.x) < 0.16 * (0.35 - along);
    let color = hue(atan2(ahead.y, ahead.x) / TAU) * saturate(length(velocity) / fastest);
    return 0.02 + mix(color, vec3(1.0), 0.7 * f32(is_arrow && length(velocity) > 0.01));
}

fn value_at(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let waves = slopes_in(footprint, cell);
    let normal = normal_of(waves.mesh_slope + waves.bump_slope);
    let seen = seen_at(pixel, point);
    let depth = max(
        min(seen.depth, select(BOTTOMLESS, local.depth + point.y + view.eye.y - local.level, is_entered())), 0.0,
    );
    switch frame.shading.debug {
        case WIREFRAME: { return wireframe(footprint, cell); }
        case NORMALS: { return pow(saturate(0.5 + vec3(normal.x, 0.3, normal.z)), vec3(2.2)); }
        case DEPTH: {
            return mix(vec3(0.0, 0.01, 0.08), vec3(1.0, 0.9, 0.5), exp2(-depth / 1.5))
                * select(1.0, 0.7, fract(depth) < 0.06 && depth < 30.0);
        }
        case FOAM: {
            let foam = foam_amount(footprint, waves, 0.0);
            return vec3(foam.x) - 0.8 * stirring.ripples.foam * vec3(0.0, 1.0, 1.0) * foam.x;
        }
        case FLOW: { return arrows(footprint.centre, local.flow, 3.0); }
        case WIND: {
            let turn = vec2(cos(ruffling.y), sin(ruffling.y));
            let wind = mat2x2(turn, vec2(-turn.y, turn.x)) * frame.wind.velocity * ruffling.x * ruffling.x;
            return arrows(footprint.centre, wind, 2.0 * length(frame.wind.velocity) + 0.01)
                + 20.0 * dot(stirring.ruffle.variances, vec2(1.0));
        }
        case REFLECTION_SOURCE: {
            let bounced = reflect(-toward_eye(point), normal);
            let ray = normalize(vec3(bounced.x, max(bounced.y, LEAST_RISE), bounced.z));
            let sources = sources_of(point, ray);
            let objects = sources.x;
            let is_planar = has_mirror_here();
            let traced = select(sources.y, 0.0, is_planar);
            let others = select(vec3(0.9, 0.7, 0.0), vec3(0.9, 0.05, 0.05), is_planar);
            return (1.0 - objects) * vec3(0.03, 0.12, 0.7) + traced * vec3(0.05, 0.8, 0.1)
                + (objects - traced) * others;
        }
        default: {
            // The caustics. Where there is no bed, they are shown as they would be 2 m down.
            let path = select(depth, 2.0, seen.depth > 100.0);
            let place = select(seen.point, point, seen.depth > 100.0).xz + view.eye.xz;
            let blur = pixel_size_at(point);
            if is_stylized(local.body) {
                return vec3(0.4 * painted_caustics(the_style(), place, path, blur));
            }
            return vec3(0.25 * light_on_bed(place, path, blur));
        }
    }
}
