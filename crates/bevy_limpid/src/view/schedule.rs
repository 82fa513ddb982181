//! The two schedules that features add their systems to. Each runs whole from one of Bevy's, where it is timed.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::WaterStats;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ExtractWater;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PrepareWater;

/// Extracts the water and each camera's setting, which features' own extraction may then read.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ExtractFirst;

/// The stages of getting views ready to draw, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Prepare {
    /// Brings each [`WaterView`](super::WaterView) up to date.
    Views,
    /// Features say what they find in view.
    Find,
    /// The mesh is chosen, and with it the bodies in view.
    Mesh,
    /// Views with anything to draw are marked [`Drawn`](super::Drawn), and given their steps' state.
    Attach,
    /// What all views share.
    Shared,
    /// These three are for the layers of the same names, which write their uniforms and ask for textures.
    Fields,
    Shading,
    Effects,
    /// Textures that several features may ask for are made.
    Allocate,
    /// The uniforms are sent.
    Upload,
}

pub(crate) trait AddWaterSystems {
    /// Adds systems that read the main world.
    fn extract_water<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
    /// Adds systems that get views ready.
    fn prepare_water<M>(&mut self, stage: Prepare, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
    /// Gives each view that has an `Owner` a default `State`, for as long as it has.
    fn keep_with<Owner: Component, State: Component + Default>(&mut self) -> &mut Self;
}

impl AddWaterSystems for App {
    fn extract_water<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.sub_app_mut(RenderApp).add_systems(ExtractWater, systems.after(ExtractFirst));
        self
    }

    fn prepare_water<M>(&mut self, stage: Prepare, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.sub_app_mut(RenderApp).add_systems(PrepareWater, systems.in_set(stage));
        self
    }

    fn keep_with<Owner: Component, State: Component + Default>(&mut self) -> &mut Self {
        self.sub_app_mut(RenderApp).world_mut().register_required_components::<Owner, State>();
        self
    }
}

pub(super) fn plugin(app: &mut App) {
    use Prepare::*;
    let render_app = app.sub_app_mut(RenderApp);
    for label in [ExtractWater.intern(), PrepareWater.intern()] {
        // The systems are many and short, and most of them write to the views.
        render_app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    render_app
        .configure_sets(
            PrepareWater,
            (Views, Find, Mesh, Attach, Shared, Fields, Shading, Effects, Allocate, Upload).chain(),
        )
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareResources));
}

fn extract(world: &mut World) {
    let stats = world.resource::<WaterStats>().clone();
    let _timer = stats.time();
    world.run_schedule(ExtractWater);
}

fn prepare(world: &mut World) {
    let stats = world.resource::<WaterStats>().clone();
    let _timer = stats.time_aside();
    world.run_schedule(PrepareWater);
}
