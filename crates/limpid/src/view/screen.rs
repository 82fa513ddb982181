//! The images that the camera draws to, and the system that runs the editor's UI.

use bevy::camera::RenderTarget;
use bevy::diagnostic::DiagnosticsStore;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy_egui::egui::{LayerId, Ui, UiBuilder};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, EguiTextureHandle, PrimaryEguiContext,
};
use bevy_limpid::prelude::{WaterClock, WaterQuality, WaterQuery, WaterStats, Weather};

use super::rig::Rig;
use super::spawning::Shown;
use crate::bench::passes::times_in;
use crate::editor::{Editor, Live};

/// How many complete frames a still is drawn for: enough for the frames in flight, and for TAA to settle.
const STILL_FRAMES: u32 = 6;

#[derive(Resource)]
pub(super) struct Screen {
    /// The camera's target, and the finished stills of the two sides of a comparison.
    images: [Handle<Image>; 3],
    /// The side being drawn.
    pub side: usize,
    whole_frames: u32,
    /// How many stills are left to draw, and what they show.
    owed: u32,
    subject: Option<([String; 2], Transform, UVec2, f64)>,
}

pub(super) fn plugin(app: &mut App) {
    let image = || Image::new_target_texture(64, 64, TextureFormat::Rgba8UnormSrgb, None);
    let images = [(); 3].map(|()| app.world_mut().add_asset(image()));
    app.insert_resource(Screen { images, side: 0, whole_frames: 0, owed: 0, subject: None })
        .add_plugins(EguiPlugin::default())
        .add_systems(Startup, spawn_overlay)
        .add_systems(EguiPrimaryContextPass, show);
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
}

fn spawn_overlay(mut commands: Commands) {
    commands.spawn((PrimaryEguiContext, Camera2d, Camera { order: 1, ..default() }, Msaa::Off));
}

/// A comparison's sides are drawn in turn, since a world has only one sea.
pub(super) fn aim(
    (mut screen, mut images, editor): (ResMut<Screen>, ResMut<Assets<Image>>, Res<Editor>),
    camera: Single<(&mut RenderTarget, &mut Projection, &Transform), With<Rig>>,
    (shown, water, stats, clock): (Res<Shown>, WaterQuery, Res<WaterStats>, Res<WaterClock>),
) {
    let ((mut target, mut projection, place), size) = (camera.into_inner(), editor.picture_size.max(UVec2::splat(16)));
    let subject =
        editor.is_comparing().then(|| ([0, 1].map(|it| editor.text_to_show(it)), *place, size, clock.seconds));
    if subject != screen.subject {
        // The still being drawn may be out of date, so both sides are drawn again after it.
        (screen.subject, screen.owed) = (subject, 3);
    }
    let is_whole = !shown.is_reading() && !water.is_surveying() && stats.latest().drawn;
    screen.whole_frames = if is_whole && editor.is_comparing() { screen.whole_frames + 1 } else { 0 };
    if screen.whole_frames > STILL_FRAMES && screen.owed > 0 {
        let side = screen.side;
        screen.images.swap(0, 1 + side);
        (screen.side, screen.whole_frames, screen.owed) = (1 - side, 0, screen.owed - 1);
    }

    let handle = &screen.images[0];
    let is_resized = images.get(handle).is_some_and(|image| image.size() != size);
    if is_resized && let Some(mut image) = images.get_mut(handle) {
        image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
    }
    if is_resized || target.as_image() != Some(handle) {
        *target = handle.clone().into();
        // Bevy measures the target again only if something else has changed too.
        projection.set_changed();
    }
}

fn show(
    mut contexts: EguiContexts,
    (mut editor, mut clock, screen): (ResMut<Editor>, ResMut<WaterClock>, Res<Screen>),
    camera: Single<(&Camera, &GlobalTransform, &Rig, &WaterQuality)>,
    (stats, diagnostics, weather, time): (Res<WaterStats>, Res<DiagnosticsStore>, Res<Weather>, Res<Time<Real>>),
) -> Result {
    let (camera, place, rig, quality) = *camera;
    let mut live = Live {
        are_stills_ready: screen.owed == 0,
        pictures: screen.images.each_ref().map(|image| contexts.add_image(EguiTextureHandle::Weak(image.id()))),
        clip_from_world: camera.clip_from_view().as_dmat4() * place.to_matrix().as_dmat4().inverse(),
        eye: place.translation().into(),
        focus: rig.focus(),
        clock: *clock,
        weather: *weather,
        quality: quality.clone(),
        stats: stats.latest(),
        pass_ms: times_in(&diagnostics).collect(),
        frame_ms: 1e3 * time.delta_secs(),
    };
    let context = contexts.ctx_mut()?;
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    editor.show(&mut Ui::new(context.clone(), "editor".into(), whole), &mut live);
    clock.set_if_neq(live.clock);
    Ok(())
}
