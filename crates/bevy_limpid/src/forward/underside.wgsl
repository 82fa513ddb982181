// One pixel of the surface, seen from below: the world above within Snell's window, and open water round it.

#import limpid::forward::scene::scene_at
#import limpid::frame::bindings::{IN_AIR, sky, view}
#import limpid::frame::screen::toward_eye
#import limpid::light::facets::normal_of
#import limpid::light::foam::foam_in
#import limpid::light::fresnel::{REFRACTIVE_INDEX, reflectance}
#import limpid::light::medium::{contrast_left, share_blurred}
#import limpid::light::open_water::{blurred_underside, open_water, the_medium}
#import limpid::light::sky_reflection::sky_toward
#import limpid::surface::slopes::{Footprint, shape_in}
#import limpid::transparents::beyond::behind_transparents
#import limpid::volume::path::water_from_lens

// What a ray that has left the water sees: a thing that is straight behind the pixel, or else the sky. `variance` is of
// its direction, rad².
fn world_above(point: vec3f, ray: vec3f, variance: f32, pixel: vec2f) -> vec3f {
    let seen = scene_at(pixel + 0.05 * view.viewport.w * (ray + toward_eye(point)).xz);
    if seen.a > dot(point, view.forward) {
        return seen.rgb;
    }
    var radiance = sky_toward(point, ray, sqrt(variance));
    for (var i = 0u; i < sky.sun_count; i++) {
        let spread = variance + 0.25 * sky.suns[i].radius * sky.suns[i].radius;
        radiance += sky.suns[i].illuminance * exp((dot(ray, sky.suns[i].direction) - 1.0) / spread) / (6.283185 * spread);
    }
    return radiance;
}

fn shade_underside(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let shape = shape_in(footprint, cell);
    let eye = toward_eye(point);
    let normal = -normal_of(shape.mesh_slope + shape.bump_slope);
    let medium = the_medium();
    let deviation = sqrt(0.5 * (shape.roughness.x + shape.roughness.y));
    // The window's edge is abrupt, so facets either side of the mean have their say.
    let cosines = saturate(dot(normal, eye) + vec2(-0.7, 0.7) * deviation);
    let mirrored = 0.5 * (reflectance(cosines.x, 1.0 / REFRACTIVE_INDEX) + reflectance(cosines.y, 1.0 / REFRACTIVE_INDEX));
    let bounced = reflect(-eye, normal);
    var radiance = mirrored * open_water(medium, 0.0, normalize(vec3(bounced.x, min(bounced.y, -0.002), bounced.z)));
    if mirrored < 0.999 {
        let level = REFRACTIVE_INDEX * (dot(normal, eye) * normal - eye);
        let ray = normalize(level - normal * sqrt(max(1.0 - dot(level, level), 0.002)));
        let above = world_above(point, ray, 0.4 * deviation * deviation + 1e-5, pixel);
        radiance += (1.0 - mirrored) * REFRACTIVE_INDEX * REFRACTIVE_INDEX * behind_transparents(above, point, ray, pixel);
    }
    radiance = mix(radiance, 0.35 * sky.entering / 3.141593, foam_in(footprint, shape, 0.0).cover);
    let path = water_from_lens(pixel, point, view.lens != IN_AIR);
    let left = contrast_left(medium, path.length) * (1.0 - share_blurred(medium, path.length));
    return open_water(medium, path.depth, -eye) + (radiance - blurred_underside(medium, -eye)) * left;
}
