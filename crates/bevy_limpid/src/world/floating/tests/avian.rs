//! Floating things that Avian moves, with real colliders.

use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;

use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashMap;
use bevy::tasks::{AsyncComputeTaskPool, block_on};

use super::cargo::{CRATE, HOLD, assert_made_no_splash, cargo};
use super::*;

fn harbour() -> App {
    harbour_with(PhysicsPlugins::default())
}

fn harbour_with(physics: PhysicsPlugins) -> App {
    fresh_water(|app| _ = app.add_plugins(physics))
}

fn cuboid(size: Vec3) -> Collider {
    Collider::cuboid(size.x, size.y, size.z)
}

/// A raft with no collider yet, with its middle at the surface, at this x.
fn body(density: f32, x: f32) -> impl Bundle {
    let place = Transform::from_xyz(x, 0.0, 0.0);
    (Floating::with_density(density), WaterShape::Cuboid(RAFT), RigidBody::Dynamic, place)
}

fn launch(app: &mut App, x: f32, extra: impl Bundle) -> Entity {
    app.world_mut().spawn((body(500.0, x), cuboid(RAFT))).insert(extra).id()
}

fn get<T: Component + Copy>(app: &App, entity: Entity) -> T {
    *app.world().get(entity).unwrap()
}

/// The farthest that a thing gets from the still level, m, over some seconds.
fn greatest_stray(app: &mut App, entity: Entity, seconds: u32) -> f32 {
    let step = |_| {
        run(app, 0.05, 20.0);
        place_of(app, entity).y.abs()
    };
    (0..20 * seconds).map(step).fold(0.0, f32::max)
}

#[track_caller]
fn assert_draught(app: &App, raft: Entity, share: f32) {
    assert_half_under(place_of(app, raft).y + (share - 0.5) * RAFT.y);
}

#[test]
fn density_alone_gives_the_mass_whatever_the_colliders() {
    let mut app = harbour();
    let half = |x: f32| (Vec3::X * x, Quat::IDENTITY, cuboid(RAFT.with_x(1.0)));
    let child = |x: f32| (cuboid(RAFT.with_x(1.0)), ColliderDensity(700.0), Transform::from_xyz(x, 0.0, 0.0));
    let world = app.world_mut();
    let rafts = [
        world.spawn(body(500.0, 0.0)).id(),
        world.spawn((body(500.0, 10.0), cuboid(RAFT), ColliderDensity(3000.0))).id(),
        world.spawn((body(500.0, 20.0), Collider::compound(vec![half(-0.5), half(0.5)]))).id(),
        world.spawn((body(500.0, 30.0), children![child(-0.5), child(0.5)])).id(),
    ];
    let heavy = world.spawn((body(2000.0, 40.0), cuboid(RAFT))).id();
    run(&mut app, 3.0, 60.0);
    app.world_mut().spawn((child(0.5), ChildOf(rafts[1])));
    run(&mut app, 5.0, 60.0);
    for raft in rafts {
        assert_draught(&app, raft, 0.5);
        assert!((get::<ComputedMass>(&app, raft).value() - 1000.0).abs() < 0.1);
    }
    assert!(place_of(&app, heavy).y < -10.0);
}

