//! The scene as it was before the water was drawn, for reflections and refraction. The desktop path classifies it as
//! wet or dry, and builds a depth pyramid. The mobile path only copies it.

mod classify;
mod copy;
mod depth_search;
pub(crate) mod shared;

use bevy::prelude::*;

pub(crate) use classify::{CLASSIFY, Classification};
pub(crate) use copy::{COPY, has_volume};
pub(crate) use depth_search::DEPTH_SEARCH;

use crate::gpu::{PlainTexture, ShareExt};
use crate::view::{AddWaterSystems, Drawn};

/// It is the size of the viewport.
#[derive(Component, Default)]
pub(crate) struct SceneColor(pub Option<PlainTexture>);

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<Drawn, SceneColor>().add_plugins((
        classify::plugin,
        copy::plugin,
        depth_search::plugin,
    ));
}
