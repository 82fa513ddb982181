// One pixel of the surface, seen from below, on the mobile path: the world above within Snell's window, and open water
// round it. The widths of its blurs are set by eye.

#import limpid::maths::facets::normal_of
#import limpid::maths::footprint::Footprint
#import limpid::maths::fresnel::{REFRACTIVE_INDEX, reflectance}
#import limpid::shading::foam::foam_in
#import limpid::shading::medium::open_water::{open_water, the_medium}
#import limpid::shading::medium::path::water_from_lens
#import limpid::shading::physical::sum::{seen_from_below, through_window}
#import limpid::shading::reflections::above::world_above
#import limpid::shading::sky::reflection::LEAST_RISE
#import limpid::surface::slopes::slopes_in
#import limpid::view::screen::toward_eye
#import limpid::view::shared::IN_AIR
#import limpid::view::view::view

fn mobile_underside(footprint: Footprint, cell: f32, point: vec3f, pixel: vec2f) -> vec3f {
    let waves = slopes_in(footprint, cell);
    let eye = toward_eye(point);
    let normal = -normal_of(waves.mesh_slope + waves.bump_slope);
    let medium = the_medium();
    let deviation = sqrt(0.5 * (waves.roughness.x + waves.roughness.y));
    // The window's edge is abrupt, so two facets either side of the mean are averaged.
    let cosines = saturate(dot(normal, eye) + vec2(-0.7, 0.7) * deviation);
    let mirrored = 0.5
        * (reflectance(cosines.x, 1.0 / REFRACTIVE_INDEX) + reflectance(cosines.y, 1.0 / REFRACTIVE_INDEX));
    let bounced = reflect(-eye, normal);
    var radiance = mirrored * open_water(
        medium, 0.0, normalize(vec3(bounced.x, min(bounced.y, -LEAST_RISE), bounced.z)),
    );
    if mirrored < 0.999 {
        // The refracted ray. The floor gives one even where the mean facet reflects totally.
        let level = REFRACTIVE_INDEX * (dot(normal, eye) * normal - eye);
        let ray = normalize(level - normal * sqrt(max(1.0 - dot(level, level), 0.002)));
        let above = world_above(point, ray, 0.4 * deviation * deviation + 1e-5, pixel);
        radiance += through_window(above, mirrored, point, ray, pixel);
    }
    let foam = foam_in(footprint, waves, 0.0);
    let path = water_from_lens(pixel, point, view.side != IN_AIR);
    return open_water(medium, path.depth, -eye) + seen_from_below(radiance, foam, medium, -eye, path.length);
}
