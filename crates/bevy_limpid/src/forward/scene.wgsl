// The picture as it stood before the water: radiance, and the depth along the camera's axis, m, which is zero where
// there is nothing.

#import limpid::frame::bindings::{scene_color, view}

fn scene_at(pixel: vec2f) -> vec4f {
    return textureLoad(scene_color, vec2i(clamp(pixel, vec2(0.5), view.viewport.zw - 0.5)), 0);
}
