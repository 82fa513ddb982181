// The nearby objects that the water reflects. They are premultiplied by the share of the sky that they hide, in `a`.

#import limpid::fields::occlusion::overhang::{has_occlusion, overhang_along}
#import limpid::maths::numbers::PI
#import limpid::shading::mirror::mirror::{MIRROR_SPREAD, has_mirror_here, mirrored, mirrored_if_any}
#import limpid::shading::reflections::screen::{has_screen_rays, traced_in_air}
#import limpid::shading::sky::bindings::sky

// The underside of an overhang is lit only by the water. Its brightness is the first share of all the daylight, but no
// more than the second share of the sky's. Set by eye.
const UNDERSIDE_BRIGHTNESS: f32 = 0.1;
const BRIGHTEST_UNDERSIDE: f32 = 0.3;

// `deviation` is that of the slopes within the pixel, along the line of sight.
fn reflected_objects(origin: vec3f, ray: vec3f, deviation: f32) -> vec4f {
#ifdef MOBILE
    return mirrored_if_any(origin, ray, deviation);
#else
    // Rays spread by twice the slope in the plane of incidence, and by less across it as they graze. This is between
    // the two, with a floor that is set by eye.
    let spread = 2.0 * deviation * sqrt(max(ray.y, 0.2));
    var objects = vec4(0.0);
    if has_mirror_here() {
        return mirrored(origin, ray, vec3(0.0, MIRROR_SPREAD * deviation, 0.0));
    } else if has_screen_rays() {
        objects = traced_in_air(origin, ray, 0.5 * spread);
    }
    if has_occlusion() && objects.a < 1.0 {
        let underside = UNDERSIDE_BRIGHTNESS * sky.entering / PI;
        objects += (1.0 - objects.a) * overhang_along(origin, ray, spread)
            * vec4(min(underside, BRIGHTEST_UNDERSIDE * sky.irradiance / PI), 1.0);
    }
    return objects;
#endif
}
