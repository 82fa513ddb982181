//! Places the mirror camera, for planar reflections or for the faces of a reflection probe.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, Exposure, Hdr, RenderTarget};
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::diagnostic::FrameCount;
use bevy::light::{Atmosphere, ShadowFilteringMethod};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat, TextureUsages};

use super::ProbeFaces;
use crate::world::{Immersion, MirroredBy, ReferenceBody, Side, WaterState};
use crate::{Mirror, Reflections, Tier, WaterClock, WaterQuality, WaterSpace};

/// A probe's faces are this many pixels wide. With this field of view and this tilt, rad, four cover the upper sky.
const FACE_SIZE: u32 = 192;
const FACE_FOV: f32 = 1.96;
const FACE_TILT: f32 = 0.61;

pub(super) fn mirror_size(viewport: UVec2, resolution: f32) -> UVec2 {
    (viewport.as_vec2() * resolution.clamp(0.05, 2.0)).as_uvec2().clamp(UVec2::ONE, UVec2::splat(8192))
}

/// It runs before transforms are propagated, so that the mirror is never a frame behind.
pub(super) fn place_mirrors(
    mut commands: Commands,
    cameras: Query<(
        Entity,
        &Camera,
        &Projection,
        Option<&WaterQuality>,
        Option<&MirroredBy>,
        Option<&Immersion>,
        Option<&RenderLayers>,
        Option<&ProbeFaces>,
    )>,
    lighting: Query<(
        Option<&Exposure>,
        Option<&EnvironmentMapLight>,
        Option<&AmbientLight>,
        Option<&DistanceFog>,
        Option<&ShadowFilteringMethod>,
        Has<DeferredPrepass>,
        Option<&AtmosphereSettings>,
    )>,
    targets: Query<&RenderTarget, With<Mirror>>,
    state: Res<WaterState>,
    transforms: TransformHelper,
    (clock, space): (Res<WaterClock>, Res<WaterSpace>),
    mut images: ResMut<Assets<Image>>,
    planets: Query<(), With<Atmosphere>>,
    (mut frames_with_air, frames): (Local<u32>, Res<FrameCount>),
) {
    // Bevy fills its atmosphere's buffer only while exactly one camera has an atmosphere, so the mirror must get its
    // own later.
    let has_air = !planets.is_empty() && lighting.iter().any(|(.., atmosphere)| atmosphere.is_some());
    let space = space.checked();
    *frames_with_air = if has_air { frames_with_air.saturating_add(1) } else { 0 };
    for (entity, camera, projection, quality, mirror, immersion, own_layers, faces) in &cameras {
        let wish = quality.and_then(|quality| match (&quality.reflections, projection) {
            (Reflections::Planar { resolution, layers }, Projection::Perspective(_) | Projection::Custom(_)) => {
                Some((Some(mirror_size(camera.physical_viewport_size()?, *resolution)), layers.as_ref()))
            }
            (Reflections::Probe, _) if quality.tier != Tier::Desktop => Some((None, None)),
            _ => None,
        });
        let pose = wish.and_then(|_| transforms.compute_global_transform(entity).ok());
        let reference = pose.and_then(|pose| {
            Some((pose, ReferenceBody::of(space.to_water(pose.translation()), &*state.at(clock.now())?)?))
        });
        let Some(((planar_size, layers), (pose, ReferenceBody { level, reach, .. }))) = wish.zip(reference) else {
            if let Some(mirror) = mirror {
                commands.entity(mirror.camera()).try_despawn();
            }
            continue;
        };
        let Ok((exposure, environment, ambient, fog, shadows, is_deferred, atmosphere)) = lighting.get(entity) else {
            continue;
        };
        let atmosphere = atmosphere.filter(|_| *frames_with_air > 2);
        // Bevy panics if a camera loses its atmosphere, so such a mirror is replaced by a new one.
        let had_air = |mirror: &&MirroredBy| lighting.get(mirror.camera()).is_ok_and(|(.., held)| held.is_some());
        let stale = mirror.filter(|mirror| atmosphere.is_none() && had_air(mirror));
        if let Some(stale) = stale {
            commands.entity(stale.camera()).try_despawn();
        }
        let mirror = mirror.filter(|_| stale.is_none());

        let (level, reach) = ((level - space.origin.y as f32) / space.unit(), reach / space.unit());
        let size = planar_size.unwrap_or(UVec2::splat(FACE_SIZE));
        let image = mirror.and_then(|mirror| targets.get(mirror.camera()).ok()?.as_image()).cloned();
        let image = image
            .unwrap_or_else(|| images.add(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8Unorm, None)));
        if let Some(mut image) = images.get_mut(&image).filter(|image| image.size() != size) {
            image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
        }

        let lens = lens_round(projection);
        // A true mirror image would reverse the triangles' winding, so this one is flipped left to right as well. The
        // water reads it by projecting points, so the flip does not show.
        let flip = vec3(1.0, -1.0, 1.0);
        let eye = pose.translation() * flip + Vec3::Y * 2.0 * level;
        let place = Transform::from_translation(eye).looking_to(*pose.forward() * flip, *pose.up() * flip);
        // Clipping at the troughs leaves no gap between an object and its reflection.
        let clearance = (level - 0.7 * reach - eye.y).max(lens.near);
        let near_clip_plane = (place.rotation.inverse() * Vec3::Y).extend(-clearance);

        let is_dry = camera.is_active && immersion.is_none_or(|it| it.side != Side::Water);
        let (place, lens, is_active) = match planar_size {
            Some(_) => (place, PerspectiveProjection { near_clip_plane, ..lens }, is_dry && eye.y < level),
            None => {
                let bearing = std::f32::consts::TAU * (frames.0 % ProbeFaces::COUNT) as f32 / ProbeFaces::COUNT as f32;
                let place = Transform::from_translation(eye.with_y(level + reach)).with_rotation(Quat::from_euler(
                    EulerRot::YXZ,
                    bearing,
                    FACE_TILT,
                    0.0,
                ));
                if faces.is_none() {
                    commands.entity(entity).try_insert(ProbeFaces::default());
                }
                (
                    place,
                    PerspectiveProjection { fov: FACE_FOV, ..lens },
                    camera.is_active && faces.is_some_and(ProbeFaces::take_one),
                )
            }
        };

        let mut mirror = match mirror {
            Some(mirror) => commands.entity(mirror.camera()),
            None => commands.spawn((
                Mirror(entity),
                Camera3d {
                    depth_texture_usages: (TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING).into(),
                    ..default()
                },
                // Bevy runs a camera with no output only if it does not clear. The depth buffer says which pixels it
                // drew.
                Camera {
                    order: isize::MIN,
                    output_mode: CameraOutputMode::Skip,
                    clear_color: ClearColorConfig::None,
                    ..default()
                },
                RenderTarget::from(image),
                (Hdr, Msaa::Off, Tonemapping::None),
            )),
        };
        mirror.entry::<Camera>().and_modify(move |mut camera| camera.is_active = is_active);
        mirror.try_insert((place, Projection::from(lens), layers.or(own_layers).cloned().unwrap_or_default()));

        copy(&mut mirror, exposure.copied());
        copy(&mut mirror, environment.cloned());
        copy(&mut mirror, ambient.cloned());
        copy(&mut mirror, fog.cloned());
        copy(&mut mirror, shadows.copied());
        // Deferred materials are drawn only by a camera with these.
        copy(&mut mirror, is_deferred.then_some(DeferredPrepass));
        copy(&mut mirror, is_deferred.then_some(DepthPrepass));
        // The atmosphere colours the sunlight on things, but its sky is not used.
        copy(
            &mut mirror,
            atmosphere.map(|it| AtmosphereSettings { sky_view_lut_size: UVec2::splat(16), ..it.clone() }),
        );
    }
}

/// A symmetric projection that sees at least as much as this one, which in a headset is off centre.
fn lens_round(projection: &Projection) -> PerspectiveProjection {
    match projection {
        Projection::Perspective(lens) => lens.clone(),
        _ => {
            let clip = projection.get_clip_from_view();
            let widest = ((1.0 + clip.z_axis.xy().abs()) / vec2(clip.x_axis.x, clip.y_axis.y).abs()).max_element();
            PerspectiveProjection { fov: 2.2 * widest.atan().clamp(0.1, 1.3), far: projection.far(), ..default() }
        }
    }
}

fn copy<C: Component>(mirror: &mut EntityCommands, component: Option<C>) {
    match component {
        Some(component) => mirror.try_insert(component),
        None => mirror.try_remove::<C>(),
    };
}
