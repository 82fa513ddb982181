// The normal of whatever is in a pixel, from the depths round it.

#import limpid::frame::bindings::view
#import limpid::frame::screen::{point_at, toward_eye}
#import limpid::survey::scene::depths_at

// The step to the neighbour, either way along an axis, that is more likely on the same surface.
fn tangent(texel: vec2i, axis: vec2i, point: vec3f, depth: f32) -> vec3f {
    let depths = abs(vec2(depths_at(texel + axis).x, depths_at(texel - axis).x));
    let is_inside = vec2(all(vec2f(texel + axis) < view.viewport.zw), all(texel >= axis));
    let steps = select(vec2(1e9), abs(depths - depth), is_inside & (depths > vec2(0.0)));
    let side = select(-1.0, 1.0, steps.x < steps.y);
    let there = select(select(depths.y, depths.x, side > 0.0), depth, min(steps.x, steps.y) > 0.6 * depth);
    return side * (point_at(vec2f(texel) + 0.5 + side * vec2f(axis), there) - point);
}

// `point` is what the pixel shows, and `depth` is its own along the camera's axis.
fn normal_at(texel: vec2i, point: vec3f, depth: f32) -> vec3f {
    let eye = toward_eye(point);
    let across = normalize(
        cross(normalize(tangent(texel, vec2(0, 1), point, depth)), normalize(tangent(texel, vec2(1, 0), point, depth)))
            + 1e-6 * eye,
    );
    return faceForward(across, -eye, across);
}
