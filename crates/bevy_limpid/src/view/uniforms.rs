//! Sends each view's `view` and `frame` uniforms.

use bevy::math::DMat4;
use bevy::prelude::*;
use bevy::render::render_resource::{Buffer, BufferUsages, UniformBuffer};

use super::shared::{SLOW_CYCLE_SECONDS, View};
use super::{AddWaterSystems, CameraState, Drawn, ExtractedWater, Prepare, WaterView};
use crate::gpu::{Gpu, zeroed_buffer};
use crate::{Tier, WaterStats};

#[derive(Component, Default)]
pub(super) struct ViewUniforms {
    pub view: UniformBuffer<View>,
    pub frame: Option<Buffer>,
}

pub(super) fn plugin(app: &mut App) {
    app.keep_with::<Drawn, ViewUniforms>().prepare_water(Prepare::Upload, send);
}

fn send(
    mut views: Query<(&WaterView, &mut ViewUniforms)>,
    water: If<Res<ExtractedWater>>,
    gpu: Gpu,
    stats: Res<WaterStats>,
) {
    for (view, mut uniforms) in &mut views {
        uniforms.view.set(uniform_of(view, &water));
        uniforms.view.write_buffer(&gpu.device, &gpu.queue);
        let (bytes, usage) = (view.frame.bytes(), BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let frame =
            uniforms.frame.get_or_insert_with(|| zeroed_buffer(&gpu.device, "limpid frame", bytes.len(), usage));
        gpu.queue.write_buffer(frame, 0, bytes);
        stats.add_memory("tables", frame.size() + uniforms.view.buffer().map_or(0, |it| it.size()));
    }
}

fn uniform_of(view: &WaterView, water: &ExtractedWater) -> View {
    let (CameraState { viewpoint, pose, .. }, last) = (&view.camera, view.last);
    View {
        clip_from_eye: viewpoint.clip_from_eye.as_mat4(),
        eye_from_clip: viewpoint.clip_from_eye.inverse().as_mat4(),
        steady_clip_from_eye: pose.clip_from_eye.as_mat4(),
        last_clip_from_eye: (last.clip_from_eye * DMat4::from_translation(pose.eye - last.eye)).as_mat4(),
        viewport: view.camera.viewport,
        eye: viewpoint.eye.as_vec3(),
        depth: view.setting.immersion.depth,
        eye_in_world: water.space.to_world(pose.eye).as_vec3(),
        units_per_metre: water.space.unit().recip(),
        forward: view.camera.forward,
        is_orthographic: viewpoint.is_orthographic.into(),
        anchor: viewpoint.anchor.as_vec2(),
        exposure: view.camera.exposure,
        pixel: viewpoint.pixel as f32,
        side: view.side() as u32,
        sees_both_sides: view.sees_both_sides().into(),
        has_open_sides: view.has_open_sides().into(),
        is_steady: (view.setting.quality.tier == Tier::Vr).into(),
        slow_cycle: (pose.seconds / SLOW_CYCLE_SECONDS).rem_euclid(1.0) as f32,
        frame_seconds: (pose.seconds - last.seconds) as f32,
    }
}
