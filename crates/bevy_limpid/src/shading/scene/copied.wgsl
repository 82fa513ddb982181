// The scene as it stood before the water: radiance, and the depth along the camera's axis, m, which is zero where there
// is nothing. The red is negative where a material has lit itself for the water.

#import limpid::shading::scene::bindings::scene_color
#import limpid::view::view::view

fn copied_at(pixel: vec2f) -> vec4f {
    return textureLoad(scene_color, vec2i(clamp(pixel, vec2(0.5), view.viewport.zw - 0.5)), 0);
}

// Likewise with no such mark.
fn scene_at(pixel: vec2f) -> vec4f {
    return abs(copied_at(pixel));
}
