// The cascades' textures. `synthesis.wgsl` says what they hold.

#import limpid::fields::waves::shared::{ANISOTROPIC, DISPLACEMENT, SLOPES}

@group(1) @binding(DISPLACEMENT) var displacement: texture_2d_array<f32>;
@group(1) @binding(SLOPES) var slopes: texture_2d_array<f32>;
@group(1) @binding(ANISOTROPIC) var anisotropic: sampler;
