// The scene before the water. `classified.wgsl` and `copied.wgsl` say what these hold on each path.

#import limpid::shading::scene::shared::{BOUNDS, Bounds, PYRAMID, SCENE_COLOR}

@group(1) @binding(SCENE_COLOR) var scene_color: texture_2d<f32>;
@group(1) @binding(PYRAMID) var pyramid: texture_2d_array<f32>;
@group(1) @binding(BOUNDS) var<uniform> bounds: Bounds;
