//! Limpid's water, apart from the rest of the stage.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_limpid::prelude::*;
use limpid_core::{Influence, Inland, Painting};

use crate::scene::Scene;

/// Picks out every body of water.
pub(crate) type AnyWater = Or<(With<Ocean>, With<Lake>, With<River>)>;

/// Sets the weather, and spawns the scene's water and what it feels. The app needs `LimpidPlugins`.
pub fn spawn_water(world: &mut World, scene: &Scene) {
    world.insert_resource(Weather { wind: scene.wind, mist: scene.mist, transition_seconds: 0.0 });
    if let Some(terrain) = &scene.terrain {
        world.spawn(Ground::Heights(terrain.heightmap.clone()));
    }
    if let Some(ocean) = &scene.ocean {
        let place = Transform::from_xyz(0.0, ocean.level, 0.0);
        world.spawn((Ocean { seed: ocean.seed, waves: ocean.state.waves.clone(), optics: ocean.optics }, place));
    }
    for water in &scene.inland {
        let (waves, optics) = (water.waves.clone(), water.optics);
        match Inland::clone(&water.body) {
            Inland::Lake { outline, level, depth } => {
                world.spawn(Lake { shape: LakeShape::Outline(outline), level, depth, waves, optics })
            }
            Inland::River(course) => world.spawn(River { course, waves, optics }),
        };
    }
    for influence in &scene.influences {
        spawn_influence(world, influence);
    }
}

fn spawn_influence(world: &mut World, influence: &Influence) {
    let mut image = |painting: &Painting| {
        let size = Extent3d { width: painting.size().x, height: painting.size().y, depth_or_array_layers: 1 };
        let bytes = bytemuck::cast_slice(painting.texels()).to_vec();
        world.add_asset(Image::new(
            size,
            TextureDimension::D2,
            bytes,
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::MAIN_WORLD,
        ))
    };
    let component = WaterInfluence {
        size: Vec3::ONE,
        is_round: influence.is_round,
        feather: influence.feather,
        map: influence.map.as_ref().map(&mut image),
        flow: influence.flow.map(|flow| influence.axes().map(|axis| axis.dot(flow)).into()),
        flow_map: influence.flow_map.as_ref().map(|(map, _)| image(map)),
        flow_speed: influence.flow_map.as_ref().map_or(0.0, |(_, speed)| *speed),
        calm: influence.calm,
        foam: influence.foam,
    };
    world.spawn((component, Transform::from_matrix(influence.box_from_world.inverse().as_affine3a().into())));
}
