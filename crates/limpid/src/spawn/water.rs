//! Limpid's water, apart from the rest of the scene.

use bevy::asset::RenderAssetUsages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_limpid::prelude::*;
use limpid_core::{Influence, Inland, Painting};

use super::SpawnedObject;
use super::despawn::despawn_all;
use super::motion::ChangingFlows;
use crate::scene::{InlandWater, Look, Scene};

/// Picks out every body of water.
pub(crate) type AnyWater = Or<(With<Ocean>, With<Lake>, With<River>, With<Flow>)>;

/// A lake's or a river's place in the scene's list.
#[derive(Component)]
struct InlandBody(usize);

/// Sets the weather, and spawns the scene's water and what it feels. The app needs `LimpidPlugins`.
pub fn spawn(world: &mut World, scene: &Scene) {
    change_water(world, None, scene);
}

/// Removes all that [`spawn`] has spawned.
pub(crate) fn despawn_water(world: &mut World) {
    despawn_all::<Or<(AnyWater, With<Ground>, With<ShorePatch>, With<WaterInfluence>)>>(world);
}

/// Bodies keep their entities, so that the plugin eases them from what they were.
pub(super) fn change_water(world: &mut World, former: Option<&Scene>, scene: &Scene) {
    if former.is_none_or(|former| former.gusts != scene.gusts) {
        let map = scene.gusts.map.as_ref().map(|map| image_of(world, map));
        world.insert_resource(WindField { map, size: scene.gusts.size, gustiness: scene.gusts.gustiness });
    }
    world.insert_resource(scene.weather);
    match scene.comfort {
        Some(comfort) => world.insert_resource(WaterComfort(comfort)),
        None => _ = world.remove_resource::<WaterComfort>(),
    }
    if scene.weather.cloud_cover > 0.0 {
        cloud_suns(world);
    }
    add_disturbers(world, scene);
    if former.is_none_or(|former| !former.has_ground_of(scene)) {
        despawn_all::<Or<(With<Ground>, With<ShorePatch>)>>(world);
        for area in &scene.shore_patches {
            let patch = ShorePatch { material: area.material, radius: area.radius as f32 };
            world.spawn((patch, Transform::from_xyz(area.center.x as f32, 0.0, area.center.y as f32)));
        }
        for tile in scene.tiles() {
            let place = Transform::from_xyz(tile.center.x as f32, tile.lift, tile.center.y as f32);
            world.spawn((Ground::Heights(tile.map), place));
        }
    }
    match &scene.ocean {
        Some(ocean) if former.is_some_and(|former| former.ocean.as_ref() == Some(ocean)) => {}
        Some(ocean) => {
            let own = Ocean {
                seed: ocean.seed,
                waves: ocean.state.waves.clone(),
                optics: ocean.optics,
                density: ocean.density,
                ..default()
            };
            let parts = (own, Transform::from_xyz(0.0, ocean.level, 0.0), look_of(world, &ocean.look));
            match world.query_filtered::<Entity, With<Ocean>>().iter(world).next() {
                Some(entity) => _ = world.entity_mut(entity).insert(parts),
                None => _ = world.spawn(parts),
            }
        }
        None => despawn_all::<With<Ocean>>(world),
    }
    change_inland(world, former.map_or(&[], |former| &former.inland), &scene.inland);
    restart_flows(world, former, scene);
    if former.is_none_or(|former| former.influences != scene.influences) {
        despawn_all::<With<WaterInfluence>>(world);
        scene.influences.iter().for_each(|influence| spawn_influence(world, influence));
    }
}

