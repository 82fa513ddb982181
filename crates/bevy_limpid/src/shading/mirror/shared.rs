//! The mirror camera as shaders see it.

use bevy::ecs::world::EntityRef;
use bevy::prelude::*;
use bevy::render::render_resource::IntoBinding;
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::MirrorSetting;
use crate::gpu::{Kind, Slot, shared};

shared! {
    structs {
        MirrorView as frame.mirror {
            /// Between positions from the view's eye and the mirror camera's clip space.
            clip_from_eye: Mat4,
            eye_from_clip: Mat4,
            /// Whether it draws planar reflections in this frame. It may instead be drawing a face of a probe.
            is_planar: u32,
        }
    }
    slots {
        MIRROR_COLOR = Slot::new(25, Kind::UnfilteredTexture, |world, view| {
            Some(of_mirror::<ViewTarget>(world, view)?.main_texture_view().into_binding())
        });
        MIRROR_DEPTH = Slot::new(26, Kind::Depth, |world, view| {
            Some(of_mirror::<ViewDepthTexture>(world, view)?.view().into_binding())
        });
    }
}

fn of_mirror<'w, T: Component>(world: &'w World, view: EntityRef<'w>) -> Option<&'w T> {
    world.get(view.get::<MirrorSetting>()?.camera?)
}
