// The maps round the camera. `shared.rs` names their layers.

#import limpid::fields::nearby::shared::NEARBY

@group(1) @binding(NEARBY) var nearby: texture_2d_array<f32>;
