//! The textures that the mesh fills. `samples.wgsl` says what they hold.

use bevy::render::render_resource::IntoBinding;
use bevy::render::view::ViewTarget;

use super::Samples;
use crate::gpu::{Kind, Slot, shared};

shared! {
    slots {
        PIXELS = Slot::new(29, Kind::UintArray, |_, view| Some(view.get::<Samples>()?.pixels.as_ref()?.binding()));
        /// For passes with `WRITES_PIXELS` defined.
        WRITABLE_PIXELS = Slot::new(36, Kind::WritableUintArray, |_, view| Some(view.get::<Samples>()?.pixels.as_ref()?.binding()));
        SAMPLE_DEPTH = Slot::new(22, Kind::Depth, |_, view| Some(view.get::<Samples>()?.depth()?.into_binding()));
        /// It borrows Bevy's second colour target, which is idle until post-processing begins.
        FOOTPRINTS = Slot::new(30, Kind::UnfilteredTexture, |_, view| {
            Some(view.get::<ViewTarget>()?.main_texture_other_view().into_binding())
        });
        MASK = Slot::new(18, Kind::UnfilteredTexture, |_, view| view.get::<Samples>()?.mask.binding()).only_with_compute();
    }
}
