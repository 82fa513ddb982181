//! Turns a [`Scene`] into Bevy entities, the same way for every command.
//!
//! Add [`engine::plugins`](crate::engine::plugins), [`SpawnPlugin`] and the water's plugins, finish the app, then call
//! [`scene()`]. Limpid's water comes separately, from [`water()`], so that the same scene can be measured dry or with
//! another crate's water.

mod boat;
mod camera;
mod change;
mod daylight;
mod despawn;
mod exposure;
mod fleet;
mod hdr;
mod hulls;
mod lights;
mod motion;
mod objects;
mod sky;
mod terrain;
mod water;

use bevy::light::AtmosphereEnvironmentMapLight;
use bevy::prelude::*;
use bevy_limpid::{Conditions, WaterClock, WaterSystems};

pub use self::camera::find_camera;
pub use self::change::{change, redraw_terrain};
pub(crate) use self::exposure::{Meter, RadianceExposure};
pub(crate) use self::fleet::Fleet;
pub(crate) use self::hdr::check_sky;
pub(crate) use self::hulls::{dry_hulls, triangles_of};
pub(crate) use self::motion::SequenceStart;
pub use self::objects::SpawnedObject;
pub use self::terrain::Floor;
pub(crate) use self::terrain::refine_terrain;
pub use self::water::spawn as water;
pub(crate) use self::water::{AnyWater, despawn_water};
use crate::engine::{FaultPlugin, models};
use crate::failure::Failure;
use crate::scene::Scene;

/// Loads the models of a spawned scene, moves its objects, and reports errors to [`Fault`](crate::engine::Fault).
pub struct SpawnPlugin;

impl Plugin for SpawnPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(ClearColor(Color::BLACK))
            .insert_resource(GlobalAmbientLight::NONE)
            .init_resource::<WaterClock>()
            .add_plugins((FaultPlugin, terrain::plugin))
            .add_systems(Update, models::spawn_loaded)
            .add_systems(PostUpdate, motion::move_objects.after(WaterSystems).before(TransformSystems::Propagate))
            .add_systems(
                PostUpdate,
                (sky::keep_planet_under_camera, lights::keep_sun_disc_finite).before(TransformSystems::Propagate),
            );
    }
}

/// Spawns all of `scene` but its water, and returns the camera. A failure spawns nothing.
pub fn scene(world: &mut World, scene: &Scene) -> Result<Entity, Failure> {
    let photograph = sky::photograph(scene)?;
    let moving = motion::Moving::spawn(world, &scene.objects)?;
    world.insert_resource(moving);
    let camera = camera::spawn(world, &scene.camera);
    let sky = sky::spawn(world, scene, photograph, camera);
    light_up(world, scene, camera, sky);
    lights::spawn(world, scene);
    terrain::spawn(world, scene);
    Ok(camera)
}

fn light_up(world: &mut World, scene: &Scene, camera: Entity, sky: exposure::SkyLight) {
    let meter = Meter::new(scene, sky);
    let exposures = meter.exposures(&Conditions::of(&scene.weather));
    world.entity_mut(camera).insert((exposures, meter, sky, scene.quality.clone()));
}

/// Whether the atmosphere has yet to light the objects, which Bevy arranges over a few frames.
pub(crate) fn awaits_sky_light(world: &mut World) -> bool {
    let mut unlit = world.query_filtered::<(), (With<AtmosphereEnvironmentMapLight>, Without<EnvironmentMapLight>)>();
    unlit.iter(world).next().is_some()
}
