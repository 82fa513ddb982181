//! Makes the sky's map for the mobile path, and on request draws the scene over it as a reflection probe. It is redrawn
//! only when it is out of date.

use std::sync::{Mutex, PoisonError};

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::setting::SkyCube;
use super::shared::{BARE_SKY, SKY_CUBE, SKY_MAPS, SKY_OBJECTS, SKY_TEXELS, SkyLight, SkySource};
use super::{LEVELS, SkyMaps, SkySetting};
use crate::WaterStats;
use crate::fields::patterns::shared::PATTERNS;
use crate::fields::weather::Air;
use crate::gpu::shared::SOURCE;
use crate::gpu::{BoundPipeline, Drawing, Gpu, Pass, PlainTexture, Spec, color_attachment};
use crate::shading::lights::Lights;
use crate::shading::mirror::shared::{MIRROR_COLOR, MIRROR_DEPTH};
use crate::shading::mirror::{MirrorSetting, ProbeFaces};
use crate::view::shared::UNIFORMS;
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext};

pub(crate) const DRAWN: Step = Step::new("limpid_probe", &[&DRAW_SKY, &DRAW_FACE, &BLUR, &SUM_LIGHT], refresh)
    .with_state::<SkyProbe>()
    .needed(Need::Always);

const SHADER: &str = "shading/sky/drawn";
const HALF: Drawing = Drawing::own(&[TextureFormat::Rgba16Float]);
const WORDS: Drawing = Drawing::own(&[TextureFormat::Rgba32Uint]);
const DRAW_SKY: Pass =
    Pass::draw(SHADER, "draw_sky", &[UNIFORMS, &[SOURCE, SKY_CUBE, PATTERNS]], HALF).with_atmosphere();
const DRAW_FACE: Pass =
    Pass::draw(SHADER, "draw_face", &[UNIFORMS, &[MIRROR_COLOR, MIRROR_DEPTH]], HALF).with_atmosphere();
const BLUR: Pass = Pass::draw(SHADER, "blur", &[UNIFORMS, &[BARE_SKY, SKY_OBJECTS]], HALF).with_atmosphere();
const SUM_LIGHT: Pass = Pass::draw(SHADER, "sum_light", &[UNIFORMS, &[SOURCE, SKY_MAPS]], WORDS).with_atmosphere();

/// It is drawn again once the eye has moved this far, m; the wind has turned by this angle, rad; or the cloud has
/// drifted this far, m.
const MOVE: f64 = 1.0;
const TURN: f32 = std::f32::consts::FRAC_PI_6;
const DRIFT: f64 = 20.0;
/// Or once any light has changed by this share.
const LIGHT_CHANGE: f32 = 0.004;
/// After a longer move, m, the old probe is of some other place.
const JUMP: f64 = 20.0;

/// Everything that the probe depends on.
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
    /// The faces that must still be drawn before it can be shown.
    faces_missing: u32,
    /// Whether a pipeline was compiling when it was drawn, so that something may have been left out.
    was_early: bool,
}

#[derive(Component, Default)]
struct SkyProbe {
    /// See [`BARE_SKY`] and [`SKY_OBJECTS`]; and the words of a [`SkyLight`].
    textures: Option<[PlainTexture; 3]>,
    progress: Mutex<Progress>,
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Shading, prepare);
}

fn prepare(mut views: Query<(&mut SkyMaps, &mut SkyProbe)>, Gpu { device, .. }: Gpu, stats: Res<WaterStats>) {
    for (mut sky, mut probe) in &mut views {
        // It has two layers, since OpenGL would take an array of one for a plain texture.
        stats.add_memory("sky", sky.keep(&device, 2, TextureUsages::RENDER_ATTACHMENT, BufferUsages::COPY_DST));
        let textures = probe.textures.get_or_insert_with(|| {
            let map = Spec::drawn("limpid probe", UVec2::splat(SKY_TEXELS), TextureFormat::Rgba16Float);
            let light = Spec::drawn(
                "limpid light",
                uvec2(SkyLight::SHADER_SIZE.get() as u32 / 16, 1),
                TextureFormat::Rgba32Uint,
            );
            [map, map, Spec { usage: light.usage | TextureUsages::COPY_SRC, ..light }]
                .map(|it| PlainTexture::new(&device, it))
        });
        stats.add_memory("sky", textures.iter().map(PlainTexture::bytes).sum());
    }
}

