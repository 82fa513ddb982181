// The blurred reflection of objects that stand against the sky. No ray is traced.

#import limpid::shading::scene::classified::{DEPTH_RANGES, DRY, blurred_dry, blurred_scene, is_near_any}
#import limpid::view::view::view

// The objects round `pixel` that are beyond `origin`, premultiplied by the share of the sky that they hide, in `a`.
// `spread` is the standard deviation of the rays, rad.
fn skyline(origin: vec3f, pixel: vec2f, spread: f32) -> vec4f {
    let radius = spread / view.pixel;
    if view.is_orthographic != 0u || radius < 0.5 || !is_near_any(DRY, pixel, 4.0 * radius + 4.0) {
        return vec4(0.0);
    }
    let farthest = blurred_scene(pixel, radius, DEPTH_RANGES).y / max(blurred_scene(pixel, radius, DRY).a, 0.5);
    let beyond = 1.0 - dot(origin, view.forward) / max(farthest, 1e-3);
    return blurred_dry(pixel, radius * beyond) * saturate(radius * beyond - 0.5);
}
