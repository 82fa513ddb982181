//! Flows and waterfalls, as a game drives them.

use limpid_core::{Catchment, Edges, Fill};

use super::*;
use crate::world::testing::{Heard, now, place_of, run, settle};

/// A valley that runs down towards +x, 20 m above a calm sea, and drops by 4 m at x = 20.
fn valley() -> App {
    let mut app = testing::sea(Wind::beaufort(0.0));
    let height = |at: Vec2| 20.0 + (at.y / 3.0).powi(2) - 0.02 * at.x - if at.x > 20.0 { 4.0 } else { 0.0 };
    let map = Heightmap::from_fn(uvec2(161, 33), Vec2::splat(0.5), height).unwrap();
    app.world_mut().spawn(Ground::Heights(Arc::new(map)));
    app
}

/// Water that stands at 21.5 m above x = -1, and nowhere else.
fn reservoir(edges: Edges) -> Flow {
    let outline = [[-50.0, -9.0], [-1.0, -9.0], [-1.0, 9.0], [-50.0, 9.0]].map(Into::into).into();
    let fills = vec![Fill { outline, level: 21.5 }];
    Flow { catchment: Catchment { fills, edges, settled: false, ..default() }, ..default() }
}

fn level(app: &mut App, flow: Entity, x: f32) -> Option<f32> {
    now(app).only(flow).height_at(vec2(x, 0.0))
}

/// Stops the clock at a time, and waits for the water to reach it.
fn hold_at(app: &mut App, seconds: f64) {
    app.insert_resource(WaterClock { seconds, speed: 0.0 });
    settle(app);
}

#[test]
fn a_flood_is_the_same_at_any_frame_rate_and_after_the_clock_goes_back() {
    let floods = [(20.0, 1.0), (144.0, 1.0), (60.0, 5.0)].map(|(fps, seconds)| {
        let mut app = valley();
        let flow = app.world_mut().spawn((reservoir(Edges::Open), FlowState::starting_at(0.0))).id();
        settle(&mut app);
        assert_eq!(level(&mut app, flow, 5.0), None);
        // Frames here take no time, so each waits as a real one would.
        for _ in 0..(4.0 * seconds) as u32 {
            run(&mut app, 0.25, fps);
            let seconds = app.world().resource::<WaterClock>().seconds;
            hold_at(&mut app, seconds);
            app.world_mut().resource_mut::<WaterClock>().speed = 1.0;
        }
        hold_at(&mut app, 3.0);
        assert!(level(&mut app, flow, 5.0).is_some());
        app.world().get::<FlowState>(flow).unwrap().snapshot.clone().unwrap()
    });
    assert!(floods[0] == floods[1] && floods[0] == floods[2]);
}

#[test]
fn a_state_that_is_sent_goes_on_as_the_first_does() {
    let [mut server, mut client] = [valley(), valley()];
    let first = server.world_mut().spawn(reservoir(Edges::Closed)).id();
    settle(&mut server);
    server.world_mut().get_mut::<FlowState>(first).unwrap().pour(vec2(10.0, 0.0), 2.0, 9.0);
    hold_at(&mut server, 2.0);
    hold_at(&mut client, 2.0);
    let state = server.world().get::<FlowState>(first).unwrap().clone();
    let second = client.world_mut().spawn((reservoir(Edges::Closed), state)).id();
    settle(&mut client);
    let [ours, theirs] = [(&mut server, first), (&mut client, second)].map(|(app, flow)| {
        hold_at(app, 6.0);
        [-20.0, 0.0, 15.0, 25.0].map(|x| level(app, flow, x).unwrap())
    });
    assert_eq!(ours, theirs);
}

