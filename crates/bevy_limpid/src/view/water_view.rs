//! What every feature knows of a view, and whether the view is drawn.

use bevy::camera::MainPassResolutionOverride;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::ExtractedView;
use bevy::render::{RenderApp, RenderStartup};

use super::camera_state::Pose;
use super::standby::Standby;
use super::{
    AddWaterSystems, CameraSetting, CameraState, ExtractedWater, LookKinds, Looks, Path, Prepare, WaterVariant,
};
use crate::WarmUp;
use crate::gpu::{FrameBlocks, FrameLayout, Spec, Variant};
use crate::world::{ReferenceBody, Side};

/// On each active camera that shares a layer with some water. It is made afresh in every frame.
#[derive(Component)]
pub(crate) struct WaterView {
    pub setting: CameraSetting,
    pub camera: CameraState,
    /// The camera in the last frame.
    pub last: Pose,
    /// In pixels: the viewport, and the whole of what the camera draws to.
    pub viewport_size: UVec2,
    pub target_size: UVec2,
    pub path: &'static Path,
    pub variant: Variant,
    pub water_variant: WaterVariant,
    /// The looks that it has pipelines for.
    pub looks: Looks,
    pub found: Findings,
    pub frame: FrameBlocks,
}

/// What features have found in a view, for others to act on.
#[derive(Default)]
pub(crate) struct Findings {
    /// Whether any body is visible on its layers, on screen or off.
    pub has_bodies: bool,
    /// Whether it has anything to draw.
    pub has_work: bool,
    /// Bodies within this distance, m, need a row even if they are off screen.
    pub needs_bodies_within: f64,
    /// Whether caustics are needed even if nothing wet is on screen.
    pub needs_caustics: bool,
    /// The looks of the bodies on screen.
    pub looks: LookKinds,
    /// Whether something transparent stands at the side of the reference body, as a tank's pane does.
    pub has_glass_side: bool,
    /// Whether it can look into the water from a dry box, as from a shaft with a window.
    pub has_shaft: bool,
    /// Whether it has any of the rarer features, which the plain shader leaves out.
    pub has_rare_features: bool,
}

/// On each [`WaterView`] that has anything to draw. Features keep their GPU resources only while it is there.
#[derive(Component)]
pub(crate) struct Drawn(&'static Path);

impl WaterView {
    pub fn side(&self) -> Side {
        self.setting.immersion.side
    }

    pub fn reference(&self) -> ReferenceBody {
        self.setting.immersion.reference
    }

    /// Whether a body is visible on its layers, and it has the pipelines to draw that.
    pub fn shows(&self, body: usize, water: &ExtractedWater) -> bool {
        water.shown(body).is_some_and(|it| it.layers.intersects(&self.setting.layers))
            && (body == limpid_core::Body::OCEAN || self.water_variant == WaterVariant::General)
    }

    pub fn has_dry_places(&self) -> bool {
        self.variant.optional.is_set
    }

    /// Whether a camera in the air may see into the water without looking through its surface.
    pub fn sees_in_sideways(&self) -> bool {
        self.side() == Side::Air && (self.found.has_shaft || self.found.has_glass_side)
    }

    /// Whether it may see both the top and the underside of the surface.
    pub fn sees_both_sides(&self) -> bool {
        self.side() == Side::Waterline
            || self.sees_in_sideways()
            || (self.side() == Side::Water && self.has_dry_places())
    }

    /// Whether lines of sight can pass through the sides of the reference body.
    pub fn has_open_sides(&self) -> bool {
        self.reference().body != limpid_core::Body::OCEAN && (self.side() != Side::Air || self.found.has_glass_side)
    }

    /// A render target that can be attached together with the view's own.
    pub fn target_spec(&self, label: &'static str, format: TextureFormat) -> Spec {
        Spec::drawn(label, self.target_size, format)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Views, update_views).prepare_water(Prepare::Attach, attach_states);
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, forget_views);
}

fn update_views(
    mut commands: Commands,
    (water, layout, warm_up): (Option<Res<ExtractedWater>>, Res<FrameLayout>, Option<Res<WarmUp>>),
    mut cameras: Query<(Entity, &CameraSetting, Option<&mut WaterView>, Option<&Drawn>)>,
    active: Query<(
        &ExtractedView,
        &ExtractedCamera,
        &Standby,
        Option<&TemporalJitter>,
        Option<&MainPassResolutionOverride>,
    )>,
) {
    for (entity, setting, held, drawn) in &mut cameras {
        let view = water.as_deref().and_then(|water| {
            let (view, camera, standby, jitter, resolution) = active.get(entity).ok()?;
            let state = CameraState::new(view, camera.exposure, jitter, resolution, setting, water)?;
            Some(WaterView {
                setting: setting.clone(),
                last: held.as_ref().map_or(state.pose, |held| held.camera.pose),
                camera: state,
                viewport_size: view.viewport.zw(),
                target_size: camera.physical_target_size?,
                path: standby.path,
                variant: standby.variant,
                water_variant: standby.water_variant,
                looks: standby.looks.clone(),
                found: Findings { has_work: warm_up.is_some() || setting.immersion.side != Side::Air, ..default() },
                frame: FrameBlocks::new(&layout),
            })
        });
        match (view, held) {
            (Some(view), Some(mut held)) => *held = view,
            (Some(view), None) => _ = commands.entity(entity).insert(view),
            (None, Some(_)) => _ = detach(&mut commands.entity(entity), drawn).remove_with_requires::<WaterView>(),
            (None, None) => {}
        }
    }
}

fn attach_states(mut commands: Commands, views: Query<(Entity, &WaterView, Option<&Drawn>)>) {
    for (entity, view, drawn) in &views {
        let wanted = (view.found.has_bodies && view.found.has_work).then_some(view.path);
        if wanted != drawn.map(|it| it.0) {
            let mut entity = commands.entity(entity);
            detach(&mut entity, drawn);
            if let Some(path) = wanted {
                path.steps().for_each(|step| (step.keep_state)(&mut entity, true));
                entity.insert(Drawn(path));
            }
        }
    }
}

fn detach<'a, 'b>(entity: &'a mut EntityCommands<'b>, drawn: Option<&Drawn>) -> &'a mut EntityCommands<'b> {
    drawn.iter().flat_map(|it| it.0.steps()).for_each(|step| (step.keep_state)(entity, false));
    entity.remove_with_requires::<Drawn>()
}

/// Runs for each device that Bevy opens: the first, and any that replaces a lost one. All that is dropped here follows
/// from the clock and the game's components, so the next frame makes it again.
fn forget_views(mut commands: Commands, views: Query<(Entity, Option<&Drawn>), With<Standby>>) {
    for (entity, drawn) in &views {
        detach(&mut commands.entity(entity), drawn).remove_with_requires::<(WaterView, Standby)>();
    }
}
