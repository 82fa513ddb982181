//! A camera as shaders see it.
//!
//! Positions are in metres from the anchor, unless they are "from the eye". The anchor is a point near the camera, at
//! the still level of the reference body, which is the body of water nearest to the camera.

use bevy::prelude::*;
use bevy::render::render_resource::IntoBinding;
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::uniforms::ViewUniforms;
use crate::gpu::shared::{CLAMPING, FRAME, NEAREST, REPEATING};
use crate::gpu::{Kind, Slot, shared};
use crate::world::Side;

shared! {
    constants {
        /// The values of [`View::side`].
        IN_AIR: u32 = Side::Air as u32;
        AT_WATERLINE: u32 = Side::Waterline as u32;
        IN_WATER: u32 = Side::Water as u32;
        /// The anchor snaps to a grid of this many metres, so that every vertex near it is an exact `f32`.
        /// A pattern that repeats within it holds still when the anchor moves.
        ANCHOR_GRID: f64 = 64.0;
        /// Patterns that drift or twinkle repeat after this long, s.
        SLOW_CYCLE_SECONDS: f64 = 512.0;
    }
    structs {
        View {
            clip_from_eye: Mat4,
            eye_from_clip: Mat4,
            /// Without TAA's jitter: for this frame, and for the last.
            steady_clip_from_eye: Mat4,
            last_clip_from_eye: Mat4,
            /// Corner and size, in pixels.
            viewport: Vec4,
            eye: Vec3,
            /// Of the eye under the water, m.
            depth: f32,
            /// In the game's own units.
            eye_in_world: Vec3,
            units_per_metre: f32,
            forward: Vec3,
            is_orthographic: u32,
            /// Its place on the sea, m.
            anchor: Vec2,
            exposure: f32,
            /// The size of a pixel: rad in perspective, m in an orthographic view.
            pixel: f32,
            /// Which side of the surface the lens is on.
            side: u32,
            /// See the methods of [`WaterView`](super::WaterView) with these two names.
            sees_both_sides: u32,
            has_open_sides: u32,
            /// Whether nothing may twinkle, as in a headset.
            is_steady: u32,
            /// The share of the slow cycle that has passed.
            slow_cycle: f32,
            /// How far the water's clock has moved since the last frame, s.
            frame_seconds: f32,
        }
    }
    slots {
        VIEW = Slot::new(0, Kind::Uniform, |_, view| view.get::<ViewUniforms>()?.view.binding());
        VIEW_COLOR = Slot::new(19, Kind::UnfilteredTexture, |_, view| {
            Some(view.get::<ViewTarget>()?.main_texture_view().into_binding())
        });
        VIEW_DEPTH = Slot::new(20, Kind::ViewDepth, |_, view| Some(view.get::<ViewDepthTexture>()?.view().into_binding()))
            .only_if(|variant| variant.can_read_depth);
    }
}

pub(crate) const VIEW_FRAME: Slot = Slot::new(FRAME.binding, Kind::Uniform, |_, view| {
    Some(view.get::<ViewUniforms>()?.frame.as_ref()?.as_entire_binding())
});

/// The `view` and `frame` uniforms, and the plain samplers.
pub(crate) const UNIFORMS: &[Slot] = &[VIEW, VIEW_FRAME, REPEATING, CLAMPING, NEAREST];
