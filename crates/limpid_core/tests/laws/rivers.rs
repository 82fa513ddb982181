//! Rivers along a path keep their discharge, and fall where the path does.

use limpid_core::glam::{DVec3, Vec2, Vec3Swizzles, dvec2, vec2};
use limpid_core::{Course, Ground, Heightmap, Inland, Moment, Outline, RiverFault, Tile};

use crate::flow::{discharge, playback, rand};
use crate::shore::ground;

fn course<const N: usize>(path: [[i32; 3]; N], width: f32, depth: Option<f32>, speed: f32) -> Course {
    Course { path: path.map(|it| DVec3::from(it.map(f64::from))).into(), width, depth, speed, ..Default::default() }
}

fn water(ground: Ground, courses: impl IntoIterator<Item = Course>) -> Moment {
    playback(ground, courses.into_iter().map(Inland::River)).waters_at(0.0).at(0.0)
}

fn across(water: &Moment, x: f64) -> f64 {
    discharge(water, dvec2(x, -12.0), dvec2(x, 12.0))
}

fn assert_near(found: f64, expected: f64, what: &str) {
    println!("{what}: {}", found / expected);
    assert!((found / expected - 1.0).abs() < 0.05, "{what}: {found}, and not {expected}");
}

fn faults(water: &Moment) -> &[RiverFault] {
    water.waters().body(1).unwrap().faults()
}

#[test]
fn a_river_quickens_in_narrows_and_keeps_its_discharge() {
    let straight = course([[-60, 1, 0], [-20, 1, 0], [0, 1, 0], [20, 0, 0], [60, 0, 0]], 10.0, Some(1.5), 1.5);
    let by_width = water(Ground::default(), [Course { widths: vec![10.0, 10.0, 4.0, 10.0, 14.0], ..straight.clone() }]);
    let gorge = ground(vec2(140.0, 30.0), 0.25, |at| if at.x.abs() < 8.0 && at.y.abs() > 2.0 { 3.0 } else { -9.0 });
    for water in [by_width, water(gorge, [straight])] {
        for x in [-50.0, -15.0, -3.0, 0.0, 5.0, 15.0, 50.0] {
            assert_near(across(&water, x), 22.5, "A river's discharge");
        }
        let middle = water.sample(dvec2(0.0, 0.0)).unwrap();
        assert!(
            middle.velocity.x > 3.2 && (middle.height - 1.0).abs() < 0.4 && faults(&water).is_empty(),
            "{middle:?}"
        );
    }
}

#[test]
fn there_is_an_eddy_behind_a_rock_and_a_pillow_before_it() {
    let bed = ground(vec2(100.0, 20.0), 0.25, |at| if at.length() < 1.2 { 1.0 } else { -1.2 });
    let water = water(bed, [course([[-40, 0, 0], [40, 0, 0]], 10.0, None, 2.0)]);
    let at = |x, z| water.sample(dvec2(x, z)).unwrap();
    let [before, beside, behind] = [at(-1.6, 0.0), at(0.5, 2.2), at(2.0, 0.0)];
    assert!(behind.velocity.x < 0.0 && beside.velocity.x > 2.3, "{behind:?}, {beside:?}");
    assert!(before.height > beside.height + 0.12, "{before:?}, {beside:?}");
}

#[test]
fn a_tributary_ends_in_its_host_and_adds_to_it() {
    let (host, tributary) = (
        course([[-70, 1, 0], [70, 0, 0]], 12.0, Some(1.5), 2.0),
        course([[0, 2, -60], [0, 1, 0]], 10.0, Some(1.0), 2.0),
    );
    for courses in [[host.clone(), tributary.clone()], [tributary, host]] {
        let water = water(Ground::default(), courses);
        assert_near(across(&water, -30.0), 36.0, "Above a junction");
        assert_near(across(&water, 30.0), 56.0, "Below it");
        assert!((-20..20).all(|x| (7..30).all(|z| water.height(dvec2(x.into(), z.into())).is_none())));
        let heights: Vec<f32> =
            (-400..110).map(|step| water.height(dvec2(1.0, 0.05 * f64::from(step))).unwrap()).collect();
        assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.03));
        assert!(water.sample(dvec2(0.0, 3.0)).unwrap().velocity.x > 1.8);
    }
}

#[test]
fn two_rivers_that_end_at_a_source_feed_it() {
    let branch = |z| course([[-50, 1, z], [0, 0, 0]], 6.0, Some(1.0), 1.0);
    let water =
        water(Ground::default(), [branch(-30), branch(30), course([[0, 0, 0], [60, 0, 0]], 10.0, Some(2.0), 3.0)]);
    assert_near(across(&water, 40.0), 12.0, "Below a fork");
}

