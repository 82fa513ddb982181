// One pixel of the surface, seen from below, on the desktop path: the world above within Snell's window, and the deep
// mirrored round it.

#import limpid::maths::facets::{normal_of, visible_facets}
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::{REFRACTIVE_INDEX, reflectance}
#import limpid::maths::medium::{Medium, contrast_left, share_blurred, visible_range}
#import limpid::shading::foam::foam_in
#import limpid::shading::in_scattering::froxels::{blurred_objects, froxel_light_before}
#import limpid::shading::medium::open_water::{open_water, the_medium}
#import limpid::shading::medium::path::water_along
#import limpid::shading::physical::sum::{seen_from_below, through_window}
#import limpid::shading::reflections::above::world_above
#import limpid::shading::reflections::screen::has_screen_rays
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::{WET, blurred_scene, depth_in_scene, holds_any}
#import limpid::shading::scene::trace::trace
#import limpid::shading::sky::reflection::LEAST_RISE
#import limpid::surface::slopes::slopes_in
#import limpid::view::screen::{clamped_to_screen, pixel_size_at, point_at, toward_eye, upward_on_screen}
#import limpid::view::view::view

// The contrast of the object that a ray reflected down into the water meets, as it arrives back at the surface. The
// blur's factors are set by eye.
fn objects_below(medium: Medium, point: vec3f, ray: vec3f, deviation: f32) -> vec3f {
    if !holds_any(WET) {
        return vec3(0.0);
    }
    let hit = trace(point, ray, visible_range(medium), WET);
    // For a ray that leaves the screen, the bed at the bottom of the screen is taken to go on, level.
    let foot = clamped_to_screen(hit.pixel - upward_on_screen() * length(view.viewport.zw));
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
    // Relighting dimmed it for the straight path to the eye. The floor keeps what that lost from coming back as noise.
    return contrast * contrast_left(medium, distance) / max(contrast_left(medium, length(seen)), vec3(0.01));
}

fn desktop_underside(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let waves = slopes_in(footprint, cell);
    let eye = toward_eye(point);
    // Upside down, this is any rough surface seen from above.
    let flip = vec3(1.0, -1.0, 1.0);
    let covariances = mat3x3(waves.mesh_covariance, waves.bump_covariance, waves.roughness);
    let facets = visible_facets(eye * flip, -waves.mesh_slope, -waves.bump_slope, covariances);
    let normal = normal_of(facets.slope) * flip;
    let deviation = length(facets.spread);
    let medium = the_medium();
    let path = water_along(pixel, point).length;

    // The window's edge is abrupt, so four facets round the mean are averaged.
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
        // Towards the edge of the window, a small tilt turns the ray a long way. The floor keeps that spread finite.
        let spread = deviation * (REFRACTIVE_INDEX * dot(normal, eye) / max(-dot(normal, ray), 0.2) - 1.0);
        let above = world_above(point, ray, spread * spread + 1e-6, pixel);
        radiance = through_window(above, mirrored, point, ray, pixel);
    }

    let bounced = reflect(-eye, normal);
    let ray = normalize(vec3(bounced.x, min(bounced.y, -LEAST_RISE), bounced.z));
    var deep = open_water(medium, 0.0, ray);
    if mirrored > 0.05 && has_screen_rays() {
        deep += objects_below(medium, point, ray, deviation);
    }
    radiance += mirrored * max(deep, vec3(0.0));
    let contrast = seen_from_below(radiance, foam_in(footprint, waves, 0.0), medium, -eye, path);
    return open_water(medium, view.depth, -eye) + contrast + share_blurred(medium, path) * blurred_objects(pixel)
        + froxel_light_before(pixel, length(point));
}
