// What lies between the lens and the picture's things, where no surface does: the water, or mist.

#import limpid::forward::bed::{share_unscattered, wet_radiance}
#import limpid::forward::scene::scene_at
#import limpid::frame::bindings::{AT_WATERLINE, IN_WATER, view}
#import limpid::frame::screen::{pixel_size_at, point_at, ray_through}
#import limpid::light::medium::contrast_left
#import limpid::light::open_water::{open_water, the_medium}
#import limpid::stylized::maps::painted_from_below
#import limpid::stylized::palette::is_stylized
#import limpid::volume::dry::{is_dry, is_dry_side}
#import limpid::volume::path::water_from_lens
#import limpid::volume::veil::mist_before

// Stands for the distance of the sky, m.
const FAR: f32 = 1e5;

@fragment
fn veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let ray = ray_through(pixel);
    let seen = scene_at(pixel);
    let point = select(point_at(pixel, seen.a), ray.origin + FAR * ray.direction, seen.a == 0.0);
    let distance = length(point - ray.origin);
    // A ray that meets the surface is drawn over. Any other stays on one side, so its far end tells which.
    let depth = mix(view.depth, -view.eye.y, saturate(distance / 4.0)) - point.y;
    let is_wet = view.lens == IN_WATER || (view.lens == AT_WATERLINE && depth > 0.0 && !is_dry(ray.origin));
    let path = water_from_lens(pixel, point, is_wet);
    if !path.is_direct {
        return mist_before(pixel, ray, distance);
    }
    let medium = the_medium();
    let water = open_water(medium, path.depth, ray.direction);
    var contrast = vec3(0.0);
    if path.has_left || (seen.a > 0.0 && is_dry_side(point, -ray.direction)) {
        contrast = seen.rgb - water;
    } else if seen.a > 0.0 {
        let under = max(depth, 0.0);
        let blur = 2.0 * pixel_size_at(point);
        if is_stylized(0u) {
            contrast = painted_from_below(seen.rgb, point.xz + view.eye.xz, under, blur, 1.0) - water;
        } else {
            contrast = (wet_radiance(medium, seen.rgb, point, under, blur) - open_water(medium, under, ray.direction))
                * share_unscattered(medium, path.length);
        }
    }
    return vec4(max(water + contrast * contrast_left(medium, path.length), vec3(0.0)), 1.0);
}
