//! The state of the water at each place, on the GPU. Each folder is a feature that owns its uniforms, textures and
//! passes.

pub(crate) mod bodies;
pub(crate) mod dry;
pub(crate) mod foam;
pub(crate) mod lists;
pub(crate) mod nearby;
pub(crate) mod occlusion;
pub(crate) mod patterns;
pub(crate) mod rain;
pub(crate) mod ripples;
pub(crate) mod surf;
pub(crate) mod water_maps;
pub(crate) mod waves;
pub(crate) mod weather;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((waves::plugin, water_maps::plugin, lists::plugin, surf::plugin, weather::plugin))
        .add_plugins((patterns::plugin, bodies::plugin, dry::plugin, foam::plugin, nearby::plugin))
        .add_plugins((occlusion::plugin, rain::plugin, ripples::plugin));
}
