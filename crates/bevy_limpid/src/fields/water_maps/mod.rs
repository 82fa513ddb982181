//! The baked maps of all bodies, and the influences' painted maps, as the packed words that queries read.

pub(crate) mod shared;
mod store;

use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, RenderApp};

pub(crate) use store::MapStore;

use crate::WaterStats;
use crate::gpu::{Gpu, ShareExt};
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, WaterView};

/// A store for views without compute, and one for views with it.
#[derive(Resource, Default)]
pub(crate) struct WaterMaps([Option<MapStore>; 2]);

impl WaterMaps {
    pub fn of(&self, view: &WaterView) -> Option<&MapStore> {
        self.0[usize::from(view.variant.has_compute)].as_ref()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Shared, update);
    app.sub_app_mut(RenderApp).init_gpu_resource::<WaterMaps>();
}

fn update(
    water: Option<Res<ExtractedWater>>,
    mut maps: ResMut<WaterMaps>,
    views: Query<&WaterView>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    let Some(water) = water else {
        *maps = default();
        return;
    };
    for (store, has_compute) in maps.0.iter_mut().zip([false, true]) {
        if views.iter().any(|view| view.variant.has_compute == has_compute) {
            let store = store.get_or_insert_with(|| MapStore::new(&gpu.device, has_compute, 0));
            store.update(water.waters(), &gpu.device, &gpu.queue);
        } else if !views.is_empty() {
            *store = None;
        }
        stats.add_memory("water_maps", store.as_ref().map_or(0, |it| it.words.bytes()));
    }
}
