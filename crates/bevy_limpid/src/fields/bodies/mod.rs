//! Each view's table of the bodies of water, and the local water: what one body is like at one point.

mod influences;
mod look;
mod row;
pub(crate) mod shared;
mod table;

use bevy::prelude::*;
use bevy::render::render_resource::BindingResource;
use limpid_core::shared::{FLOW_SECONDS, WAVELET_CASCADE};

pub(crate) use table::BodyTable;

use self::influences::SeenInfluences;
use self::row::Sources;
use self::shared::Bodies;
use super::lists::ViewLists;
use super::lists::shared::INFLUENCE_LIST;
use super::patterns::Patterns;
use super::water_maps::WaterMaps;
use super::weather::Air;
use crate::WaterStats;
use crate::gpu::{Gpu, Rows, ShareExt};
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterVariant, WaterView};

/// A view's [`BodyTable`] on the GPU.
#[derive(Component, Default)]
pub(crate) struct BodyRows {
    batches: Vec<Rows>,
    trochoids: Rows,
}

impl BodyRows {
    pub fn batch(&self, index: usize) -> Option<BindingResource<'_>> {
        self.batches.get(index)?.binding()
    }
}

impl Bodies {
    fn new(water: &ExtractedWater, view: &WaterView, table: &BodyTable) -> Self {
        let optics = water.optics_of(view.reference().body);
        let open_sea = Self {
            absorption: optics.absorption,
            scattering: optics.scattering,
            backscattering: optics.backscattering(),
            reach: table
                .bodies()
                .filter(|&it| water.waters().body(it).is_some())
                .map(|it| water.reach_of(it))
                .fold(0.0, f32::max),
            count: table.batches.first().map_or(0, Vec::len) as u32,
            trochoid_count: water.trochoids.len().min(view.setting.quality.tier.most_gerstner_waves()) as u32,
            ..default()
        };
        if view.water_variant == WaterVariant::OpenSea {
            return open_sea;
        }
        let growth = water.sea.growth(water.seconds);
        let gain = |index: usize, lane: usize| growth.0[index / 2].get(4 * (index % 2) + lane).copied().unwrap_or(0.0);
        Self {
            growth: std::array::from_fn(|index| Vec4::from_array(std::array::from_fn(|lane| gain(index, lane)))),
            upwind: water.statistics.upwind(),
            deviations: Vec4::from_array(std::array::from_fn(|index| {
                water.statistics.cascades[index].height_deviation()
            })),
            wavelet_deviation: water.statistics.cascades[WAVELET_CASCADE].height_deviation(),
            wavelet_scale: water.statistics.wavelet_scale(),
            flow_cycles: (water.seconds / FLOW_SECONDS).rem_euclid(64.0) as f32,
            ..open_sea
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .keep_with::<WaterView, BodyTable>()
        .keep_with::<Drawn, BodyRows>()
        .prepare_water(Prepare::Fields, prepare);
}

fn prepare(
    (water, maps, patterns, air): (If<Res<ExtractedWater>>, Res<WaterMaps>, Res<Patterns>, Res<Air>),
    mut views: Query<(&mut WaterView, &BodyTable, &mut BodyRows, &mut ViewLists)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    for (mut view, table, mut sent, mut lists) in &mut views {
        let Some(maps) = maps.of(&view) else { continue };
        let sources = Sources { water: &water, view: &view, maps, patterns: &patterns, weather: &air.conditions };
        let ((batches, trochoids), has_compute) = (table.rows(&sources), view.variant.has_compute);
        sent.batches.resize_with(batches.len(), default);
        sent.batches.iter_mut().zip(&batches).for_each(|(held, rows)| held.send(rows, has_compute, &gpu));
        sent.trochoids.send(&trochoids, has_compute, &gpu);
        stats.add_memory("tables", sent.batches.iter().chain([&sent.trochoids]).map(Rows::bytes).sum());

        let influences = SeenInfluences::new(&water, maps, &view.camera.viewpoint, view.reference().level);
        let block = Bodies { influence_count: influences.count, ..Bodies::new(&water, &view, table) };
        if influences.count > 0 {
            lists.set(INFLUENCE_LIST, influences.words);
        }
        view.found.has_rare_features |= block.trochoid_count > 0;
        view.frame.write(&block);
    }
}