#[test]
fn the_games_mass_properties_are_kept_and_obeyed() {
    let mut app = harbour();
    let (centre, inertia) = (CenterOfMass::new(0.1, -0.2, 0.0), AngularInertia::new(vec3(900.0, 800.0, 700.0)));
    let listing = launch(&mut app, 0.0, (centre, inertia));
    let light = launch(&mut app, 10.0, Mass(500.0));
    let bare = app.world_mut().spawn((body(900.0, 20.0), Mass(500.0))).id();
    let laden = launch(&mut app, 30.0, children![(Mass(500.0), cuboid(CRATE))]);
    let [later, freed] = [40.0, 50.0].map(|x| launch(&mut app, x, ()));
    run(&mut app, 1.0, 60.0);
    app.world_mut().entity_mut(later).insert(Mass(1500.0));
    app.world_mut().entity_mut(freed).remove::<Floating>();
    run(&mut app, 8.0, 60.0);

    assert_eq!((get(&app, listing), get(&app, listing)), (centre, inertia));
    assert!(get::<ComputedCenterOfMass>(&app, listing).abs_diff_eq(centre.0, 1e-5));
    assert!((get::<ComputedAngularInertia>(&app, listing).tensor().to_mat3().y_axis.y - 800.0).abs() < 0.1);
    assert!((get::<Rotation>(&app, listing).0 * Vec3::X).y < -0.05, "it lists towards its weight");
    for (raft, share) in [(light, 0.25), (bare, 0.25), (laden, 0.75), (later, 0.75)] {
        assert_draught(&app, raft, share);
    }
    assert_eq!(get::<Mass>(&app, light), Mass(500.0));
    assert!((get::<ComputedMass>(&app, freed).value() - 2.0).abs() < 1e-3, "it has its collider's mass again");
}

#[test]
fn a_body_from_a_save_follows_its_density() {
    let mut app = harbour();
    let saved = launch(&mut app, 0.0, ());
    run(&mut app, 1.0, 60.0);
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(app.world(), &registry).deny_all();
    let builder = builder.allow_component::<Floating>().allow_component::<WaterShape>();
    let builder = builder.allow_component::<RigidBody>().allow_component::<Transform>();
    let builder = builder.allow_component::<Mass>().allow_component::<ComputedMass>();
    let save = builder.extract_entity(saved).build();

    let (mut app, mut entities) = (harbour(), EntityHashMap::new());
    save.write_to_world(app.world_mut(), &mut entities).unwrap();
    let mut loaded = app.world_mut().entity_mut(entities[&saved]);
    loaded.insert(cuboid(RAFT)).get_mut::<Floating>().unwrap().density = 250.0;
    run(&mut app, 6.0, 60.0);
    assert_draught(&app, entities[&saved], 0.25);
}

#[test]
fn nothing_piles_up_while_a_body_is_not_simulated() {
    type Switch = fn(&mut World, Entity);
    fn clock(world: &mut World) -> Mut<'_, Time<Physics>> {
        world.resource_mut()
    }
    let dynamic: Switch = |world, it| _ = world.entity_mut(it).insert(RigidBody::Dynamic);
    let ways: [(&str, Switch, Switch); 6] = [
        ("paused", |world, _| clock(world).pause(), |world, _| clock(world).unpause()),
        ("stopped", |world, _| clock(world).set_relative_speed(0.0), |world, _| clock(world).set_relative_speed(1.0)),
        (
            "disabled",
            |world, it| _ = world.entity_mut(it).insert(RigidBodyDisabled),
            |world, it| _ = world.entity_mut(it).remove::<RigidBodyDisabled>(),
        ),
        ("asleep", |world, it| SleepBody(it).apply(world).unwrap(), |_, _| {}),
        ("kinematic", |world, it| _ = world.entity_mut(it).insert(RigidBody::Kinematic), dynamic),
        ("static", |world, it| _ = world.entity_mut(it).insert(RigidBody::Static), dynamic),
    ];
    let mut strays = Vec::new();
    for (name, stop, start) in ways {
        let mut app = harbour();
        let raft = launch(&mut app, 0.0, ());
        run(&mut app, 4.0, 60.0);
        stop(app.world_mut(), raft);
        let stopped = greatest_stray(&mut app, raft, 3);
        start(app.world_mut(), raft);
        strays.push((name, stopped.max(greatest_stray(&mut app, raft, 3))));
    }
    assert!(strays.iter().all(|(_, stray)| *stray < 0.005), "{strays:?}");
}

