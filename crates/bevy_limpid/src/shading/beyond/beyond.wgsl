// Reads the layers that hold the transparent objects on the far side of the surface.

#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::shading::beyond::shared::{BEYOND_LIGHT, BEYOND_TINTS}
#import limpid::view::screen::{is_on_screen, pixel_of}
#import limpid::view::view::{is_plain, view}

// Refraction may move them by this share of the screen's height. Set by eye.
const LARGEST_SHIFT: f32 = 0.8;

// Their light and cover, premultiplied; and what their tints let through.
@group(1) @binding(BEYOND_LIGHT) var beyond_light: texture_2d<f32>;
@group(1) @binding(BEYOND_TINTS) var beyond_tints: texture_2d<f32>;

// Lays those objects over what is `behind` them. They have no depth to trace, so all are taken to lie at one distance
// from the still level.
fn behind_transparents(behind: vec3f, surface: vec3f, ray: vec3f, pixel: vec2f) -> vec3f {
    if is_plain || frame.beyond.is_on == 0u {
        return behind;
    }
    let aim = pixel_of(surface + ray * frame.beyond.distance / max(abs(ray.y), 0.1));
    // With a narrow field of view, refraction would move everything off the screen, so the ray is left unbent.
    let seen = select(aim, pixel, length(aim - pixel) > LARGEST_SHIFT * view.viewport.w);
    if !is_on_screen(seen) {
        return behind;
    }
    let uv = (view.viewport.xy + seen) / vec2f(textureDimensions(beyond_light));
    let beyond = textureSampleLevel(beyond_light, clamping, uv, 0.0);
    var kept = vec3(saturate(1.0 - beyond.a));
    if frame.beyond.has_tints != 0u {
        kept *= textureSampleLevel(beyond_tints, clamping, uv, 0.0).rgb;
    }
    return beyond.rgb + kept * behind;
}
