//! Turns the spawned scene into another, touching only what differs.

use bevy::light::{Atmosphere, Skybox};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_limpid::WaterClock;

use super::despawn::despawn_all;
use super::exposure::SkyLight;
use super::hdr::HdrSky;
use super::motion::Moving;
use super::{SpawnedObject, camera, daylight, light_up, lights, sky, terrain, water};
use crate::failure::Failure;
use crate::scene::{Camera, Scene, SkyKind};

/// Changes everything but the terrain's mesh, which is slow and is left to [`redraw_terrain`]. If the new sky or
/// objects cannot be loaded, the old ones stay, in the world and in `scene`.
///
/// A camera that loses Bevy's atmosphere is replaced by a new one, which [`find_camera`](super::find_camera) finds.
pub fn change(world: &mut World, mut camera: Entity, former: &Scene, scene: &mut Scene) -> Result<(), Failure> {
    let mut outcome = Ok(());
    if scene.camera != (Camera { exposure_ev100: scene.camera.exposure_ev100, ..former.camera }) {
        camera::fit(world, camera, &scene.camera);
    }
    let is_lit_otherwise = !scene.suns().eq(former.suns()) || sky::sunlight(scene) != sky::sunlight(former);
    if scene.sky != former.sky
        || (scene.sky.kind == SkyKind::Atmosphere && daylight::is_needed(world) && is_lit_otherwise)
    {
        match sky::photograph(scene) {
            Ok(photograph) => camera = change_sky(world, scene, photograph, camera),
            Err(error) => (scene.sky, outcome) = (former.sky.clone(), Err(error.into())),
        }
    }
    let level = scene.ocean.as_ref().map_or(0.0, |ocean| ocean.level);
    for (mut planet, air) in world.query::<(&mut Transform, &Atmosphere)>().iter_mut(world) {
        planet.translation.y = level - air.inner_radius;
    }
    if !scene.suns().eq(former.suns())
        || scene.lights != former.lights
        || scene.sky != former.sky
        || !scene.has_terrain_of(former)
    {
        despawn_all::<Or<(With<DirectionalLight>, With<PointLight>, With<SpotLight>)>>(world);
        lights::spawn(world, scene);
    }
    if scene.objects != former.objects
        && let Err(failure) = change_objects(world, scene)
    {
        (scene.objects, outcome) = (former.objects.clone(), Err(failure));
    }
    let seconds = world.resource::<WaterClock>().seconds;
    // Another seed is another sea, with nothing between the two. Its leap against a hull would throw spray.
    let seed = |scene: &Scene| scene.ocean.as_ref().map(|ocean| ocean.seed);
    world.resource_mut::<Moving>().go_on_from((seed(scene) == seed(former)).then_some(seconds));
    if let Some(&sky) = world.get::<SkyLight>(camera) {
        light_up(world, scene, camera, sky);
    }
    water::change_water(world, Some(former), scene);
    outcome
}

/// Returns the camera, which may be a new entity.
fn change_sky(world: &mut World, scene: &Scene, photograph: Option<HdrSky>, mut camera: Entity) -> Entity {
    // Bevy keeps private state on a camera that has had an atmosphere, and panics on it once the atmosphere has gone.
    if world.entity(camera).contains::<AtmosphereSettings>() {
        despawn_all::<With<Atmosphere>>(world);
        world.despawn(camera);
        camera = camera::spawn(world, &scene.camera);
    }
    world.entity_mut(camera).remove::<(Skybox, EnvironmentMapLight)>();
    let sky = sky::spawn(world, scene, photograph, camera);
    world.entity_mut(camera).insert(sky).id()
}

fn change_objects(world: &mut World, scene: &Scene) -> Result<(), Failure> {
    let former: Vec<Entity> = world.query_filtered::<Entity, With<SpawnedObject>>().iter(world).collect();
    let moving = Moving::spawn(world, &scene.objects)?;
    world.insert_resource(moving);
    former.into_iter().for_each(|entity| _ = world.despawn(entity));
    Ok(())
}

/// Makes the terrain's mesh again, if that of `drawn` does not suit `scene`.
pub fn redraw_terrain(world: &mut World, drawn: &Scene, scene: &Scene) {
    let basis = |scene: &Scene| {
        let cover = scene.terrain.as_ref().map(|it| (it.shore, it.snow_line));
        let inland: Vec<_> = scene.inland.iter().map(|water| water.body.clone()).collect();
        (cover, scene.ocean.as_ref().map(|ocean| ocean.level), inland, scene.camera.position)
    };
    if !drawn.has_terrain_of(scene) || basis(drawn) != basis(scene) {
        terrain::spawn(world, scene);
    }
}
