// Reads Bevy's point and spot lights, which Limpid calls lamps.

#ifndef MOBILE
#import bevy_pbr::clustered_forward::{
    get_clusterable_object_id, unpack_clusterable_object_index_ranges, view_fragment_cluster_index,
}
#import bevy_pbr::mesh_view_bindings::clustered_lights
#import bevy_pbr::mesh_view_types::{
    POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE,
}
#import bevy_pbr::shadows::{fetch_point_shadow, fetch_spot_shadow}
#endif
#import limpid::gpu::frame::frame
#import limpid::view::screen::in_world
#import limpid::view::view::{is_plain, view}

// The least radius of a lamp, and the least distance to it, m. It keeps glints and the inverse square finite.
const SMALLEST_LAMP: f32 = 0.05;

// A lamp as seen from one point, with no water in the way.
struct Lamp {
    direction: vec3f,
    distance: f32,
    illuminance: vec3f,
    // The angular radius, rad.
    radius: f32,
}

fn has_lamps() -> bool {
    return !is_plain && frame.lamps.count > 0u;
}

#ifdef MOBILE
// The mobile path has no clusters. It lights every pixel with the same few lamps, which cast no shadows.
fn lamps_near(pixel: vec2f, from_eye: vec3f) -> vec2u {
    return vec2(0u, select(0u, frame.lamps.count, has_lamps()));
}

fn lamp_position(slot: u32) -> vec3f {
    return frame.lamps.plain[slot].position;
}

fn lamp_from(slot: u32, from_eye: vec3f) -> Lamp {
    let lamp = frame.lamps.plain[slot];
    let distance = max(length(lamp.position - from_eye), SMALLEST_LAMP);
    let direction = (lamp.position - from_eye) / distance;
    let fade = saturate(1.0 - pow(distance / lamp.range, 4.0)) * saturate(dot(lamp.axis, direction) + lamp.offset);
    let illuminance = lamp.intensity * view.exposure * fade * fade / (distance * distance);
    return Lamp(direction, distance, illuminance, max(lamp.radius, SMALLEST_LAMP) / distance);
}

fn lamp_unshadowed(slot: u32, from_eye: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    return 1.0;
}
#else
// The slots of the lamps that reach a point, which shows at `pixel`: the first, and one past the last.
fn lamps_near(pixel: vec2f, from_eye: vec3f) -> vec2u {
    if !has_lamps() {
        return vec2(0u);
    }
    let depth = max(dot(from_eye, view.forward), 1e-3) * view.units_per_metre;
    let cluster = view_fragment_cluster_index(pixel + view.viewport.xy, -depth, view.is_orthographic != 0u);
    let ranges = unpack_clusterable_object_index_ranges(cluster);
    return vec2(ranges.first_point_light_index_offset, ranges.first_reflection_probe_index_offset);
}

fn lamp_position(slot: u32) -> vec3f {
    let position = clustered_lights.data[get_clusterable_object_id(slot)].position_radius.xyz;
    return (position - view.eye_in_world) / view.units_per_metre;
}

fn lamp_from(slot: u32, from_eye: vec3f) -> Lamp {
    let light = clustered_lights.data[get_clusterable_object_id(slot)];
    let offset = lamp_position(slot) - from_eye;
    let distance = max(length(offset), SMALLEST_LAMP);
    let direction = offset / distance;
    // Bevy's fade towards the lamp's range, and towards the edge of a spot's cone.
    let units = distance * view.units_per_metre;
    let relative = units * units * light.color_inverse_square_range.w;
    var fade = saturate(1.0 - relative * relative);
    if (light.flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_BIT) != 0u {
        let level = light.light_custom_data.xy;
        let rise = sqrt(saturate(1.0 - dot(level, level)))
            * select(1.0, -1.0, (light.flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u);
        fade *= saturate(
            -dot(vec3(level.x, rise, level.y), direction) * light.light_custom_data.z + light.light_custom_data.w,
        );
    }
    let illuminance = light.color_inverse_square_range.rgb * view.exposure * fade * fade / (units * units);
    let radius = max(light.position_radius.w / view.units_per_metre, SMALLEST_LAMP);
    return Lamp(direction, distance, illuminance, radius / distance);
}

fn lamp_unshadowed(slot: u32, from_eye: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let id = get_clusterable_object_id(slot);
    let flags = clustered_lights.data[id].flags;
    let point = in_world(from_eye);
    if (flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) == 0u {
        return 1.0;
    } else if (flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_BIT) != 0u {
        return fetch_spot_shadow(id, point, normal, clustered_lights.data[id].shadow_map_near_z, pixel);
    }
    return fetch_point_shadow(id, point, normal, pixel);
}
#endif

// How much of the way from a point at some depth to a lamp is under water, m.
fn wet_distance(lamp: Lamp, depth: f32) -> f32 {
    return min(lamp.distance, max(depth, 0.0) / max(lamp.direction.y, 1e-4));
}

// Samples a `stretch` of a ray: the distance along it, and the length that the sample stands for, m. Samples are spread
// evenly in angle as the lamp sees them, which cancels its inverse square (Kulla and Fajardo 2012). `share` runs from 0
// to 1.
fn toward_lamp(slot: u32, origin: vec3f, ray: vec3f, stretch: vec2f, share: f32) -> vec2f {
    let offset = lamp_position(slot) - origin;
    let nearest = dot(offset, ray);
    let miss = max(length(offset - nearest * ray), 2.0 * SMALLEST_LAMP);
    let angles = atan((stretch - nearest) / miss);
    let along = miss * tan(mix(angles.x, angles.y, share));
    return vec2(nearest + along, (angles.y - angles.x) * (miss + along * along / miss));
}
