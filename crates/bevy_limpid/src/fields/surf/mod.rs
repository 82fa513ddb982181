//! The wave trains that come ashore, their breakers, their swash and their white water.

mod shared;

use bevy::prelude::*;
use limpid_core::Body;
use limpid_core::internal::Surf;
use limpid_core::shared::MOST_TRAINS;

use self::shared::{Surfs, Train, Trains};
use super::water_maps::WaterMaps;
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
        for (index, (surf, weight)) in surfs.take(block.surfs.len()).enumerate() {
            block.surfs[index] = Trains::new(surf, weight);
            block.grids[index] = maps.place_of(&surf.tile_grid, view.camera.viewpoint.anchor);
            for (row, train) in block.trains[index * MOST_TRAINS..].iter_mut().zip(&surf.trains) {
                *row = Train::new(train, water.seconds);
            }
            block.count += 1;
        }
        view.frame.write(&block);
    }
}

impl Trains {
    fn new(surf: &Surf, weight: f32) -> Self {
        let Surf { wavelengths, variances, plunge, .. } = *surf;
        Self { wavelengths, weight, variances, plunge, margin: surf.margin(), train_count: surf.trains.len() as u32 }
    }
}

impl Train {
    fn new(train: &limpid_core::internal::Train, seconds: f64) -> Self {
        let wave = |index: usize| {
            let wave = train.waves.get(index);
            wave.map_or(Vec4::ZERO, |it| vec4(it.amplitude, it.per_delay, it.per_lateral, it.phase(seconds)))
        };
        Self {
            waves: std::array::from_fn(wave),
            direction: train.direction.as_vec2(),
            scales: train.scales,
            angular_frequency: train.angular_frequency as f32,
            variance: train.variance(),
            band: train.band as u32,
            wave_count: train.waves.len() as u32,
        }
    }
}