fn change_inland(world: &mut World, former: &[InlandWater], all: &[InlandWater]) {
    let mut bodies = world.query::<(&InlandBody, Entity)>();
    let mut entities: HashMap<usize, Entity> = bodies.iter(world).map(|(body, entity)| (body.0, entity)).collect();
    for (index, water) in all.iter().enumerate() {
        let entity = entities.remove(&index).unwrap_or_else(|| world.spawn(InlandBody(index)).id());
        if former.get(index) == Some(water) {
            continue;
        }
        let (waves, optics, look) = (water.waves.clone(), water.optics, look_of(world, &water.look));
        let mut entity = world.entity_mut(entity);
        match Inland::clone(&water.body) {
            Inland::Lake { outline, level, depth } => {
                let lake =
                    Lake { shape: LakeShape::Outline(outline), level, depth, waves, optics, density: water.density };
                entity.remove::<(River, Flow, FlowState)>().insert((lake, look))
            }
            Inland::River(course) => entity
                .remove::<(Lake, Flow, FlowState)>()
                .insert((River { course, waves, optics, density: water.density }, look)),
            Inland::Flow(catchment) => entity
                .remove::<(Lake, River)>()
                .insert((Flow { catchment, waves, optics, density: water.density }, look)),
        };
    }
    entities.into_values().for_each(|entity| _ = world.despawn(entity));
}

/// A scene's flows follow from its file and the time alone, so an edit that they would feel starts them again.
fn restart_flows(world: &mut World, former: Option<&Scene>, scene: &Scene) {
    let basis = |scene: &Scene| {
        let bodies: Vec<_> = scene.inland.iter().map(|water| water.body.clone()).collect();
        (bodies, scene.ocean.as_ref().map(|ocean| ocean.level))
    };
    if former.is_none_or(|former| !former.has_ground_of(scene) || basis(former) != basis(scene)) {
        let mut flows = world.query::<&mut FlowState>();
        flows.iter_mut(world).for_each(|mut state| *state = FlowState::starting_at(0.0));
    }
    world.insert_resource(ChangingFlows::of(basis(scene).0));
}

fn look_of(world: &mut World, look: &Look) -> WaterLook {
    let [normal_map, caustic_map] = [&look.normal_map, &look.caustic_map].map(|it| Some(image_of(world, it.as_ref()?)));
    WaterLook { overrides: look.overrides, stylized: look.stylized, normal_map, caustic_map }
}

/// Lets the weather's cloud dim the sun and the moon.
fn cloud_suns(world: &mut World) {
    let mut suns = world.query_filtered::<(Entity, &DirectionalLight), Without<CloudLayer>>();
    let layers = suns.iter(world).map(|(entity, sun)| (entity, CloudLayer { clear_illuminance: sun.illuminance }));
    world.insert_batch(layers.collect::<Vec<_>>());
}

fn add_disturbers(world: &mut World, scene: &Scene) {
    /// An object wider than this, m, counts as landscape, and leaves no wake in a current.
    const LARGEST_OBSTACLE: f32 = 12.0;
    let has_current = scene.inland.iter().any(|water| matches!(*water.body, Inland::River(_)))
        || scene.influences.iter().any(|it| it.flow.is_some() || it.flow_map.is_some());
    let mut all = world.query::<(Entity, &SpawnedObject)>();
    let disturbing = all.iter(world).filter(|(_, SpawnedObject { object, .. })| {
        let is_obstacle = has_current && object.size.is_none_or(|size| size.xz().max_element() < LARGEST_OBSTACLE);
        object.disturbs.unwrap_or(object.moves() || is_obstacle)
    });
    let batch: Vec<_> = disturbing.map(|(entity, it)| (entity, (Disturber::default(), it.shape.clone()))).collect();
    world.insert_batch(batch);
}

fn image_of(world: &mut World, painting: &Painting) -> Handle<Image> {
    let size = Extent3d { width: painting.size().x, height: painting.size().y, depth_or_array_layers: 1 };
    let (bytes, format) = (bytemuck::cast_slice(painting.texels()).to_vec(), TextureFormat::Rgba8Unorm);
    world.add_asset(Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::MAIN_WORLD))
}

fn spawn_influence(world: &mut World, influence: &Influence) {
    let mut image = |painting: &Painting| image_of(world, painting);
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