#[test]
fn a_body_asleep_on_land_sleeps_until_the_water_reaches_it() {
    let mut app = harbour();
    app.world_mut().spawn((RigidBody::Static, cuboid(vec3(9.0, 1.0, 9.0)), Transform::from_xyz(0.0, 0.5, 0.0)));
    let raft = launch(&mut app, 0.0, Transform::from_xyz(0.0, 1.25, 0.0));
    run(&mut app, 3.0, 60.0);
    assert!(app.world().entity(raft).contains::<Sleeping>());
    let world = app.world_mut();
    world.query_filtered::<&mut Transform, With<Ocean>>().single_mut(world).unwrap().translation.y = 2.0;
    run(&mut app, 8.0, 60.0);
    assert_half_under(place_of(&app, raft).y - 2.0);
}

#[test]
fn draught_depends_on_neither_the_speed_of_physics_nor_its_schedule() {
    for (speed, physics) in
        [(0.25, PhysicsPlugins::default()), (4.0, PhysicsPlugins::default()), (1.0, PhysicsPlugins::new(PostUpdate))]
    {
        let mut app = harbour_with(physics);
        app.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(speed);
        let rafts = [(500.0, 0.0), (20.0, 10.0)].map(|(density, x)| {
            let place = Transform::from_xyz(x, 0.5, 0.0);
            (launch(&mut app, x, (Floating::with_density(density), place)), density / 1000.0)
        });
        run(&mut app, 8.0 / f64::from(speed), 20.0);
        for (raft, share) in rafts {
            assert_draught(&app, raft, share);
            assert!(get::<LinearVelocity>(&app, raft).length() < 0.01, "at speed {speed}, share {share}");
        }
    }
}

#[test]
fn gravity_sets_how_fast_a_raft_bobs_and_not_how_deep_it_lies() {
    let rise_times = [(20.0, 1.0), (5.0, 1.0), (10.0, 0.5), (9.81, 3.0)].map(|(gravity, scale)| {
        let mut app = harbour();
        app.insert_resource(Gravity(Vec3::NEG_Y * gravity));
        let raft = launch(&mut app, 0.0, (GravityScale(scale), Transform::from_xyz(0.0, -0.1, 0.0)));
        let is_up = |_: &u32| {
            run(&mut app, 1.0 / 64.0, 64.0);
            place_of(&app, raft).y > 0.0
        };
        let steps = (1..200).find(is_up).expect("it sank");
        run(&mut app, 12.0, 20.0);
        assert_draught(&app, raft, 0.5);
        steps as f32
    });
    assert!((rise_times[1] / rise_times[0] - 2.0).abs() < 0.2 && rise_times[1] == rise_times[2], "{rise_times:?}");

    let mut app = harbour();
    let weightless = launch(&mut app, 0.0, (GravityScale(0.0), Transform::from_xyz(0.0, -3.0, 0.0)));
    run(&mut app, 2.0, 20.0);
    assert!((place_of(&app, weightless).y + 3.0).abs() < 1e-3);
}

#[test]
fn joints_share_the_lift() {
    let mut app = harbour();
    let [raft, left, right] = [0.0, 20.0, 23.0].map(|x| launch(&mut app, x, ()));
    // An eighth of a cubic metre, which weighs 500 kg in water.
    let sinker = (Floating::with_density(5000.0), WaterShape::Cuboid(CRATE), cuboid(CRATE), RigidBody::Dynamic);
    let world = app.world_mut();
    let sinker = world.spawn((sinker, Transform::from_xyz(0.0, -3.0, 0.0))).id();
    world.spawn(DistanceJoint::new(raft, sinker).with_limits(0.0, 3.0));
    world.spawn(FixedJoint::new(left, right).with_anchor(Vec3::X * 21.5));
    run(&mut app, 12.0, 60.0);
    for (raft, share) in [(raft, 0.75), (left, 0.5), (right, 0.5)] {
        assert_draught(&app, raft, share);
    }
}

