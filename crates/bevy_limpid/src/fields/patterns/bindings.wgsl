// The repeating patterns. `shared.rs` names their layers.

#import limpid::fields::patterns::shared::PATTERNS

@group(1) @binding(PATTERNS) var patterns: texture_2d_array<f32>;
