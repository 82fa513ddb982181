// Binds the scene as it was before the water was drawn. `classified.wgsl` says what these hold on the desktop path, and
// `copied.wgsl` on the mobile one.

#import limpid::shading::scene::shared::{BOUNDS, Bounds, PYRAMID, SCENE_COLOR}

@group(1) @binding(SCENE_COLOR) var scene_color: texture_2d<f32>;
@group(1) @binding(PYRAMID) var pyramid: texture_2d_array<f32>;
@group(1) @binding(BOUNDS) var<uniform> bounds: Bounds;
