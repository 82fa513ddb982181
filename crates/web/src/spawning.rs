//! Spawns what the page's controls ask for.

use bevy::anti_alias::fxaa::Fxaa;
use bevy::prelude::*;
use bevy_limpid::WaterDevice;
use bevy_limpid::prelude::*;
use limpid::engine::Fault;
use limpid::failure::Failure;
use limpid::scene::{Antialiasing, Scene};
use limpid::spawn;

use crate::controls::{self, Wishes};
use crate::orbit::Orbit;

/// What has been spawned.
#[derive(Resource)]
struct Shown {
    name: String,
    scene: Scene,
    camera: Entity,
}

pub fn follow_wishes(world: &mut World) {
    if let Some(Err(failure)) = Wishes::take().map(|wishes| respawn(world, wishes)) {
        world.resource::<Fault>().raise(failure);
    }
}

fn respawn(world: &mut World, wishes: Wishes) -> Result<(), Failure> {
    let former = world.remove_resource::<Shown>();
    let own_tier = world.resource::<WaterDevice>().default_tier();
    let tier = wishes.is_desktop.map_or(own_tier, |is_desktop| if is_desktop { Tier::Desktop } else { Tier::Mobile });
    let text = Scene::text_of(wishes.scene.as_ref())?;
    let mut scene = Scene::parse_after(former.as_ref().map(|it| &it.scene), &text, wishes.scene.as_ref(), Some(tier))?;
    wishes.change(&mut scene);
    scene.camera.antialiasing = if wishes.has_msaa { Antialiasing::Msaa4 } else { Antialiasing::None };

    let camera = match former.filter(|former| former.name == wishes.scene) {
        Some(former) => spawn::change(world, former.camera, &former.scene, &mut scene).map(|()| former.camera)?,
        None => cut_to(world, &mut scene)?,
    };
    world.insert_resource(Shown { name: wishes.scene, scene, camera });
    Ok(())
}

/// Starts a scene from its first moment, with nothing left of the last one's things, waves or weather.
fn cut_to(world: &mut World, scene: &mut Scene) -> Result<Entity, Failure> {
    let placed: Vec<Entity> = world.query_filtered::<Entity, With<Transform>>().iter(world).collect();
    placed.into_iter().for_each(|entity| _ = world.try_despawn(entity));
    world.insert_resource(WaterClock::default());
    scene.weather = scene.weather.over(0.0);

    let camera = spawn::scene(world, scene)?;
    spawn::water(world, scene);
    let fxaa = Fxaa { enabled: scene.camera.antialiasing == Antialiasing::None, ..default() };
    world.entity_mut(camera).insert((Orbit::new(scene), fxaa));
    let sun_deg = scene.sun.map(|sun| sun.elevation_deg);
    controls::show_settings(scene.weather.wind.force(), sun_deg, scene.quality.tier == Tier::Desktop);
    Ok(camera)
}