#[test]
fn a_gate_holds_a_reservoir_until_it_is_taken_away() {
    let mut app = valley();
    let mesh = app.world_mut().add_asset::<Mesh>(Cuboid::new(1.0, 6.0, 16.0));
    let gate = app.world_mut().spawn((Ground::Mesh(mesh), Transform::from_xyz(-0.5, 20.0, 0.0))).id();
    let flow = app.world_mut().spawn(reservoir(Edges::Closed)).id();
    settle(&mut app);
    hold_at(&mut app, 30.0);
    assert!(app.world().get::<FlowState>(flow).unwrap().is_steady());
    assert!((level(&mut app, flow, -9.0).unwrap() - 21.5).abs() < 0.02 && level(&mut app, flow, 5.0).is_none());

    app.world_mut().despawn(gate);
    settle(&mut app);
    hold_at(&mut app, 40.0);
    assert!(level(&mut app, flow, -9.0).unwrap() < 21.1 && level(&mut app, flow, 30.0).is_some());
}

#[test]
fn a_game_pours_water_and_drains_it() {
    let mut app = testing::sea(Wind::beaufort(0.0));
    let floor = Heightmap::from_fn(UVec2::splat(20), Vec2::splat(0.5), |_| 9.0).unwrap();
    app.world_mut().spawn(Ground::Heights(Arc::new(floor)));
    let catchment = Catchment { edges: Edges::Closed, manning: 0.2, ..default() };
    let flow = app.world_mut().spawn(Flow { catchment, ..default() }).id();
    settle(&mut app);
    assert_eq!(level(&mut app, flow, 0.0), None);
    for (volume, seconds, expected) in [(50.0, 90.0, 9.5), (f32::NAN, 91.0, 9.5), (-20.0, 180.0, 9.3)] {
        app.world_mut().get_mut::<FlowState>(flow).unwrap().pour(Vec2::ZERO, 4.5, volume);
        settle(&mut app);
        hold_at(&mut app, seconds);
        let level = level(&mut app, flow, 1.0).unwrap();
        assert!((level - expected).abs() < 0.03, "{level} after {volume} m³");
    }
}

#[test]
fn a_crate_goes_over_a_fall_which_is_heard_once_a_second() {
    let mut app = valley();
    let mut flow = Flow::spring(vec2(-20.0, 0.0), 6.0);
    flow.catchment.springs[0].radius = 2.0;
    let flow = app.world_mut().spawn(flow).id();
    settle(&mut app);
    let start = vec3(10.0, level(&mut app, flow, 10.0).unwrap(), 0.0);
    let thing = (Floating::default(), WaterShape::Cuboid(Vec3::splat(0.3)), Transform::from_translation(start));
    let thing = app.world_mut().spawn(thing).id();
    app.world_mut().spawn((ShoreListener, Transform::from_xyz(30.0, 20.0, 0.0)));
    run(&mut app, 6.5, 60.0);
    let place = place_of(&app, thing);
    assert!(place.x > 22.0 && (15.0..17.0).contains(&place.y), "{place}");

    let heard = &app.world().resource::<Heard>().0;
    let falls: Vec<_> = heard.iter().map(|(_, it)| it).filter(|it| it.kind == WaterEventKind::Fell).collect();
    assert_eq!(falls.len(), 6);
    assert!(falls.iter().all(|it| it.entity == Some(flow) && (20.5..25.0).contains(&it.position.x)), "{falls:?}");
}

#[test]
fn a_flow_that_is_not_valid_has_no_water_and_holds_nothing_up() {
    let mut app = valley();
    let flows = [(vec2(f32::NAN, 0.0), 1.0), (Vec2::ZERO, f32::NAN), (Vec2::ZERO, 1e12), (vec2(900.0, 0.0), 1.0)]
        .map(|(place, discharge)| app.world_mut().spawn(Flow::spring(place, discharge)).id());
    settle(&mut app);
    run(&mut app, 1.0, 30.0);
    assert!(flows.into_iter().all(|flow| level(&mut app, flow, 0.0).is_none()));
    assert_eq!(now(&mut app).height_at(vec2(0.0, 200.0)), Some(0.0));
}
