// Screen-space reflections.

#import limpid::fields::bodies::statistics::{height_deviation, slope_deviation}
#import limpid::gpu::frame::frame
#import limpid::shading::reflections::skyline::skyline
#import limpid::shading::scene::bindings::scene_color
#import limpid::shading::scene::classified::{DRY, blurred_dry}
#import limpid::shading::scene::trace::{Hit, trace}
#import limpid::view::screen::{pixel_of, pixel_size_at}
#import limpid::view::view::view

// How far a ray is traced, m.
const LONGEST_RAY: f32 = 20000.0;
// A reflection fades out over this share of the screen's height at the top and the bottom. Set by eye.
const EDGE_FADE: f32 = 0.05;

fn has_screen_rays() -> bool {
    return frame.shading.has_screen_rays != 0u;
}

// The share of rays that get this far, m, without running into another wave. The factors are set by eye.
fn clear_of_waves(ray: vec3f, distance: f32) -> f32 {
    let crests = saturate(distance * slope_deviation() / max(8.0 * height_deviation(), 1e-3));
    return mix(1.0, smoothstep(0.0, 1.5 * slope_deviation() + 1e-4, ray.y), crests);
}

// Reflects a ray off the left or right edge of the screen. It goes on rising and receding as before.
fn turned_back(ray: vec3f, pixel: vec2f) -> vec3f {
    let rows = transpose(view.clip_from_eye);
    let inward = sign(0.5 * view.viewport.z - pixel.x) * rows[0].xyz;
    let side = (1.0 - 1.0 / view.viewport.z) * rows[3].xyz + inward;
    let leaving = max(-dot(ray, side), 0.0) + f32(view.is_orthographic == 0u) / view.viewport.z;
    return normalize(ray + inward * 2.0 * leaving / dot(inward, side));
}

// What a ray from the water meets in the scene, premultiplied. `spread` is the rays' standard deviation, rad.
fn traced_in_air(surface: vec3f, reflected: vec3f, spread: f32) -> vec4f {
    // A ray that leaves by a side is turned back, so that the screen's mirror image stands in for what lies outside.
    var origin = surface;
    var ray = reflected;
    var gone = 0.0;
    var hit: Hit;
    for (var turn = 0; turn < 2; turn++) {
        hit = trace(origin, ray, LONGEST_RAY, DRY);
        if turn == 1 || !hit.has_left || min(hit.pixel.x, view.viewport.z - hit.pixel.x) > 1.0 {
            break;
        }
        origin += ray * hit.distance;
        gone = hit.distance;
        ray = turned_back(ray, hit.pixel);
    }
    let distance = gone + hit.distance;
    var seen: vec4f;
    // What a low ray meets after a second wave has turned it upward.
    var higher = vec4(0.0);
    if hit.is_found {
        let radius = distance * spread / pixel_size_at(origin + ray * hit.distance);
        seen = vec4(textureLoad(scene_color, vec2i(hit.pixel), 0).rgb, 1.0);
        if radius > 0.5 {
            seen = mix(seen, blurred_dry(hit.pixel, radius), saturate(radius - 0.5));
        }
        let rise = 1.5 * slope_deviation() * distance;
        let above = origin + ray * hit.distance + vec3(0.0, rise, 0.0);
        higher = blurred_dry(pixel_of(above), 0.5 * rise / pixel_size_at(above));
    } else {
        // This ray has missed, but others within its spread may meet the skyline.
        seen = skyline(surface, hit.pixel, spread);
    }
    // What lies past the top of the screen is unknown, so the reflection fades out before it.
    let margin = min(hit.pixel.y, view.viewport.w - hit.pixel.y) / (EDGE_FADE * view.viewport.w);
    let travelled = abs(hit.pixel.y - pixel_of(surface).y) / (EDGE_FADE * view.viewport.w);
    return mix(higher, seen, clear_of_waves(ray, distance)) * smoothstep(0.0, min(travelled, 1.0) + 1e-3, margin);
}
