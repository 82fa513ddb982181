// Draws the cloud over the sky, and adds its glow in the air to everything else.

#import limpid::gpu::frame::frame
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::maths::sky::AIR_EXTINCTION
#import limpid::shading::sky::clouds::{cloud_haze, cloud_toward}
#import limpid::view::screen::{ray_through, unprojected}
#import limpid::view::targets::view_depth
#import limpid::view::view::{is_steady, view}

// An orthographic view's pixels span no angle, so its cloud is blurred by this much, rad. Set by eye.
const ORTHOGRAPHIC_WIDTH: f32 = 0.01;

// It is drawn at the far plane, so the depth test keeps it to the sky.
@fragment
fn clouds(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let direction = ray_through(pixel).direction;
    if direction.y < 0.0 {
        return vec4(cloud_haze(direction), 1.0 - frame.cloud.sunlight);
    }
    let width = select(view.pixel, ORTHOGRAPHIC_WIDTH, view.is_orthographic != 0u);
    // A 2 × 2 ordered dither, whose pattern is too fine to see.
    let parity = vec2u(pixel) % 2u;
    let stagger = (0.5 + f32(2u * (parity.x ^ parity.y) + parity.y)) / 4.0;
    return min(cloud_toward(direction, width, select(stagger, 0.5, is_steady())), vec4(HALF_LIMIT));
}

#ifndef MOBILE
@fragment
fn glow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - view.viewport.xy;
    let buffer_depth = textureLoad(view_depth, vec2i(position.xy), 0);
    let distance = select(0.0, length(unprojected(pixel, buffer_depth)), buffer_depth > 0.0);
    return vec4(cloud_haze(ray_through(pixel).direction) * (1.0 - exp(-AIR_EXTINCTION * distance)), 0.0);
}
#endif
