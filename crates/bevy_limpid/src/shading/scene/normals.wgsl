// Reconstructs the normal of the object in a pixel from the depths round it.

#import limpid::shading::scene::classified::depths_at
#import limpid::view::screen::{point_at, toward_eye}
#import limpid::view::view::view

// A neighbour whose depth differs by more than this share is on another surface. Set by eye.
const LARGEST_STEP: f32 = 0.6;

// The step along an axis to whichever neighbour is more likely on the same surface. `depths` are the two neighbours'.
fn tangent(texel: vec2i, axis: vec2i, point: vec3f, depth: f32, depths: vec2f) -> vec3f {
    let is_inside = vec2(all(vec2f(texel + axis) < view.viewport.zw), all(texel >= axis));
    let steps = select(vec2(1e9), abs(depths - depth), is_inside & (depths > vec2(0.0)));
    let side = select(-1.0, 1.0, steps.x < steps.y);
    let there = select(select(depths.y, depths.x, side > 0.0), depth, min(steps.x, steps.y) > LARGEST_STEP * depth);
    return side * (point_at(vec2f(texel) + 0.5 + side * vec2f(axis), there) - point);
}

// `point` is what the pixel shows, and `depth` is its own along the camera's axis. `around` has the depths to the
// right, to the left, below and above, which are zero where there is nothing.
fn normal_from(texel: vec2i, point: vec3f, depth: f32, around: vec4f) -> vec3f {
    let eye = toward_eye(point);
    let right = normalize(tangent(texel, vec2(1, 0), point, depth, around.xy));
    let down = normalize(tangent(texel, vec2(0, 1), point, depth, around.zw));
    let across = normalize(cross(down, right) + 1e-6 * eye);
    return faceForward(across, -eye, across);
}

// The normal of the opaque object in a pixel.
fn normal_at(texel: vec2i, point: vec3f, depth: f32) -> vec3f {
    let around = vec4(
        depths_at(texel + vec2(1, 0)).x, depths_at(texel - vec2(1, 0)).x,
        depths_at(texel + vec2(0, 1)).x, depths_at(texel - vec2(0, 1)).x,
    );
    return normal_from(texel, point, depth, abs(around));
}