#[test]
fn cargo_rests_on_the_floor_of_a_dry_hold_and_weighs_the_ship_down() {
    const PLANK: f32 = 0.2;
    let mut app = harbour();
    let side = |axis: Vec3| {
        let size = HOLD * (1.0 - axis.abs()) + PLANK * axis.abs();
        (cuboid(size), Transform::from_translation(axis * (HOLD - PLANK) / 2.0))
    };
    let planks = [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(side);
    let hull = (Floating::default(), WaterShape::Cuboid(HOLD), DryVolume::Cuboid(HOLD), RigidBody::Dynamic);
    let ship = app.world_mut().spawn((hull, Children::spawn(SpawnIter(planks.into_iter())))).id();
    // Its own dry volume must not take the water from under the ship.
    let cargo = app.world_mut().spawn((cargo(), cuboid(CRATE), RigidBody::Dynamic, DryVolume::Cuboid(CRATE))).id();
    run(&mut app, 8.0, 60.0);
    let over_floor = |app: &App| (place_of(app, cargo) - place_of(app, ship)).y + (HOLD.y - CRATE.y) / 2.0 - PLANK;
    assert!(over_floor(&app).abs() < 0.01, "{}", over_floor(&app));
    let sinkage = 0.5 * CRATE.element_product() / (HOLD.x * HOLD.z);
    assert!((place_of(&app, ship).y + sinkage).abs() < 0.2 * sinkage, "{}", place_of(&app, ship));

    app.world_mut().get_mut::<Floating>(ship).unwrap().force = Vec3::Z * 3e4;
    run(&mut app, 6.0, 5.0);
    assert!(place_of(&app, ship).z > 10.0 && over_floor(&app).abs() < 0.02, "{}", over_floor(&app));
    assert_made_no_splash(&app, cargo);
}

#[test]
fn a_body_stands_still_until_its_mesh_has_come_and_keeps_its_velocity() {
    let mut app = harbour();
    let mesh = app.world().resource::<Assets<Mesh>>().reserve_handle();
    let boat = launch(&mut app, 0.0, (WaterShape::Mesh(mesh.clone()), LinearVelocity(Vec3::X)));
    let deck = Transform::from_xyz(0.0, (RAFT.y + CRATE.y) / 2.0, 0.0);
    let load = app.world_mut().spawn((RigidBody::Dynamic, cuboid(CRATE), Mass(10.0), deck)).id();
    run(&mut app, 2.0, 60.0);
    assert_eq!((place_of(&app, boat), get(&app, boat)), (Vec3::ZERO, LinearVelocity(Vec3::X)));
    assert!(place_of(&app, load).distance(deck.translation) < 0.01, "{}", place_of(&app, load));

    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, Cuboid::from_size(RAFT).into()).unwrap();
    run(&mut app, 0.05, 60.0);
    settle(&mut app);
    assert!(greatest_stray(&mut app, boat, 2) < 0.03 && place_of(&app, boat).x > 0.3);
}

#[test]
fn physics_steps_while_bevys_pool_is_busy() {
    let mut app = harbour();
    let raft = launch(&mut app, 0.0, LinearVelocity(Vec3::X * 9.0));
    let pool = AsyncComputeTaskPool::get();
    let all_busy = Arc::new(Barrier::new(pool.thread_num() + 1));
    let occupy = |_| {
        let ((release, released), all_busy) = (mpsc::channel(), all_busy.clone());
        // The time limit only turns a deadlock into a failure.
        let task = pool.spawn(async move {
            all_busy.wait();
            released.recv_timeout(Duration::from_secs(60))
        });
        (release, task)
    };
    let tasks: Vec<_> = (0..pool.thread_num()).map(occupy).collect();
    all_busy.wait();
    run(&mut app, 0.5, 60.0);
    for (release, task) in tasks {
        assert!(release.send(()).is_ok() && block_on(task).is_ok(), "physics waited for the pool");
    }
    assert!(place_of(&app, raft).x > 1.0 && app.world().resource::<ColliderTreeOptimization>().use_async_tasks);
}
