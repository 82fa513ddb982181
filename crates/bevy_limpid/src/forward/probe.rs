//! The one probe that these tiers reflect: the sky, and on request the scene. It is drawn only when it is out of date.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::texture::GpuImage;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Pass};
use crate::gpu::resources::{Plane, color_attachment};
use crate::gpu::slots::Slot::*;
use crate::light::{LIGHT_BYTES, MAP_LEVELS, MAP_SIZE, SceneGroup, SkyCube, SkySource};
use crate::view::Feature;

const HALF: Drawing = Drawing::own(TextureFormat::Rgba16Float);
pub(super) const DRAW_SKY: Pass =
    Pass::draw("forward/sky", "draw_sky", SceneGroup::Atmosphere, &[Source, SkyCube, Patterns], HALF);
pub(super) const DRAW_FACE: Pass =
    Pass::draw("forward/sky", "draw_face", SceneGroup::Atmosphere, &[MirrorColor, MirrorDepth], HALF);
pub(super) const BLUR: Pass = Pass::draw("forward/sky", "blur", SceneGroup::Atmosphere, &[Layer, Filter], HALF);
pub(super) const SUM_LIGHT: Pass = Pass::draw(
    "forward/sky",
    "sum_light",
    SceneGroup::Atmosphere,
    &[Source, SkyMaps],
    Drawing::own(TextureFormat::Rgba32Uint),
);

/// It is drawn again once the eye has moved this far, m; the wind has turned by this angle, rad; or the cloud has
/// drifted this far, m.
const MOVE: f64 = 1.0;
const TURN: f32 = std::f32::consts::FRAC_PI_6;
const DRIFT: f64 = 20.0;
/// Or once any light has changed by this share.
const LIGHT_CHANGE: f32 = 0.004;
/// After a longer move, m, the old probe is of some other place.
const JUMP: f64 = 20.0;

/// The faces of the scene that a camera's probe still wants. Its mirror camera draws one in each frame.
#[derive(Component, Clone, Default)]
pub(crate) struct ProbeFaces(Arc<AtomicU32>);

impl ProbeFaces {
    pub const COUNT: u32 = 4;

    pub fn take_one(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_ok()
    }
}

/// All that the probe follows from.
struct Subject {
    eye: DVec3,
    wind: Vec2,
    drift: DVec2,
    lights: Vec<Vec3>,
    cube: Option<(SkyCube, TextureViewId)>,
    /// Whether it has an atmosphere, and whether it shows the scene.
    parts: [bool; 2],
}

impl Subject {
    fn is_like(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Vec3, &Vec3)| a.abs_diff_eq(*b, LIGHT_CHANGE * a.length());
        let has_turned = self.wind.dot(other.wind) < TURN.cos() * self.wind.length() * other.wind.length();
        (self.cube, self.parts, self.lights.len()) == (other.cube, other.parts, other.lights.len())
            && self.lights.iter().zip(&other.lights).all(is_alike)
            && self.eye.distance(other.eye) < MOVE
            && self.drift.distance(other.drift) < DRIFT
            && !has_turned
    }
}

#[derive(Default)]
struct Progress {
    subject: Option<Subject>,
    /// The faces that are yet to come before it is fit to be seen.
    faces_missing: u32,
    /// Whether a pipeline was compiling when it was drawn, so that something may have been left out.
    was_early: bool,
}

pub(crate) struct Probe {
    /// The upper sky, and what hides it, premultiplied. Both are laid out as in `light/sky.wgsl`.
    sky: Plane,
    things: Plane,
    /// The words of a `SkyLight`.
    light: Plane,
    progress: Mutex<Progress>,
}

