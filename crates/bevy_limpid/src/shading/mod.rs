//! The light on the water: the sky, the lamps, the scene as it stood before the water, and the two looks.

pub(crate) mod beyond;
pub(crate) mod caustics;
mod duckweed;
pub(crate) mod in_scattering;
pub(crate) mod lights;
pub(crate) mod mirror;
pub(crate) mod passes;
pub(crate) mod relight;
pub(crate) mod scene;
pub(crate) mod sky;
pub(crate) mod wave_shadows;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((mirror::plugin, lights::plugin, sky::plugin, scene::plugin, caustics::plugin)).add_plugins((
        beyond::plugin,
        in_scattering::plugin,
        duckweed::plugin,
        passes::plugin,
    ));
}
