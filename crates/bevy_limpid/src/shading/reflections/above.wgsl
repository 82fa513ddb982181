// What a ray sees once it has left the water.

#import limpid::maths::numbers::TAU
#import limpid::shading::lights::lamps::{lamp_from, lamps_near}
#import limpid::shading::reflections::screen::traced_in_air
#import limpid::shading::scene::copied::scene_at
#import limpid::shading::shadow::{lit_at, shadow_map_at}
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::reflection::{LEAST_RISE, sky_toward}
#import limpid::view::screen::toward_eye
#import limpid::view::view::view

// The radiance per unit of illuminance from a small light, when rays round `ray` have some variance, rad².
fn spot(ray: vec3f, toward_light: vec3f, variance: f32) -> f32 {
    return exp((dot(ray, toward_light) - 1.0) / variance) / (TAU * variance);
}

#ifdef MOBILE
// An object that is nearly straight behind the pixel, or else the sky. `variance` is that of the ray's direction, rad².
// The shift on the screen is set by eye.
fn world_above(point: vec3f, ray: vec3f, variance: f32, pixel: vec2f) -> vec3f {
    let seen = scene_at(pixel + 0.05 * view.viewport.w * (ray + toward_eye(point)).xz);
    if seen.a > dot(point, view.forward) {
        return seen.rgb;
    }
    var radiance = sky_toward(point, ray, sqrt(variance));
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
        let spread = variance + 0.25 * sky.suns[i].radius * sky.suns[i].radius;
        radiance += sky.suns[i].illuminance * spot(ray, sky.suns[i].direction, spread);
    }
    return radiance;
}
#else
// The sky, the lights and any objects along the ray. `variance` is that of its direction, rad². A light's disc adds a
// quarter of its squared radius to that.
fn world_above(point: vec3f, ray: vec3f, variance: f32, pixel: vec2f) -> vec3f {
    let upward = normalize(vec3(ray.x, max(ray.y, LEAST_RISE), ray.z));
    var radiance = sky_toward(point, upward, sqrt(variance));
    let count = sky.sun_count;
    for (var i = 0u; i < count; i++) {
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
    let objects = traced_in_air(point, upward, 0.5 * sqrt(variance));
    return objects.rgb + (1.0 - objects.a) * radiance;
}
#endif
