//! Water that has been seen stays on screen while pipelines compile, and comes back after the device is lost.

use bevy::light::Skybox;
use bevy::render::RenderApp;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy_limpid::prelude::*;

use super::*;

fn sea(tier: &str) -> String {
    format!("{EVEN_SKY}camera.antialiasing = 'none'\nquality.tier = '{tier}'\n[[water]]")
}

fn stats(renderer: &Renderer) -> FrameStats {
    renderer.world().resource::<WaterStats>().latest()
}

/// One that compiles its pipelines in the background, as a game does.
fn game(text: &str) -> Renderer {
    let mut renderer = renderer(text, 32, 32);
    let world = renderer.app_mut().sub_app_mut(RenderApp).world_mut();
    let (device, adapter) = (world.resource::<RenderDevice>().clone(), world.resource::<RenderAdapter>().clone());
    world.insert_resource(PipelineCache::new(device, adapter, false));
    renderer
}

/// Runs frames until the water has been whole for a few in a row, and gives the statistics of each.
fn frames_until_whole(renderer: &mut Renderer) -> Vec<FrameStats> {
    let mut frames: Vec<FrameStats> = Vec::new();
    while frames.iter().rev().take_while(|frame| frame.drawn).count() < 5 {
        assert!(frames.len() < 20_000, "the water never became whole");
        renderer.app_mut().update();
        let is_surveying = renderer.world_mut().run_system_cached(|water: WaterQuery| water.is_surveying()).unwrap();
        let mut frame = stats(renderer);
        frame.drawn &= !is_surveying;
        frames.push(frame);
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
    frames
}

fn shows_water(frame: &FrameStats) -> bool {
    frame.triangles > 100 && ["limpid_paint", "limpid_surface"].iter().any(|pass| frame.passes.contains(pass))
}

fn add_ground(world: &mut World) {
    let mesh = Mesh3d(world.add_asset(Cuboid::new(40.0, 4.0, 40.0)));
    world.spawn((Ground::default(), mesh, Transform::from_xyz(0.0, -3.0, -30.0)));
}

fn add_lake(world: &mut World) {
    world.spawn((Lake::circle(5.0), Transform::from_xyz(0.0, 1.5, -8.0)));
}

#[test]
fn the_ocean_stays_through_every_change_that_needs_new_pipelines() {
    let changes: [(&str, fn(&mut World)); 4] = [
        ("the first ground", add_ground),
        ("the first lake", add_lake),
        ("a new tier", |world| {
            *world.query::<&mut WaterQuality>().single_mut(world).unwrap() = WaterQuality::of(Tier::Mobile)
        }),
        ("a new look", |world| {
            let ocean = world.query_filtered::<Entity, With<Ocean>>().single(world).unwrap();
            world.entity_mut(ocean).insert(WaterLook { stylized: Some(default()), ..default() });
        }),
    ];
    // Even with no background compilation, a new pipeline is a frame late.
    let mut renderer = renderer(&sea("desktop"), 32, 32);
    frames_until_whole(&mut renderer);
    for (name, change) in changes {
        change(renderer.world_mut());
        let frames = frames_until_whole(&mut renderer);
        assert!(frames.iter().any(|frame| !frame.drawn), "{name} needed nothing new");
        assert!(frames.iter().all(shows_water), "{name} took the water away");
    }
}

#[test]
fn a_first_lake_waits_for_no_pipeline() {
    let mut renderer = game(&sea("mobile"));
    frames_until_whole(&mut renderer);
    let cache = |renderer: &mut Renderer| {
        let cache = renderer.app_mut().sub_app(RenderApp).world().resource::<PipelineCache>();
        (cache.pipelines().count(), cache.waiting_pipelines().count())
    };
    let mut last = (0, 0);
    while std::mem::replace(&mut last, cache(&mut renderer)) != last || last.1 > 0 {
        assert!(frames_until_whole(&mut renderer).iter().all(shows_water));
    }
    let sea_alone = stats(&renderer).triangles;
    add_lake(renderer.world_mut());
    let is_charted = |water: WaterQuery| water.height_at(vec2(0.0, -8.0)).is_some_and(|height| height > 1.4);
    while !renderer.world_mut().run_system_cached(is_charted).unwrap() {
        renderer.app_mut().update();
    }
    renderer.app_mut().update();
    let frame = stats(&renderer);
    assert!(shows_water(&frame) && frame.triangles > sea_alone, "the lake is not drawn: {frame:?}");
}

#[derive(Resource)]
struct WasLost;

#[test]
fn a_lost_device_is_replaced_and_the_same_water_drawn() {
    let mut renderer = renderer(&sea("desktop"), 32, 32);
    renderer.world_mut().insert_resource(RenderErrorHandler(|error, main_world, _| {
        assert_eq!(format!("{:?}", error.ty), "DeviceLost", "{}", error.description);
        main_world.insert_resource(WasLost);
        RenderErrorPolicy::Recover(default())
    }));
    // Bevy cannot bring back images that lived only on the GPU, as the sky's do, so the water mirrors a plain colour.
    renderer.camera_mut().remove::<(Skybox, EnvironmentMapLight)>();
    renderer.world_mut().insert_resource(ClearColor(Color::WHITE));
    let before = radiance(&mut renderer);
    assert!(before.at(ivec2(16, 30)).y < 0.5 * before.at(ivec2(16, 1)).y, "there is no sea");
    let lost = renderer.world().resource::<RenderDevice>().clone();
    lost.wgpu_device().destroy();
    _ = lost.poll(bevy::render::render_resource::PollType::wait_indefinitely());
    for _ in 0..3 {
        renderer.app_mut().update();
    }
    assert!(renderer.world().contains_resource::<WasLost>());
    assert_within("difference", before.difference(&radiance(&mut renderer)), 0.0..=0.0);
}
