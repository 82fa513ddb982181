//! The wave trains that come ashore, their breakers, their swash and their white water.

mod shared;

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::Body;
use limpid_core::internal::Surf;
use limpid_core::shared::MOST_TRAINS;

use self::shared::{Surfs, Train, Trains};
use super::water_maps::{MapStore, WaterMaps};
use crate::gpu::ShareExt;
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Prepare, WaterVariant, WaterView};

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Fields, prepare);
}

fn prepare(water: If<Res<ExtractedWater>>, maps: Res<WaterMaps>, mut views: Query<&mut WaterView, With<Drawn>>) {
    for mut view in &mut views {
        let Some(maps) = maps.of(&view).filter(|_| view.water_variant != WaterVariant::OpenSea) else { continue };
        let surfs = water.waters().body(Body::OCEAN).into_iter().flat_map(|ocean| ocean.surf.at(water.seconds));
        let mut block = Surfs::default();
        for (row, (surf, weight)) in block.surfs.iter_mut().zip(surfs) {
            *row = Trains::new(surf, weight, maps, view.camera.viewpoint.anchor, water.seconds);
            block.count += 1;
        }
        view.frame.write(&block);
    }
}

impl Trains {
    fn new(surf: &Surf, weight: f32, maps: &MapStore, anchor: DVec2, seconds: f64) -> Self {
        let mut trains = [Train::default(); MOST_TRAINS];
        for (row, train) in trains.iter_mut().zip(&surf.trains) {
            let wave = |index: usize| {
                train
                    .waves
                    .get(index)
                    .map_or(Vec4::ZERO, |it| vec4(it.amplitude, it.per_delay, it.per_lateral, it.phase(seconds)))
            };
            *row = Train {
                waves: std::array::from_fn(wave),
                direction: train.direction.as_vec2(),
                scales: train.scales,
                angular_frequency: train.angular_frequency as f32,
                variance: train.variance(),
                band: train.band as u32,
                wave_count: train.waves.len() as u32,
            };
        }
        let Surf { wavelengths, variances, .. } = *surf;
        let (grid, train_count) = (maps.place_of(&surf.tile_grid, anchor), surf.trains.len() as u32);
        Self { trains, grid, wavelengths, weight, variances, margin: surf.margin(), train_count }
    }
}
