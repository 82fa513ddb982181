//! bevy-aqua, set up as its README says.

use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy_aqua::{
    AquaPlugin, AquaSettings, BedHeightMap, Ocean, OceanWaves, ReflectedInWater, ReflectionMode, WaveModel,
};
use limpid::failure::Failure;
use limpid::render::{Renderer, Size};
use limpid::scene::Scene;
use limpid::spawn::SpawnedObject;

use crate::scene::{BenchScene, SAND_SIDE, downwind, level, sand_height};

/// Metres between the samples of the bed's height map.
const BED_CELL: f32 = 2.0;

pub fn renderer(
    bench_scene: BenchScene,
    scene: &Scene,
    size: Size,
    model: WaveModel,
    reflections: ReflectionMode,
) -> Result<Renderer, Failure> {
    let mut renderer = Renderer::without_water(scene, size, |app| {
        if bench_scene == BenchScene::Shore {
            let bed = sand_bed(&mut app.world_mut().resource_mut());
            app.insert_resource(bed);
        }
        let wind_direction_degrees = downwind(scene).to_angle().to_degrees();
        app.insert_resource(Ocean { level: level(scene) })
            .insert_resource(OceanWaves {
                model,
                wind_speed: scene.weather.wind.speed,
                wind_direction_degrees,
                ..default()
            })
            // The scenes give the sun's illuminance above the atmosphere.
            .insert_resource(AquaSettings { reflections, atmospheric_sunlight: true, ..default() })
            .add_plugins(AquaPlugin);
    })?;
    renderer.camera_mut().insert(DepthPrepass);

    let world = renderer.world_mut();
    let objects: Vec<Entity> = world.query_filtered::<Entity, With<SpawnedObject>>().iter(world).collect();
    world.insert_batch(objects.into_iter().map(|object| (object, ReflectedInWater)));
    Ok(renderer)
}

fn sand_bed(images: &mut Assets<Image>) -> BedHeightMap {
    let samples = (SAND_SIDE / BED_CELL) as u32 + 1;
    BedHeightMap::from_height_fn(images, sand_height, samples, Vec2::splat(-SAND_SIDE / 2.0), BED_CELL)
}
