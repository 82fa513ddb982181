//! A client that is given a server's `Ocean`, `Weather` and clock; and how often a coast is baked.

use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;

use crate::prelude::*;
use crate::world::testing::*;
use crate::world::water::baker::Baker;

fn beach() -> Ground {
    Ground::Heights(Arc::new(
        Heightmap::from_fn(UVec2::splat(51), Vec2::splat(4.0), |at| (at.x - 70.0) / 20.0).unwrap(),
    ))
}

fn seconds(app: &App) -> f64 {
    app.world().resource::<WaterClock>().seconds
}

fn is_surveying(app: &mut App) -> bool {
    app.world_mut().run_system_cached(|water: WaterQuery| water.is_surveying()).unwrap()
}

fn ocean(app: &mut App) -> (Mut<'_, Ocean>, Mut<'_, Transform>) {
    let world = app.world_mut();
    world.query::<(&mut Ocean, &mut Transform)>().single_mut(world).unwrap()
}

/// Runs on, with each bake taking one frame. Gives the number of bakes.
fn play(app: &mut App, seconds: f64, fps: f64) -> usize {
    let frame = |_: &u32| {
        let before = app.world().resource::<Baker>().baked.clone();
        run(app, fps.recip(), fps);
        let baker = app.world().resource::<Baker>();
        baker.wait();
        !Arc::ptr_eq(&before, &baker.baked)
    };
    (0..(seconds * fps).round() as u32).filter(frame).count()
}

fn give_weather(server: &mut App, client: &mut App) {
    client.insert_resource(*server.world().resource::<Weather>());
}

fn give_ocean(server: &mut App, client: &mut App) {
    let ((from, from_place), (mut to, mut to_place)) = (ocean(server), ocean(client));
    (*to, *to_place) = (from.clone(), *from_place);
}

fn give_clock(server: &mut App, client: &mut App) {
    client.insert_resource(*server.world().resource::<WaterClock>());
}

fn join(server: &mut App, client: &mut App) {
    [give_weather, give_ocean, give_clock].iter().for_each(|give| give(server, client));
}

fn heights(water: &WaterSnapshot) -> Vec<f32> {
    let places =
        (0..600_u16).map(|index| vec2(f32::from(index % 60) * 3.5 - 150.0, f32::from(index / 60) * 9.0 - 40.0));
    water.heights_at(places).map(|height| height.unwrap_or(0.0)).collect()
}

fn gap(a: &WaterSnapshot, b: &WaterSnapshot) -> f32 {
    heights(a).iter().zip(heights(b)).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[track_caller]
fn assert_agree(server: &mut App, client: &mut App) {
    let gap = gap(&now(server), &now(client));
    println!("{:.1} s: {gap} m apart", seconds(server));
    assert!(gap < 1e-3, "{gap} m apart at {} s and {} s", seconds(server), seconds(client));
    let [a, b] = [server, client].map(|app| *app.world().resource::<Conditions>());
    assert!(a.wind_velocity().abs_diff_eq(b.wind_velocity(), 1e-4) && (a.cloud_cover() - b.cloud_cover()).abs() < 1e-5);
}

/// With a storm on its way, which other waves and then rain have interrupted.
fn troubled(mut server: App) -> App {
    server.insert_resource(Weather::storm().over(60.0));
    play(&mut server, 20.0, 4.0);
    ocean(&mut server).0.waves.swell.push(Swell::default());
    play(&mut server, 5.0, 4.0);
    server.insert_resource(Weather::rain().over(20.0));
    play(&mut server, 3.0, 4.0);
    server
}

#[test]
fn a_client_that_joins_during_a_storm_has_the_servers_sea() {
    let (mut server, mut client) = (sea(Wind::beaufort(3.0)), sea(Wind::beaufort(6.0)));
    server.insert_resource(Weather::storm().over(60.0));
    run(&mut server, 20.0, 4.0);
    join(&mut server, &mut client);
    client.update();
    assert!(gap(&now(&mut server), &now(&mut sea(Wind::beaufort(3.0)))) > 1.0);
    for _ in 0..4 {
        assert_agree(&mut server, &mut client);
        run(&mut server, 15.0, 4.0);
        run(&mut client, 15.0, 10.0);
    }
}

#[test]
fn an_interrupted_change_arrives_whole_in_any_order() {
    let mut server = troubled(sea(Wind::beaufort(3.0)));
    let gifts = [give_weather, give_ocean, give_clock];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut client = sea(Wind::beaufort(6.0));
        client.world_mut().resource_mut::<WaterClock>().seconds = 5000.0;
        client.update();
        for index in order {
            gifts[index](&mut server, &mut client);
            client.update();
        }
        println!("{order:?}");
        assert_agree(&mut server, &mut client);
    }
}