impl Probe {
    pub fn new(device: &RenderDevice) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let map =
            || Plane::new(device, "limpid probe", uvec3(MAP_SIZE, MAP_SIZE, 1), TextureFormat::Rgba16Float, usage, 1);
        let light = Plane::new(
            device,
            "limpid light",
            uvec3(LIGHT_BYTES as u32 / 16, 1, 1),
            TextureFormat::Rgba32Uint,
            usage,
            1,
        );
        Self { sky: map(), things: map(), light, progress: default() }
    }

    pub fn bytes(&self) -> u64 {
        self.sky.bytes() + self.things.bytes() + self.light.bytes()
    }

    pub(super) fn refresh(&self, painter: &Painter, context: &mut RenderContext) {
        let (water, setting, images) =
            (painter.water, painter.setting, painter.world.resource::<RenderAssets<GpuImage>>());
        let cube = setting.cube.and_then(|cube| Some((cube, cube.loaded(images)?)));
        let scalars = [
            vec3(painter.camera.exposure, 0.0, 0.0),
            setting.backdrop,
            Vec3::splat(water.air.conditions.cloud_cover()),
        ];
        let subject = Subject {
            eye: painter.view.eye,
            wind: water.air.conditions.wind_velocity(),
            drift: if water.air.has_clouds() { water.air.breeze.drift(water.seconds) } else { DVec2::ZERO },
            lights: [&water.lights.daylight[..], &scalars].concat(),
            cube: cube.map(|(cube, image)| (cube, image.texture_view.id())),
            parts: [painter.view.variant.has_atmosphere, setting.probe_faces.is_some()],
        };
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let is_stale = progress.was_early || progress.subject.as_ref().is_none_or(|held| !held.is_like(&subject));
        let has_face = setting.probe_faces.is_some() && setting.mirror.is_some() && !painter.view.has(Feature::Mirror);
        painter.is_whole.set(painter.is_whole.get() && progress.faces_missing == 0);
        if !is_stale && !has_face {
            return;
        }

        let source = painter.uniform(&SkySource::new(painter, cube.map(|(cube, _)| cube), false));
        let bound = [
            (Source, source.as_entire_binding()),
            (Layer, self.sky.view.into_binding()),
            (Filter, self.things.view.into_binding()),
        ];
        let brushes = [&DRAW_SKY, &DRAW_FACE, &BLUR, &SUM_LIGHT].map(|pass| painter.brush_with(pass, &bound));
        let [Some(sky), Some(face), Some(blur), Some(sum)] = &brushes else { return };
        painter.timed(context, "limpid_probe", |context| {
            if is_stale {
                painter.cover(context, sky, color_attachment(&self.sky.view, true), 0..1);
            }
            if has_face || setting.probe_faces.is_none() {
                painter.cover(context, face, color_attachment(&self.things.view, !has_face), 0..has_face.into());
            }
            for level in 0..MAP_LEVELS {
                painter.cover(
                    context,
                    blur,
                    color_attachment(&painter.view.sky.maps.target(0, level), true),
                    level..level + 1,
                );
            }
            painter.cover(context, sum, color_attachment(&self.light.view, true), 0..1);
            let to = TexelCopyBufferInfo { buffer: &painter.view.sky.light, layout: default() };
            context.command_encoder().copy_texture_to_buffer(
                self.light.texture.as_image_copy(),
                to,
                self.light.texture.size(),
            );
        });

        progress.faces_missing = progress.faces_missing.saturating_sub(has_face.into());
        if is_stale {
            if let Some(faces) = &setting.probe_faces {
                faces.0.store(ProbeFaces::COUNT, Ordering::Relaxed);
                let has_jumped = progress
                    .subject
                    .as_ref()
                    .is_none_or(|held| held.parts != subject.parts || held.eye.distance(subject.eye) > JUMP);
                if has_jumped || progress.was_early {
                    progress.faces_missing = ProbeFaces::COUNT;
                    painter.is_whole.set(false);
                }
            } else {
                progress.faces_missing = 0;
            }
            progress.subject = Some(subject);
        }
        progress.was_early = painter.world.resource::<PipelineCache>().waiting_pipelines().next().is_some();
    }
}
