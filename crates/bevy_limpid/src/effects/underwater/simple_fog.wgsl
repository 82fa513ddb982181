// Draws the water or the mist between the camera and the scene, where no surface is in the way, on the mobile path.

#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::dry::places::{is_dry, is_dry_side}
#import limpid::maths::medium::{contrast_left, share_unscattered}
#import limpid::shading::in_scattering::froxels::mist_before
#import limpid::shading::medium::open_water::{open_water, the_medium}
#import limpid::shading::medium::path::water_from_lens
#import limpid::shading::relight::painted::painted_from_below
#import limpid::shading::relight::simple::wet_radiance
#import limpid::shading::scene::copied::copied_at
#import limpid::shading::sky::bindings::SKY_DISTANCE
#import limpid::view::screen::{pixel_size_at, point_at, ray_through}
#import limpid::view::shared::{AT_WATERLINE, IN_WATER}
#import limpid::view::view::view

@fragment
fn fog(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let ray = ray_through(pixel);
    let seen = copied_at(pixel);
    let point = select(point_at(pixel, seen.a), ray.origin + SKY_DISTANCE * ray.direction, seen.a == 0.0);
    let distance = length(point - ray.origin);
    // A ray that meets the surface is drawn over later. Any other stays on one side, so its far end tells which.
    let depth = mix(view.depth, -view.eye.y, saturate(distance / 4.0)) - point.y;
    let is_wet = view.side == IN_WATER || (view.side == AT_WATERLINE && depth > 0.0 && !is_dry(ray.origin));
    let path = water_from_lens(pixel, point, is_wet);
    if !path.is_direct {
        return mist_before(pixel, ray, distance);
    }
    let medium = the_medium();
    let water = open_water(medium, path.depth, ray.direction);
    var contrast = vec3(0.0);
    if path.has_left || (seen.a > 0.0 && is_dry_side(point, -ray.direction)) {
        contrast = abs(seen.rgb) - water;
    } else if seen.a > 0.0 {
        let under = max(depth, 0.0);
        let blur = 2.0 * pixel_size_at(point);
        if is_stylized(0u) {
            contrast = painted_from_below(abs(seen.rgb), point.xz + view.eye.xz, under, blur, 1.0) - water;
        } else {
            contrast = (wet_radiance(medium, seen.rgb, point, under, blur) - open_water(medium, under, ray.direction))
                * share_unscattered(medium, path.length);
        }
    }
    return vec4(max(water + contrast * contrast_left(medium, path.length), vec3(0.0)), 1.0);
}