#[test]
fn a_wind_that_changes_in_every_frame_is_shared_and_moves_the_sea_smoothly() {
    let (mut server, mut client) = (sea(Wind::beaufort(3.0)), sea(Wind::beaufort(3.0)));
    let (mut worst_jump, mut usual_step) = (0.0_f32, 0.0_f32);
    for frame in 0..40_u8 {
        let before = now(&mut server);
        run(&mut server, 0.1, 10.0);
        let unchanged = now(&mut server);
        let wind = Wind::beaufort(4.0 + 0.05 * f32::from(frame)).coming_from(270.0 + f32::from(frame));
        server.world_mut().resource_mut::<Weather>().wind = wind;
        settle(&mut server);
        worst_jump = worst_jump.max(gap(&unchanged, &now(&mut server)));
        usual_step = usual_step.max(gap(&before, &unchanged));
    }
    println!("a change of wind moves the water by {worst_jump} m at most, and a frame by {usual_step} m");
    assert!(worst_jump < 0.05 * usual_step);
    join(&mut server, &mut client);
    client.update();
    assert_agree(&mut server, &mut client);
}

#[test]
fn a_drifting_wind_makes_a_few_seas_a_second_and_ends_at_the_sea_of_its_last_value() {
    let mut app = sea(Wind::beaufort(4.0));
    let sea_of = |app: &mut App| now(app).moment().unwrap().waters().sea().clone();
    let is_new_sea = |_: &u32| {
        let before = sea_of(&mut app);
        app.world_mut().resource_mut::<Weather>().wind.speed += 0.005;
        run(&mut app, 1.0 / 60.0, 60.0);
        !before.is(&sea_of(&mut app))
    };
    let seas = (0..125).filter(is_new_sea).count();
    println!("{seas} new seas in 125 frames");
    assert!((7..=10).contains(&seas));
    run(&mut app, 5.0, 10.0);
    let mut steady = sea(app.world().resource::<Weather>().wind);
    give_clock(&mut app, &mut steady);
    settle(&mut steady);
    assert_agree(&mut app, &mut steady);
}

#[test]
fn a_weather_that_the_game_has_kept_is_put_back_smoothly() {
    let mut app = sea(Wind::beaufort(3.0));
    let kept = *app.world().resource::<Weather>();
    app.insert_resource(Weather::storm());
    run(&mut app, 5.0, 4.0);
    assert_eq!(*app.world().resource::<Weather>(), Weather::storm());
    let stormy = now(&mut app);
    app.insert_resource(kept);
    settle(&mut app);
    assert!(gap(&stormy, &now(&mut app)) < 1e-4);
    run(&mut app, 5.0, 4.0);
    let mut calm = sea(Wind::beaufort(3.0));
    run(&mut calm, 10.0, 4.0);
    assert_agree(&mut app, &mut calm);
}

/// With a tide of so many m/s.
fn coast(force: f32, tide: f32) -> App {
    let rise = move |clock: Res<WaterClock>, mut place: Single<&mut Transform, With<Ocean>>| {
        place.translation.y = tide * clock.seconds as f32;
    };
    let mut app = sea_with(Wind::beaufort(force), |app| _ = app.add_systems(Update, rise));
    app.world_mut().spawn(beach());
    settle(&mut app);
    app
}

#[test]
fn a_client_has_the_servers_surf_through_a_storm_and_a_tide() {
    let (mut server, mut client) = (troubled(coast(3.0, 0.012)), coast(6.0, 0.012));
    join(&mut server, &mut client);
    settle(&mut client);
    for _ in 0..15 {
        assert_agree(&mut server, &mut client);
        play(&mut server, 3.0, 4.0);
        play(&mut client, 3.0, 10.0);
    }
}

#[test]
fn a_tide_or_a_drifting_wind_shows_at_once_bakes_seldom_and_is_not_waited_for() {
    let mut app = coast(0.0, 0.0015);
    play(&mut app, 1.0, 4.0);
    let mut bakes = 0;
    for _ in 0..800 {
        bakes += play(&mut app, 0.25, 4.0);
        assert!(!is_surveying(&mut app));
    }
    let height = now(&mut app).height_at(Vec2::ZERO).unwrap();
    assert!((1..=2).contains(&bakes) && (height - 0.0015 * 201.0).abs() < 1e-4, "{bakes} bakes, to {height} m");

    let (mut app, mut bakes) = (coast(4.0, 0.0), 0);
    for frame in 0..60 {
        app.world_mut().resource_mut::<Weather>().wind.speed += 0.02;
        bakes += play(&mut app, 0.25, 4.0);
        assert!(frame == 0 || !is_surveying(&mut app));
    }
    assert!((1..=3).contains(&bakes), "{bakes} bakes");
    // Once the wind has stopped, the surf is just what that wind raises.
    play(&mut app, 25.0, 4.0);
    let mut steady = coast(4.0, 0.0);
    steady.insert_resource(Weather { wind: app.world().resource::<Weather>().wind, ..default() }.over(0.0));
    give_clock(&mut app, &mut steady);
    settle(&mut steady);
    assert_agree(&mut app, &mut steady);
}

