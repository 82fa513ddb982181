//! Cheap shadows, for tests that draw hundreds of frames and do not measure them.

use bevy::light::{CascadeShadowConfig, DirectionalLightShadowMap};
use bevy::prelude::*;

/// Gives each sun one small map that reaches as far as its cascades did. Each cascade draws the whole terrain again.
pub fn plugin(app: &mut App) {
    let keep_last_cascade = |mut suns: Query<&mut CascadeShadowConfig, Added<CascadeShadowConfig>>| {
        for mut sun in &mut suns {
            sun.bounds = sun.bounds.last().copied().into_iter().collect();
        }
    };
    app.insert_resource(DirectionalLightShadowMap { size: 512 }).add_systems(Update, keep_last_cascade);
}
