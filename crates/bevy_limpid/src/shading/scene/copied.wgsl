// Reads the mobile path's copy of the scene: radiance, and in `a` the depth along the camera's axis, m, which is zero
// where there is nothing. Red is negative where a material has lit itself for the water.

#import limpid::shading::scene::bindings::scene_color
#import limpid::view::screen::clamped_to_screen

fn copied_at(pixel: vec2f) -> vec4f {
    return textureLoad(scene_color, vec2i(clamped_to_screen(pixel)), 0);
}

// The same, without the sign that marks such a material.
fn scene_at(pixel: vec2f) -> vec4f {
    return abs(copied_at(pixel));
}
