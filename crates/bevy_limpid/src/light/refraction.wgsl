// Finds what a ray meets under the water, in the picture that was drawn before it.

#import limpid::surface::bindings::{background, background_depth, view}

struct Bed {
    is_seen: bool,
    // As it was drawn, with no water over it.
    radiance: vec3f,
    // Metres below the surface, and along the ray.
    depth: f32,
    distance: f32,
}

// What the picture shows at a pixel, from the eye. Where it shows nothing, `w` is 0.
fn scene_at(pixel: vec2f) -> vec4f {
    let depth = textureLoad(background_depth, vec2i(pixel), 0);
    let ndc = (pixel - view.viewport.xy) / view.viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let point = view.eye_from_clip * vec4(ndc, max(depth, 1e-12), 1.0);
    return vec4(point.xyz / point.w, f32(depth > 0.0));
}

fn pixel_of(from_eye: vec3f) -> vec2f {
    let clip = view.clip_from_eye * vec4(from_eye, 1.0);
    let uv = 0.5 + vec2(0.5, -0.5) * clip.xy / max(clip.w, 1e-6);
    return view.viewport.xy + clamp(uv * view.viewport.zw, vec2(0.5), view.viewport.zw - 0.5);
}

// Starts from what lies straight behind the pixel, and twice moves to where the ray reaches that depth.
fn find_bed(surface: vec3f, ray: vec3f, pixel: vec2f) -> Bed {
    var seen = scene_at(pixel);
    if seen.w == 0.0 {
        return Bed(false, vec3(0.0), 0.0, 0.0);
    }
    let descent = max(-ray.y, 0.1);
    var found = pixel;
    for (var i = 0; i < 2; i++) {
        let next = pixel_of(surface + ray * max(surface.y - seen.y, 0.0) / descent);
        let there = scene_at(next);
        if there.w == 0.0 || there.y > surface.y || there.y + view.eye.y > 0.0 {
            break;
        }
        seen = there;
        found = next;
    }
    let depth = max(surface.y - seen.y, 0.0);
    return Bed(true, textureLoad(background, vec2i(found), 0).rgb, depth, depth / descent);
}