#[test]
fn a_sheer_step_is_a_waterfall() {
    for (run, height, depth, speed) in
        [(2, 30, None, 5.0), (0, 9, Some(1.2), 2.0), (0, 3, Some(1.0), 2.0), (1, 20, Some(0.5), 1.5)]
    {
        let water = water(
            Ground::default(),
            [course([[-60, height, 0], [0, height, 0], [run, 0, 0], [60, 0, 0]], 8.0, depth, speed)],
        );
        let falls: Vec<_> = water.waters().body(1).unwrap().waterfalls().collect();
        let jet = falls[0].jets[8];
        assert!(
            falls.len() == 1
                && jet.lip.x.abs() < 1e-6
                && jet.landing().y.abs() < 0.01
                && jet.landing_velocity().length() < 25.0
        );
        let ratio = jet.landing().x / rand(jet.discharge.into(), f64::from(height) - f64::from(depth.unwrap_or(1.4)));
        println!("A fall of {height} m lands at {ratio} of Rand's distance");
        assert!((ratio - 1.0).abs() < 0.2);
        for sample in (-1000..1000).filter_map(|step| Some((step, water.sample(dvec2(0.05 * f64::from(step), 0.3))?))) {
            let level = if sample.0 <= 0 { height as f32 } else { 0.0 };
            assert!((sample.1.height - level).abs() < 0.7 && sample.1.velocity.length() < 2.0 * speed, "{sample:?}");
        }
        if let Some(depth) = depth {
            for x in [-30.0, -1.0, 15.0] {
                assert_near(across(&water, x), f64::from(8.0 * depth * speed), "Discharge at a fall");
            }
        }
    }
}

#[test]
fn a_path_may_start_and_end_with_a_fall() {
    let water =
        water(Ground::default(), [course([[0, 9, 0], [0, 6, 0], [30, 5, 0], [30, 3, 0], [30, 0, 0]], 4.0, None, 1.0)]);
    let drops: Vec<f32> = water.waters().body(1).unwrap().waterfalls().map(|it| it.jets[8].drop.round()).collect();
    assert_eq!(drops, [3.0, 5.0]);
}

#[test]
fn speeds_along_a_river_are_obeyed() {
    let speeds = Course { speeds: vec![1.0, 3.0], ..course([[-60, 1, 0], [60, 0, 0]], 8.0, None, 1.0) };
    for depth in [None, Some(1.0)] {
        let water = water(Ground::default(), [Course { depth, ..speeds.clone() }]);
        for (x, speed) in [(-58.0, 1.0), (0.0, 2.0), (58.0, 3.0)] {
            assert_near(water.sample(dvec2(x, 0.0)).unwrap().velocity.x.into(), speed, "A given speed");
        }
        assert_eq!(matches!(faults(&water), [RiverFault::Leaks { .. }]), depth.is_some());
    }
}

#[test]
fn a_river_that_crosses_itself_is_reported_and_has_no_steps() {
    let path = [[-60, 6, 0], [20, 5, 0], [40, 4, 20], [20, 3, 40], [0, 2, 20], [0, 0, -60]];
    let water = water(Ground::default(), [course(path, 8.0, None, 2.0)]);
    assert!(matches!(faults(&water), [RiverFault::Crosses { points: [0, 4], .. }]), "{:?}", faults(&water));
    let samples: Vec<_> = crate::scattered(20_000, 30.0).filter_map(|at| water.sample(at)).collect();
    assert!(samples.iter().all(|it| it.velocity.length() < 3.0 && !(2.2..4.8).contains(&it.height)));
}

#[test]
fn carving_frees_a_buried_river_and_banks_up_a_hanging_one() {
    let hills = Heightmap::from_fn([241, 161].into(), Vec2::splat(0.5), |at| 1.0 + 3.0 * (0.1 * at.x).sin()).unwrap();
    let course = course([[-50, 1, 0], [50, 0, 0]], 8.0, Some(1.2), 1.5);
    let lake = Inland::Lake {
        outline: Outline::polygon([[0.0, 15.0], [25.0, 15.0], [25.0, 35.0], [0.0, 35.0]]),
        level: Some(1.0),
        depth: 2.0,
    };
    let carved = hills.carved([&Inland::River(course.clone()), &lake]);
    assert!((carved.height_at(dvec2(12.0, 25.0)).unwrap() + 1.0).abs() < 0.05);
    assert_eq!(carved.height_at(dvec2(-15.0, -35.0)), hills.height_at(dvec2(-15.0, -35.0)));
    for x in (-45..35).map(f64::from) {
        let (level, height) = (0.5 - 0.01 * x as f32, |z| carved.height_at(dvec2(x, z)).unwrap());
        assert!((level - height(0.0) - 1.2).abs() < 0.05 && height(4.0) > level && height(-4.5) > level, "at {x}");
    }
    let on = |map: Heightmap| water([Tile::from(std::sync::Arc::new(map))].into_iter().collect(), [course.clone()]);
    let (buried, freed) = (on(hills), on(carved));
    assert!(matches!(faults(&buried), [RiverFault::Buried { point: 0, .. }]) && faults(&freed).is_empty());
    assert_near(across(&freed, 15.0), across(&freed, -15.0), "Discharge in a carved bed");
    assert!(
        crate::scattered(3000, 100.0).filter_map(|at| buried.sample(at)).all(|it| it.velocity.xz().length() < 12.0)
    );
}
