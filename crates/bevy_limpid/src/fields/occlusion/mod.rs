//! The overhead occlusion map: the bridges, piers and roofs that hang over the water round a camera.

mod map;
mod overhangs;
pub(crate) mod shared;

use bevy::prelude::*;

pub(crate) use map::MAP;

use crate::gpu::ShareExt;

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).add_plugins((overhangs::plugin, map::plugin));
}
