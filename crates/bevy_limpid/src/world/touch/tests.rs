use std::sync::Arc;

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

use super::{Disturbances, Stamp};
use crate::prelude::*;
use crate::world::testing::*;
use WaterEventKind::*;

/// Moves by the water's clock.
#[derive(Component)]
struct Path(fn(f32) -> Vec3);

fn flat_sea() -> App {
    let follow = |mut things: Query<(&Path, &mut Transform)>, clock: Res<WaterClock>| {
        things.iter_mut().for_each(|(path, mut place)| place.translation = path.0(clock.seconds as f32));
    };
    sea_with(Wind::beaufort(0.0), |app| _ = app.init_asset::<SkinnedMeshInverseBindposes>().add_systems(Update, follow))
}

fn ball(app: &mut App, width: f32, path: fn(f32) -> Vec3) -> Entity {
    app.world_mut().spawn((Disturber::default(), WaterShape::Ellipsoid(Vec3::splat(width)), Path(path))).id()
}

fn heard(app: &App, kind: WaterEventKind) -> Vec<(f64, WaterEvent)> {
    app.world().resource::<Heard>().0.iter().copied().filter(|(_, event)| event.kind == kind).collect()
}

fn stamps(app: &App) -> Vec<Stamp> {
    app.world().resource::<Disturbances>().between(i64::MIN, i64::MAX).copied().collect()
}

#[test]
fn a_thing_that_dives_and_leaps_out_enters_splashes_and_leaves() {
    let mut app = flat_sea();
    let [stone, boulder] =
        [0.05, 1.0].map(|width| ball(&mut app, width, |t| vec3(7.0, 6.0 * (t - 1.0).abs() - 3.0, 2.0)));
    run(&mut app, 2.0, 20.0);
    let of =
        |entity| app.world().resource::<Heard>().0.iter().map(|it| it.1).filter(move |it| it.entity == Some(entity));
    for entity in [stone, boulder] {
        assert_eq!(of(entity).map(|it| it.kind).collect::<Vec<_>>(), [Entered, Splashed, Left]);
        assert!(of(entity).all(|it| it.position.distance(vec3(7.0, 0.0, 2.0)) < 0.01 && it.material.is_none()));
    }
    assert!(of(stone).zip(of(boulder)).all(|(small, large)| small.strength + 0.3 < large.strength));
    let bursts = &app.world().resource::<Disturbances>().bursts;
    assert!(bursts.iter().filter(|it| it.depth == 0.0).all(|it| (3.0..=8.0).contains(&it.velocity.y)));
    assert!(bursts.iter().any(|it| it.depth > 0.0));
}

#[test]
fn a_heavy_cube_throws_more_water_than_a_light_sheet_at_the_same_speed() {
    let [sheet, cube] = [(vec3(2.0, 0.02, 2.0), 12.5), (Vec3::ONE, 500.0)].map(|(size, density)| {
        let mut app = flat_sea();
        let thrown = FloatingMotion::thrown(Vec3::NEG_Y * 6.0);
        let place = Transform::from_xyz(0.0, 0.5 * size.y + 0.15, 0.0);
        app.world_mut().spawn((
            Floating { density, ..default() },
            thrown,
            Disturber::default(),
            WaterShape::Cuboid(size),
            place,
        ));
        run(&mut app, 0.4, 60.0);
        let drops = app.world().resource::<Disturbances>().bursts.iter().filter(|it| it.depth == 0.0);
        drops.map(|it| it.amount * it.drop_radius.powi(3) * it.velocity.y.powi(2)).sum::<f32>()
    });
    assert!(cube > 0.0 && sheet < 0.02 * cube, "{sheet} against {cube}");
}

#[test]
fn entering_makes_a_gust_two_metres_wide_that_fades_in_a_second_and_a_half() {
    let mut app = flat_sea();
    ball(&mut app, 0.2, |t| vec3(3.0, 0.3 - t, 0.0));
    run(&mut app, 0.5, 60.0);
    let (entered, _) = heard(&app, Entered)[0];
    let gust = |age: f64| app.world().resource::<crate::world::weather::Breeze>().gusts(entered + age).next().unwrap();
    assert!(gust(0.2).0.distance(vec2(3.0, 0.0).into()) < 0.01 && gust(0.2).1 == 1.0);
    assert!(gust(0.2).2 > 0.9 && (0.05..0.5).contains(&gust(1.1).2) && gust(1.51).2 == 0.0);
}

