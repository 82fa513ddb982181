// The objects near by that the water mirrors. They are premultiplied by the share of the sky that they hide, in `a`.

#import limpid::fields::bodies::local_water::local
#import limpid::fields::occlusion::overhang::{has_occlusion, overhang_along}
#import limpid::maths::numbers::PI
#import limpid::shading::mirror::mirror::{has_mirror, mirrored, mirrored_if_any}
#import limpid::shading::reflections::screen::{has_screen_rays, traced_in_air}
#import limpid::shading::sky::bindings::sky

// An underside is lit by the water alone, and is about this dark beside the sky. Tuned by eye.
const UNDERSIDE_BRIGHTNESS: f32 = 0.1;

// `deviation` is that of the slopes within the pixel, along the line of sight.
fn reflected_objects(origin: vec3f, ray: vec3f, deviation: f32) -> vec4f {
#ifdef MOBILE
    return mirrored_if_any(origin, ray, deviation);
#else
    // Rays spread by twice the slope in their own plane, and by less across it the more they graze.
    let spread = 2.0 * deviation * sqrt(max(ray.y, 0.2));
    var objects = vec4(0.0);
    // The mirror view is for the reference body's level alone.
    if has_mirror() && abs(local.level) < 0.5 {
        return mirrored(origin, ray, vec3(0.0, 1.5 * deviation, 0.0));
    } else if has_screen_rays() {
        objects = traced_in_air(origin, ray, 0.5 * spread);
    }
    if has_occlusion() && objects.a < 1.0 {
        let underside = UNDERSIDE_BRIGHTNESS * sky.entering / PI;
        objects += (1.0 - objects.a) * overhang_along(origin, ray, spread)
            * vec4(min(underside, 0.3 * sky.irradiance / PI), 1.0);
    }
    return objects;
#endif
}
