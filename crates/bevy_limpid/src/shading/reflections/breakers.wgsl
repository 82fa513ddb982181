// The reflection of a breaker's face in the water before it, which no screen-space ray finds. The factors are set by eye.

#import limpid::fields::bodies::local_water::{is_entered, local}
#import limpid::maths::albedo::FOAM_ALBEDO
#import limpid::maths::numbers::PI

// Puts it in front of the other `objects` along a `ray`. `deviation` is that of the pixel's slopes, `water` the radiance
// from under the surface, and `irradiance` that on foam.
fn with_breaker(objects: vec4f, ray: vec3f, deviation: f32, water: vec3f, irradiance: vec3f) -> vec4f {
    let face = local.surge.face;
    if !is_entered() || face.height == 0.0 {
        return objects;
    }
    let way = face.distance / max(-dot(ray.xz, normalize(local.surge.onward + 1e-6)), 1e-3);
    let blur = 0.2 * face.height + 1.5 * deviation * way;
    let share = saturate(0.5 + 0.5 * (face.height - ray.y * way) / blur) * saturate(face.height / blur);
    return mix(objects, vec4(mix(water, 0.75 * FOAM_ALBEDO * irradiance / PI, face.broken), 1.0), share);
}