#[test]
fn events_are_rationed_and_entering_still_pairs_with_leaving() {
    let mut app = flat_sea();
    let things: Vec<Entity> = (0..60).map(|_| ball(&mut app, 0.2, |t| Vec3::Y * 0.3 * (40.0 * t).cos())).collect();
    run(&mut app, 3.0, 120.0);
    assert!((60..=16 + 3 * 30).contains(&heard(&app, Splashed).len()), "{}", heard(&app, Splashed).len());
    let all = &app.world().resource::<Heard>().0;
    let own: Vec<_> = all.iter().filter(|(_, it)| it.entity == Some(things[59]) && it.kind != Splashed).collect();
    assert!(own.len() > 5 && own.windows(2).all(|it| it[0].1.kind != it[1].1.kind && it[1].0 - it[0].0 > 0.24));
}

#[test]
fn a_pause_a_hitch_and_a_teleport_store_up_nothing() {
    let mut app = flat_sea();
    ball(&mut app, 1.0, |t| Vec3::X * (3.0 * t + if t > 4.0 { 60.0 } else { 0.0 }));
    run(&mut app, 1.0, 60.0);
    let before = stamps(&app).len();
    app.world_mut().resource_mut::<WaterClock>().speed = 0.0;
    run(&mut app, 1.0, 60.0);
    assert!(before > 20 && stamps(&app).len() == before);
    *app.world_mut().resource_mut::<WaterClock>() = WaterClock { seconds: 2.0, speed: 1.0 };
    run(&mut app, 3.0, 60.0);
    let all = stamps(&app);
    assert!(all.iter().all(|it| it.before.centre.distance(it.after.centre) < 0.11));
    assert!(all.iter().all(|it| !(13.0..71.0).contains(&it.after.centre.x)));
    assert!(all.iter().any(|it| (4.4..4.6).contains(&it.after.centre.x)), "the hitch left a gap");
}

#[test]
fn a_thing_at_rest_leaves_no_mark() {
    let mut app = flat_sea();
    ball(&mut app, 1.0, |_| Vec3::ZERO);
    run(&mut app, 1.0, 60.0);
    assert!(app.world().resource::<Disturbances>().is_empty());
}

#[test]
fn a_skinned_mesh_disturbs_the_water_with_the_bone_that_moves() {
    let mut app = flat_sea();
    let world = app.world_mut();
    let root = world.spawn(Disturber::default()).id();
    let paths: [fn(f32) -> Vec3; 2] = [|_| Vec3::X * 5.0, |t| Vec3::Z * t];
    let joints = paths.map(|path| world.spawn((Path(path), Transform::default(), ChildOf(root))).id());
    let [mut skin, other] = [0, 1].map(|joint| {
        Mesh::from(Cuboid::new(0.2, 1.0, 0.2))
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[joint; 4]; 24]))
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 24])
    });
    skin.merge(&other).unwrap();
    let inverse_bindposes = world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; 2]));
    let mesh = Mesh3d(world.add_asset(skin));
    world.spawn((mesh, SkinnedMesh { inverse_bindposes, joints: joints.into() }, ChildOf(root)));
    run(&mut app, 1.0, 60.0);
    let all = stamps(&app);
    assert!(all.len() > 20 && all.iter().all(|it| it.after.centre.x.abs() < 0.01 && it.after.radii.x < 0.15));
}

#[test]
fn waves_break_on_sand_and_dash_on_rock_and_a_patch_names_the_material() {
    let mud = ShorePatch { material: ShoreMaterial::Mud, radius: f32::INFINITY };
    for (slope, patch, expected) in
        [(0.05, None, ShoreMaterial::Sand), (1.5, None, ShoreMaterial::Rock), (0.05, Some(mud), mud.material)]
    {
        let mut app = sea(Wind::beaufort(4.0));
        let shore = Heightmap::from_fn(UVec2::splat(161), Vec2::ONE, |at| (slope * (at.x - 40.0)).clamp(-6.0, 5.0));
        app.world_mut().spawn((Ground::Heights(Arc::new(shore.unwrap())), ShoreListener));
        app.world_mut().spawn_batch(patch);
        settle(&mut app);
        run(&mut app, 15.0, 20.0);
        let breaks = heard(&app, Broke);
        assert!((10..=3 + 15 * 4).contains(&breaks.len()), "{}", breaks.len());
        let place = if expected == ShoreMaterial::Rock { 39.0..41.0 } else { 5.0..30.0 };
        assert!(
            breaks.iter().all(|(_, it)| it.material == Some(expected) && place.contains(&it.position.x)),
            "{breaks:?}"
        );
        assert_eq!(app.world().resource::<Disturbances>().bursts.is_empty(), expected != ShoreMaterial::Rock);
    }
}
