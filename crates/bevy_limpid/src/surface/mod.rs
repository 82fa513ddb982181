//! The surface of each view: its mesh, the passes that draw it, and the waves' height round the camera.

pub(crate) mod heights;
pub(crate) mod mesh;
pub(crate) mod samples;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((mesh::plugin, heights::plugin, samples::plugin));
}
