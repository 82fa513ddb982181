// What lies between the lens and the picture's things, where no surface does: the water, or mist.

#import limpid::bodies::site::{NO_SURF, enter}
#import limpid::forward::bed::wet_radiance
#import limpid::forward::scene::scene_at
#import limpid::frame::bindings::{AT_WATERLINE, IN_WATER, view}
#import limpid::frame::screen::{pixel_size_at, point_at, ray_through}
#import limpid::light::medium::{contrast_left, share_blurred}
#import limpid::light::open_water::{open_water, the_medium}
#import limpid::stylized::maps::painted_from_below
#import limpid::stylized::palette::is_stylized
#import limpid::volume::dry::is_dry
#import limpid::volume::mist_layer::{even_mist_light, mist_depth}

// Stands for the distance of the sky, m.
const FAR: f32 = 1e5;

@fragment
fn veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let ray = ray_through(pixel);
#ifdef NO_DEPTH
    enter(0u, view.eye.xz, 0.0, NO_SURF);
#endif
    let seen = scene_at(pixel);
    let point = select(point_at(pixel, seen.a), ray.origin + FAR * ray.direction, seen.a == 0.0);
    let path = distance(point, ray.origin);
    // A ray that meets the surface is drawn over. Any other stays on one side, so its far end tells which.
    let depth = mix(view.depth, -view.eye.y, saturate(path / 4.0)) - point.y;
    if view.lens == IN_WATER || (view.lens == AT_WATERLINE && depth > 0.0 && !is_dry(ray.origin)) {
        let medium = the_medium();
        let under = max(depth, 0.0);
        let water = open_water(medium, max(view.depth, 0.0), ray.direction);
        if seen.a == 0.0 {
            return vec4(water, 1.0);
        }
        let blur = 2.0 * pixel_size_at(point);
        var contrast: vec3f;
        if is_stylized(0u) {
            contrast = painted_from_below(seen.rgb, point.xz + view.eye.xz, under, blur, 1.0) - water;
        } else {
            // Half of the light that is scattered on the way still arrives near by. Tuned by eye.
            contrast = (wet_radiance(medium, seen.rgb, point, under, blur) - open_water(medium, under, ray.direction))
                * (1.0 - 0.5 * share_blurred(medium, path));
        }
        return vec4(max(water + contrast * contrast_left(medium, path), vec3(0.0)), 1.0);
    }
    let hidden = 1.0 - exp(-mist_depth(view.eye.y + ray.origin.y, ray.direction.y, path));
    return hidden * vec4(even_mist_light(ray.direction), 1.0);
}