#[test]
fn a_pool_on_a_lift_keeps_its_water_and_is_not_waited_for() {
    let mut app = sea(Wind::beaufort(0.0));
    let pool =
        app.world_mut().spawn((Lake { depth: 1.0, ..Lake::circle(3.0) }, Transform::from_xyz(0.0, 90.0, 0.0))).id();
    settle(&mut app);
    let mut bakes = 0;
    for frame in 1..40_u8 {
        let level = 90.0 - 2.0 * f32::from(frame);
        app.world_mut().get_mut::<Transform>(pool).unwrap().translation.y = level;
        bakes += play(&mut app, 0.1, 10.0);
        let depths = [0.5, 1.5].map(|below| now(&mut app).depth_at(Vec3::Y * (level - below)));
        assert_eq!((depths, frame > 1 && is_surveying(&mut app)), ([Some(0.5), None], false));
    }
    assert!((2..=5).contains(&bakes), "{bakes} bakes");
}

#[test]
fn new_ground_fades_the_surf_and_never_makes_it_jump() {
    let mut app = coast(5.0, 0.0);
    play(&mut app, 1.0, 10.0);
    let mut before = now(&mut app).moment().unwrap().waters().clone();
    app.world_mut().spawn((beach(), Transform::from_xyz(0.0, 0.0, -200.0)));
    let (mut worst, mut in_all) = (0.0_f32, 0.0);
    for _ in 0..30 {
        play(&mut app, 0.05, 20.0);
        let (water, places) = (now(&mut app), (0..50).map(|x| bevy::math::dvec2(x.into(), 0.0)).collect::<Vec<_>>());
        let (water, former) = (water.moment().unwrap(), before.at(seconds(&app)).heights(&places));
        let steps = water.heights(&places).into_iter().zip(former).map(|(a, b)| (a.unwrap() - b.unwrap()).abs());
        let step = steps.fold(0.0, f32::max);
        (worst, in_all, before) = (worst.max(step), in_all + step, water.waters().clone());
    }
    assert!(in_all > 0.1 && worst < 0.15 * in_all && !is_surveying(&mut app), "{worst} m of {in_all} m in one frame");
}

#[test]
fn a_shore_patch_changes_what_a_wall_sends_back() {
    let mut app = sea_with(Wind::beaufort(4.0), |_| {});
    let wall = Heightmap::from_fn(UVec2::splat(101), Vec2::splat(2.0), |at| if at.x > 70.0 { 5.0 } else { -8.0 });
    app.world_mut().spawn(Ground::Heights(Arc::new(wall.unwrap())));
    let waters = [None, Some(ShoreMaterial::Rubble)].map(|material| {
        app.world_mut().spawn_batch(material.map(|material| ShorePatch { material, radius: f32::INFINITY }));
        play(&mut app, 6.0, 5.0);
        now(&mut app).moment().unwrap().waters().clone()
    });
    let places: Vec<_> = (0..60).map(|x| bevy::math::dvec2(x.into(), 0.0)).collect();
    let [rock, rubble] = waters.map(|waters| {
        let heights = (0..200).flat_map(|step| waters.at(1.3 * f64::from(step)).heights(&places));
        heights.map(|height| height.unwrap().powi(2)).sum::<f32>()
    });
    assert!(rock > 1.15 * rubble, "{rock} against {rubble}");
}

#[test]
fn a_bake_needs_none_of_the_threads_that_avian_waits_on() {
    let (mut app, gate) = (sea(Wind::beaufort(4.0)), Arc::new(RwLock::new(())));
    let (pool, _closed) = (AsyncComputeTaskPool::get(), gate.write().unwrap());
    for gate in std::iter::repeat_n(gate.clone(), pool.thread_num()) {
        pool.spawn(async move { drop(gate.read()) }).detach();
    }
    app.world_mut().spawn(beach());
    let start = Instant::now();
    while now(&mut app).bed_depth_at(Vec2::ZERO).is_none() {
        assert!(start.elapsed() < Duration::from_secs(60), "the bake is waiting for Bevy's pool");
        app.update();
    }
}