fn refresh(view: &ViewContext, context: &mut RenderContext) {
    let (Some(probe), Some(setting), Some(mirror)) =
        (view.get::<SkyProbe>(), view.get::<SkySetting>(), view.get::<MirrorSetting>())
    else {
        return;
    };
    let (air, cube) =
        (view.world.resource::<Air>(), setting.cube.and_then(|cube| Some((cube, cube.loaded(view.world)?))));
    let scalars = [vec3(view.camera.exposure, 0.0, 0.0), setting.backdrop, Vec3::splat(air.conditions.cloud_cover())];
    let subject = Subject {
        eye: view.state.camera.pose.eye,
        wind: air.conditions.wind_velocity(),
        drift: if air.has_clouds() { air.breeze.drift(view.water.seconds) } else { DVec2::ZERO },
        lights: [&view.world.resource::<Lights>().daylight[..], &scalars].concat(),
        cube: cube.map(|(cube, image)| (cube, image.texture_view.id())),
        parts: [view.variant.has_atmosphere, mirror.probe_faces.is_some()],
    };
    let mut progress = probe.progress.lock().unwrap_or_else(PoisonError::into_inner);
    let is_stale = progress.was_early || progress.subject.as_ref().is_none_or(|held| !held.is_like(&subject));
    let has_face = mirror.probe_faces.is_some() && mirror.camera.is_some();
    if progress.faces_missing > 0 {
        view.note_unfinished();
    }
    let source = SkySource::new(view, setting, cube.map(|(cube, _)| cube), false);
    if !(is_stale || has_face) || draw(view, context, is_stale, has_face, source).is_none() {
        return;
    }

    progress.faces_missing = progress.faces_missing.saturating_sub(has_face.into());
    if is_stale {
        if let Some(faces) = &mirror.probe_faces {
            faces.want_all();
            let has_jumped = progress
                .subject
                .as_ref()
                .is_none_or(|held| held.parts != subject.parts || held.eye.distance(subject.eye) > JUMP);
            if has_jumped || progress.was_early {
                progress.faces_missing = ProbeFaces::COUNT;
                view.note_unfinished();
            }
        } else {
            progress.faces_missing = 0;
        }
        progress.subject = Some(subject);
    }
    progress.was_early = view.cache().waiting_pipelines().next().is_some();
}

/// Draws the sky if it `is_stale`, and the mirror camera's face if there is one. `None` while a pipeline compiles.
fn draw(
    view: &ViewContext,
    context: &mut RenderContext,
    is_stale: bool,
    has_face: bool,
    source: SkySource,
) -> Option<()> {
    let (own, [bare, objects, words]) = (view.get::<SkyMaps>()?, view.get::<SkyProbe>()?.textures.as_ref()?);
    let (maps, light, source) = (own.maps.as_ref()?, own.light.as_ref()?, view.uniform(&source));
    let shows_scene = view.get::<MirrorSetting>()?.probe_faces.is_some();
    let bound = [
        (SOURCE, source.as_entire_binding()),
        (BARE_SKY, bare.view.into_binding()),
        (SKY_OBJECTS, objects.view.into_binding()),
    ];
    let [sky, face, blur, sum] = [&DRAW_SKY, &DRAW_FACE, &BLUR, &SUM_LIGHT].map(|pass| view.bind(pass, &bound));
    let (sky, face, blur, sum) = (sky?, face?, blur?, sum?);
    view.timed(context, |context| {
        let mut cover = |pipeline: &BoundPipeline, target: &TextureView, is_cleared: bool, instances| {
            let mut pass = view.begin_whole(context, &[Some(color_attachment(target, is_cleared))], None);
            view.draw(&mut pass, pipeline, 0..1, instances);
        };
        if is_stale {
            cover(&sky, &bare.view, true, 0..1);
        }
        if has_face || !shows_scene {
            cover(&face, &objects.view, !has_face, 0..has_face.into());
        }
        (0..LEVELS).for_each(|level| cover(&blur, &maps.target(0, level), true, level..level + 1));
        cover(&sum, &words.view, true, 0..1);
        let to = TexelCopyBufferInfo { buffer: light, layout: default() };
        context.command_encoder().copy_texture_to_buffer(words.texture.as_image_copy(), to, words.texture.size());
    });
    Some(())
}
