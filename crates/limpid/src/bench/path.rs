//! Times each frame as the camera moves.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::Serialize;

use super::measure::{Timing, time_frames};
use crate::failure::Failure;
use crate::render::Renderer;

/// How far the camera climbs, m. It goes straight up, so that it runs into nothing.
const CLIMB: f32 = 20.0;

/// A value for each frame.
#[derive(Serialize)]
pub(super) struct Curves {
    pub frame_ms: Vec<f64>,
    pub dry_frame_ms: Vec<f64>,
    pub water_cpu_ms: Vec<f64>,
    pub draw_calls: Vec<f64>,
}

/// The camera turns once round while it climbs and comes down again. `renderers` are with water and without.
pub(super) fn fly(renderers: &mut [Renderer; 2], frames: u32) -> Result<Curves, Failure> {
    let start = renderers[0].camera_mut().get::<Transform>().copied().unwrap_or_default();
    let timings = time_frames(renderers, frames, |renderer, frame| {
        let turn = TAU * frame as f32 / frames as f32;
        let place = start.translation + Vec3::Y * CLIMB * (0.5 - 0.5 * turn.cos());
        renderer
            .camera_mut()
            .insert(start.with_translation(place).with_rotation(Quat::from_rotation_y(turn) * start.rotation));
    })?;
    let curve = |index: usize, value: fn(&Timing) -> f64| timings[index].iter().map(value).collect();
    Ok(Curves {
        frame_ms: curve(0, |it| it.gpu_ms),
        dry_frame_ms: curve(1, |it| it.gpu_ms),
        water_cpu_ms: curve(0, |it| it.water_cpu_ms),
        draw_calls: curve(0, |it| it.draw_calls),
    })
}
