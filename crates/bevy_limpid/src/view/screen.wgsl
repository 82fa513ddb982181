// Converts between pixels and points. Pixels count from the corner of the viewport, and points from the eye, m.
// The floors and clamps here prevent division by zero at the eye and at infinity.

#import limpid::view::view::view

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

// The unit vector from a point towards the camera.
fn toward_eye(point: vec3f) -> vec3f {
    return select(-normalize(point), -view.forward, view.is_orthographic != 0u);
}

// A point in world space and the game's units, as Bevy's own functions take it.
fn in_world(point: vec3f) -> vec4f {
    return vec4(view.eye_in_world + point * view.units_per_metre, 1.0);
}

fn pixel_of(point: vec3f) -> vec2f {
    let clip = view.clip_from_eye * vec4(point, 1.0);
    return (0.5 + vec2(0.5, -0.5) * clip.xy / max(clip.w, 1e-6)) * view.viewport.zw;
}

fn clip_at(pixel: vec2f, buffer_depth: f32) -> vec4f {
    return vec4(pixel * (vec2(2.0, -2.0) / view.viewport.zw) + vec2(-1.0, 1.0), buffer_depth, 1.0);
}

// The point at a value of the depth buffer.
fn unprojected(pixel: vec2f, buffer_depth: f32) -> vec3f {
    let point = view.eye_from_clip * clip_at(pixel, buffer_depth);
    return point.xyz / point.w;
}

// The depth along the camera's axis, m, at a value of the depth buffer.
fn linear_depth(pixel: vec2f, buffer_depth: f32) -> f32 {
    let clip = clip_at(pixel, max(buffer_depth, 1e-9));
    let along = vec4(view.forward, 0.0) * view.eye_from_clip;
    return clamp(dot(along, clip) / dot(transpose(view.eye_from_clip)[3], clip), 1e-4, 1e9);
}

fn ray_through(pixel: vec2f) -> Ray {
    let near = unprojected(pixel, 1.0);
    if view.is_orthographic != 0u {
        return Ray(near - view.forward * dot(near, view.forward), view.forward);
    }
    return Ray(vec3(0.0), normalize(near));
}

// The point at a depth, m along the camera's axis.
fn point_at(pixel: vec2f, depth: f32) -> vec3f {
    let near = view.eye_from_clip * clip_at(pixel, 1.0);
    let along = dot(near.xyz, view.forward);
    if view.is_orthographic != 0u {
        return (near.xyz - view.forward * along) / near.w + view.forward * depth;
    }
    return near.xyz * (depth / along);
}

// The side of a pixel at a point, m.
fn pixel_size_at(point: vec3f) -> f32 {
    return view.pixel * select(max(dot(point, view.forward), 1e-3), 1.0, view.is_orthographic != 0u);
}

// The world's up on the screen, as a unit vector in pixels. The offset keeps it defined in a view straight down.
fn upward_on_screen() -> vec2f {
    return normalize(
        (view.clip_from_eye * vec4(0.0, 1.0, 0.0, 0.0)).xy * view.viewport.zw * vec2(1.0, -1.0) - vec2(0.0, 1e-3),
    );
}

// The nearest position that lies among the viewport's pixel centres.
fn clamped_to_screen(pixel: vec2f) -> vec2f {
    return clamp(pixel, vec2(0.5), view.viewport.zw - 0.5);
}

fn is_on_screen(pixel: vec2f) -> bool {
    return all(pixel >= vec2(0.0)) && all(pixel < view.viewport.zw);
}

// Noise from 0 to 1, spread evenly over any few pixels (the R2 sequence of Roberts 2018).
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}
