// One pixel of the surface, seen from below: the world above within Snell's window, and the deep mirrored round it.

#import limpid::frame::bindings::{SCREEN_RAYS, has, scene_color, sky, view}
#import limpid::frame::screen::{pixel_size_at, point_at, toward_eye, upward_on_screen}
#import limpid::light::facets::{normal_of, visible_facets}
#import limpid::light::foam::foam_in
#import limpid::light::fresnel::{REFRACTIVE_INDEX, reflectance}
#import limpid::light::lamps::{lamp_from, lamps_near}
#import limpid::light::medium::{Medium, contrast_left, share_blurred, visible_range}
#import limpid::light::open_water::{blurred_underside, open_water, the_medium}
#import limpid::light::reflection::traced_in_air
#import limpid::light::shadow::{lit_at, shadow_map_at}
#import limpid::light::sky_reflection::sky_toward
#import limpid::surface::slopes::{Footprint, shape_in}
#import limpid::survey::scene::{WET, blurred_scene, depth_in_scene, holds_any}
#import limpid::survey::trace::trace
#import limpid::transparents::beyond::behind_transparents
#import limpid::volume::path::water_along
#import limpid::volume::veil::{beams_before, blurred_things}

// The radiance per unit of illuminance from a small light, when rays round `ray` have some variance, rad².
fn spot(ray: vec3f, toward_light: vec3f, variance: f32) -> f32 {
    return exp((dot(ray, toward_light) - 1.0) / variance) / (6.283185 * variance);
}

// What a ray that has left the water sees. `variance` is of its direction, rad².
fn world_above(point: vec3f, ray: vec3f, variance: f32, pixel: vec2f) -> vec3f {
    let upward = normalize(vec3(ray.x, max(ray.y, 0.002), ray.z));
    var radiance = sky_toward(point, upward, sqrt(variance));
    for (var i = 0u; i < sky.sun_count; i++) {
        let sun = sky.suns[i];
        let map = shadow_map_at(sun.light, point);
        var lit = 1.0;
        if map.layer >= 0 {
            lit = lit_at(map, vec3(0.0));
        }
        radiance += lit * sun.illuminance * spot(upward, sun.direction, variance + 0.25 * sun.radius * sun.radius);
    }
    let lamps = lamps_near(pixel, point);
    for (var slot = lamps.x; slot < lamps.y; slot++) {
        let lamp = lamp_from(slot, point);
        radiance += f32(lamp.direction.y > 0.0) * lamp.illuminance
            * spot(upward, lamp.direction, variance + 0.25 * lamp.radius * lamp.radius);
    }
    let things = traced_in_air(point, upward, 0.5 * sqrt(variance));
    return things.rgb + (1.0 - things.a) * radiance;
}

// The contrast of what a ray mirrored down into the water meets, as it arrives back at the surface.
fn things_below(medium: Medium, point: vec3f, ray: vec3f, deviation: f32) -> vec3f {
    if !holds_any(WET) {
        return vec3(0.0);
    }
    let hit = trace(point, ray, visible_range(medium), WET);
    // A ray that leaves the picture takes the bed at its lowest edge to go on, level.
    let foot = clamp(hit.pixel - upward_on_screen() * length(view.viewport.zw), vec2(0.5), view.viewport.zw - 0.5);
    let pixel = select(foot, hit.pixel, hit.is_found);
    let depth = depth_in_scene(pixel);
    if depth >= 0.0 || !(hit.is_found || hit.has_left) {
        return vec3(0.0);
    }
    let seen = point_at(pixel, -depth);
    let distance = select(max(point.y - seen.y, 0.0) / -ray.y, hit.distance, hit.is_found);
    let radius = select(
        0.02 * view.viewport.w,
        distance * (0.7 * deviation + 0.03 * share_blurred(medium, distance)) / pixel_size_at(seen),
        hit.is_found,
    );
    let blurred = blurred_scene(pixel, radius, WET);
    let contrast = mix(
        textureLoad(scene_color, vec2i(pixel), 0).rgb,
        blurred.rgb / max(blurred.a, 1e-3),
        saturate(radius - 0.5),
    );
    // The survey dimmed it for the straight way to the eye. The floor keeps what that lost from coming back as noise.
    return contrast * contrast_left(medium, distance) / max(contrast_left(medium, length(seen)), vec3(0.01));
}

fn shade_underside(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let shape = shape_in(footprint, cell);
    let eye = toward_eye(point);
    // Upside down, this is any rough surface seen from above.
    let flip = vec3(1.0, -1.0, 1.0);
    let covariances = mat3x3(shape.mesh_covariance, shape.bump_covariance, shape.roughness);
    let facets = visible_facets(eye * flip, -shape.mesh_slope, -shape.bump_slope, covariances);
    let normal = normal_of(facets.slope) * flip;
    let deviation = length(facets.spread);
    let medium = the_medium();
    let path = water_along(pixel, point).length;

    // The window's edge is abrupt, so facets either side of the mean have their say.
    var mirrored = 0.0;
    var escaping = vec3(0.0);
    for (var step = -1.2; step < 1.3; step += 0.8) {
        let facet = normal_of(facets.slope + step * facets.spread) * flip;
        let share = reflectance(saturate(dot(facet, eye)), 1.0 / REFRACTIVE_INDEX);
        mirrored += 0.25 * share;
        escaping += (1.0 - share) * refract(-eye, facet, REFRACTIVE_INDEX);
    }
    var radiance = vec3(0.0);
    if mirrored < 0.999 {
        let ray = normalize(escaping);
        // Towards the edge of the window, a small tilt swings the ray a long way.
        let swing = deviation * (REFRACTIVE_INDEX * dot(normal, eye) / max(-dot(normal, ray), 0.2) - 1.0);
        let above = world_above(point, ray, swing * swing + 1e-6, pixel);
        radiance = (1.0 - mirrored) * REFRACTIVE_INDEX * REFRACTIVE_INDEX
            * behind_transparents(above, point, ray, pixel);
    }

    let bounced = reflect(-eye, normal);
    let ray = normalize(vec3(bounced.x, min(bounced.y, -0.002), bounced.z));
    var deep = open_water(medium, 0.0, ray);
    if mirrored > 0.05 && has(SCREEN_RAYS) {
        deep += things_below(medium, point, ray, deviation);
    }
    radiance += mirrored * max(deep, vec3(0.0));
    // Foam lets through about a third of the light on it, and spreads that evenly.
    radiance = mix(radiance, 0.35 * sky.entering / 3.141593, foam_in(footprint, shape, 0.0).cover);

    let blurred = share_blurred(medium, path);
    let contrast = (radiance - blurred_underside(medium, -eye)) * contrast_left(medium, path) * (1.0 - blurred);
    return open_water(medium, view.depth, -eye) + contrast + blurred * blurred_things(pixel)
        + beams_before(pixel, length(point));
}
