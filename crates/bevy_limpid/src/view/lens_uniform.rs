//! A camera as the water's shaders see it. `frame/bindings.wgsl` describes each field.

use bevy::math::{DAffine3, DMat4, DVec3};
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use bevy::render::view::ExtractedView;

use super::lens::{Lens, Moment, clip_from_eye};
use crate::Tier;
use crate::forward::{GpuLamp, MOST_LAMPS};
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::light::MOST_PROBES;

#[derive(ShaderType, Clone, Copy, Default)]
struct GpuProbe {
    box_from_eye: Mat4,
    falloff: Vec3,
    walls: Vec3,
    centre: Vec3,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct ViewUniform {
    clip_from_eye: Mat4,
    eye_from_clip: Mat4,
    steady_clip_from_eye: Mat4,
    last_clip_from_eye: Mat4,
    viewport: Vec4,
    eye: Vec3,
    eye_in_world: Vec3,
    units_per_metre: f32,
    anchor: Vec2,
    exposure: f32,
    forward: Vec3,
    is_orthographic: u32,
    pixel: f32,
    lens: u32,
    depth: f32,
    debug: u32,
    pub(super) features: u32,
    pub(super) layer_distance: f32,
    focus: Vec2,
    ceiling_centre: Vec2,
    mirror_from_eye: Mat4,
    eye_from_mirror: Mat4,
    pub(super) dry_count: u32,
    probe_count: u32,
    probes: [GpuProbe; MOST_PROBES],
    lamps: [GpuLamp; MOST_LAMPS],
    lamp_count: u32,
    pattern_cycle: f32,
    mesh_centre: Vec2,
    pub vantages: [Vec4; 2],
}

impl Lens {
    pub fn uniform(
        &self,
        last: Moment,
        exposure: f32,
        setting: &ExtractedCameraSetting,
        mirror: Option<&ExtractedView>,
        water: &ExtractedWater,
    ) -> ViewUniform {
        let Self { viewpoint, moment, .. } = self;
        let mirror_from_eye = mirror.map_or(DMat4::IDENTITY, |view| {
            clip_from_eye(view.clip_from_view, view, self.space.metres_per_unit)
                * DMat4::from_translation(self.eye - self.space.to_water(view.world_from_view.translation()))
        });
        let from_anchor = |point: DVec3| (point.xz() - viewpoint.anchor).as_vec2();
        let mut uniform = ViewUniform {
            clip_from_eye: viewpoint.clip_from_eye.as_mat4(),
            eye_from_clip: viewpoint.clip_from_eye.inverse().as_mat4(),
            steady_clip_from_eye: moment.clip_from_eye.as_mat4(),
            last_clip_from_eye: (last.clip_from_eye * DMat4::from_translation(moment.eye - last.eye)).as_mat4(),
            viewport: self.viewport,
            eye: viewpoint.eye.as_vec3(),
            eye_in_world: self.space.to_world(self.eye).as_vec3(),
            units_per_metre: self.space.unit().recip(),
            anchor: viewpoint.anchor.as_vec2(),
            exposure,
            forward: self.forward,
            is_orthographic: viewpoint.is_orthographic.into(),
            pixel: viewpoint.pixel as f32,
            lens: setting.immersion.side as u32,
            depth: setting.immersion.depth,
            debug: setting.quality.debug.map_or(0, |view| view as u32),
            focus: from_anchor(setting.focus),
            ceiling_centre: from_anchor(setting.ceiling_centre),
            mirror_from_eye: mirror_from_eye.as_mat4(),
            eye_from_mirror: mirror_from_eye.inverse().as_mat4(),
            probe_count: setting.probes.len() as u32,
            pattern_cycle: if setting.quality.tier == Tier::Vr { 0.0 } else { water.slow_cycle() },
            mesh_centre: viewpoint.mesh_centre.xz().as_vec2(),
            vantages: default(),
            ..default()
        };
        if setting.quality.tier.is_forward() {
            let lamps = water.lights.lamps_from(self.eye, self.space);
            uniform.lamps[..lamps.len()].copy_from_slice(&lamps);
            uniform.lamp_count = lamps.len() as u32;
        }
        for (row, probe) in uniform.probes.iter_mut().zip(&setting.probes) {
            let eye_from_box = DAffine3::from_translation(-self.eye)
                * self.space.water_from_world()
                * probe.transform.affine().as_daffine3();
            let (box_from_eye, centre) =
                (eye_from_box.inverse().as_affine3a().into(), eye_from_box.translation.as_vec3());
            *row = GpuProbe { box_from_eye, falloff: probe.falloff, walls: probe.walls, centre };
        }
        uniform
    }
}
