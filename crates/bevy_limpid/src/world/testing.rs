//! A server with no renderer, for tests.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::prelude::*;

/// Every event so far.
#[derive(Resource, Default)]
pub struct Heard(pub Vec<(f64, WaterEvent)>);

/// An ocean under this wind, at time 0, that moves on only by [`run`].
pub fn sea(wind: Wind) -> App {
    sea_with(wind, |_| {})
}

pub fn sea_with(wind: Wind, add_plugins: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), LimpidPlugins)).init_asset::<Mesh>();
    add_plugins(&mut app);
    let hear = |mut events: MessageReader<WaterEvent>, clock: Res<WaterClock>, mut heard: ResMut<Heard>| {
        heard.0.extend(events.read().map(|event| (clock.seconds, *event)));
    };
    app.insert_resource(Weather { wind, ..default() }).init_resource::<Heard>().add_systems(Last, hear);
    app.world_mut().spawn(Ocean::default());
    app.finish();
    settle(&mut app);
    app
}

/// Updates with no time passing, until everything is baked.
pub fn settle(app: &mut App) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
    app.update();
    while app.world_mut().run_system_cached(|water: WaterQuery| water.is_surveying()).unwrap() {
        app.update();
    }
}

pub fn run(app: &mut App, seconds: f64, fps: f64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(fps.recip())));
    (0..(seconds * fps).round() as u32).for_each(|_| app.update());
}

pub fn now(app: &mut App) -> WaterSnapshot {
    app.world_mut().run_system_cached(|water: WaterQuery| water.now()).unwrap()
}

pub fn place_of(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

/// What a game with a floating origin does.
pub fn shift_origin(world: &mut World, new_origin: Vec3) {
    world.resource_mut::<WaterSpace>().shift_origin(new_origin);
    for mut root in world.query_filtered::<&mut Transform, Without<ChildOf>>().iter_mut(world) {
        root.translation -= new_origin;
    }
}
