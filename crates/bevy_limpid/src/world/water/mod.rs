//! The bodies of water and the ground: their description, their bakes, and queries on them.

mod answers;
mod assembly;
mod bake;
mod baker;
pub(crate) mod dry;
mod flow;
mod flows;
mod ground;
mod influence;
mod inland;
mod lake;
mod ocean;
mod query;
mod sea;
mod shore_patch;
mod snapshot;
mod state;
mod surf;
#[cfg(test)]
mod tests;
mod timeline;
mod waves_history;

use bevy::prelude::*;

pub use answers::{RayHit, SurfacePoint};
pub(crate) use dry::DryPlaces;
pub use dry::DryVolume;
pub use flow::{Flow, FlowState};
pub use ground::Ground;
pub use influence::WaterInfluence;
pub use lake::{Lake, LakeShape, River};
pub use ocean::Ocean;
pub use query::WaterQuery;
pub use sea::WaterComfort;
pub use shore_patch::ShorePatch;
pub use snapshot::WaterSnapshot;
pub(crate) use state::WaterState;
pub use waves_history::WavesHistory;

use crate::world::schedule::{WaterSystems, WeatherSystems};

pub(crate) fn plugin(app: &mut App) {
    let read = || {
        let sea = (ocean::read_ocean, timeline::update_history, sea::update_sea).chain().in_set(WeatherSystems);
        let places =
            (ground::read_ground, shore_patch::read_shores, inland::read_bodies, influence::read_influences).chain();
        (sea, places, baker::run_bakes, assembly::assemble).chain()
    };
    let flow = (flows::run_flows, assembly::assemble).chain();
    app.init_resource::<WaterState>()
        .init_resource::<ocean::KnownOcean>()
        .init_resource::<timeline::Timeline>()
        .init_resource::<sea::SharedSea>()
        .init_resource::<ground::Grounds>()
        .init_resource::<shore_patch::Shores>()
        .init_resource::<inland::InlandWaters>()
        .init_resource::<influence::Influences>()
        .init_resource::<baker::Baker>()
        .init_resource::<DryPlaces>()
        .init_resource::<flows::Flows>()
        .add_systems(PreUpdate, (read(), flow, flows::await_flows).chain().in_set(WaterSystems))
        .add_systems(PostUpdate, (read(), flows::await_flows).chain().in_set(WaterSystems));
}
