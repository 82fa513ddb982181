//! Bodies in rivers and lakes, and on the ground.

use limpid_core::glam::{DVec2, Vec2, Vec3Swizzles, dvec3, vec3};
use limpid_core::{Atlas, Course, Inland, Outline, Plan, SEA_WATER};

use super::*;
use crate::shore::ground;

fn calm(ground: Ground, ocean_level: Option<f32>, inland: Vec<Inland>) -> Arc<Waters> {
    let sea = crate::sea(Wind::beaufort(0.0), Waves::default());
    let ocean = ocean_level.map(|level| (level, sea.clone()));
    let atlas = Atlas::new(Plan { ground, ocean, inland: inland.into_iter().map(Arc::new).collect() });
    Arc::new(Waters::from_atlas(sea, &atlas))
}

fn pool(level: f32, depth: f32) -> Inland {
    Inland::Lake { outline: Outline::Circle { center: DVec2::ZERO, radius: 10.0 }, level: Some(level), depth }
}

fn slope(rise: f32, height: f32) -> Ground {
    ground(Vec2::splat(60.0), 2.0, |at| height + rise * at.x)
}

#[test]
fn things_drift_with_a_rivers_current() {
    let course = Course {
        path: vec![dvec3(-10.0, 0.0, 0.0), dvec3(200.0, 0.0, 0.0)],
        width: 12.0,
        depth: None,
        speed: 2.0,
        ..Default::default()
    };
    let river = calm(Ground::default(), None, vec![Inland::River(course)]);
    for (mover, density) in MOVERS.into_iter().flat_map(|mover| [(mover, 500.0), (mover, 1000.0)]) {
        let thing = body(Shape::cuboid(vec3(0.4, 0.2, 0.4)), density, -0.4);
        let trial = Trial { waters: river.clone(), ..Trial::new(thing, mover) }.after(30.0);
        assert_within(0.02, trial.body.motion.velocity.x, 2.0, "Drift");
    }
}

#[test]
fn nothing_floats_beside_a_pool_or_under_its_bed() {
    let water = calm(Ground::default(), None, vec![pool(10.0, 2.0)]).at(0.0);
    let submerged = |position| {
        let mut cube = body(Shape::cuboid(Vec3::splat(0.5)), 500.0, 0.0);
        cube.motion.position = position;
        let loads = loads(&[cube], &water, 0.02)[0];
        assert_eq!(loads.force.y > 0.0, loads.submerged > 0.0);
        loads.submerged
    };
    let places = [dvec3(0.0, 9.0, 0.0), dvec3(0.0, 7.0, 0.0), dvec3(12.0, 9.0, 0.0), dvec3(0.0, 11.0, 0.0)];
    assert_eq!(places.map(submerged), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn each_of_two_waters_one_over_the_other_floats_its_own() {
    let waters = calm(Ground::default(), Some(0.0), vec![pool(10.0, 7.0)]);
    for (start, level) in [(1.0, 0.0), (4.0, 10.0), (11.0, 10.0)] {
        let raft = body(Shape::cuboid(vec3(1.0, 0.3, 1.0)), 500.0, start);
        let trial = Trial { waters: waters.clone(), ..Trial::new(raft, Mover::Own) }.after(20.0);
        assert!((trial.height() - level).abs() < 0.005, "from {start}: {}", trial.height());
    }
}

#[test]
fn a_sunken_box_lies_on_the_bed() {
    let waters = calm(slope(0.0, -6.0), Some(0.0), Vec::new());
    for rate in [20.0, 240.0] {
        let stone = turned(body(Shape::cuboid(Vec3::ONE), 2000.0, 1.0), vec3(0.3, 0.0, 0.2));
        let trial = Trial { waters: waters.clone(), step_seconds: 1.0 / rate, ..Trial::new(stone, Mover::Own) };
        let trial = trial.after(10.0);
        assert!((trial.height() + 5.5).abs() < 0.005, "{}", trial.height());
        assert_within(0.01, trial.loads.force.y, SEA_WATER * GRAVITY, "Lift on the bed");
        trial.assert_at_rest();
    }
}

#[test]
fn a_box_stays_on_a_beach_and_slides_down_a_bank() {
    for rise in [0.4_f32, 0.9] {
        let slab = body(Shape::cuboid(vec3(1.0, 0.4, 1.0)), 500.0, 20.0 + 0.2 * rise.hypot(1.0));
        let waters = calm(slope(rise, 20.0), None, Vec::new());
        let mut trial = Trial { waters, ..Trial::new(turned(slab, Vec3::Z * rise.atan()), Mover::Own) }.after(2.0);
        let sliding = 2.0 * GRAVITY * (rise - 0.6) / rise.hypot(1.0);
        if sliding > 0.0 {
            assert_within(0.02, trial.body.motion.velocity.length(), sliding, "Sliding speed");
        } else {
            trial = trial.after(60.0);
            assert!(trial.body.motion.position.xz().length() < 0.005, "{:?}", trial.body.motion);
        }
    }
}

#[test]
fn a_boat_runs_aground_and_stays_there() {
    let mut boat = body(Shape::from_triangles(&meshes::dinghy()), 300.0, 0.3);
    boat.motion.velocity.x = 5.0;
    let waters = calm(slope(0.1, -0.6), Some(0.0), Vec::new());
    let trial = Trial { waters, ..Trial::new(boat, Mover::Own) }.after(20.0);
    assert!(trial.loads.submerged < 0.25 && trial.tilt() < 30.0, "{:?}, {}", trial.loads, trial.tilt());
    trial.assert_at_rest();
}

#[test]
fn a_crate_drifts_through_under_an_aqueduct() {
    let river = |path: [_; 2], width| {
        Inland::River(Course { path: path.into(), width, depth: None, speed: 1.0, ..Default::default() })
    };
    let lower = river([dvec3(-28.0, 0.0, 0.0), dvec3(28.0, 0.0, 0.0)], 12.0);
    let upper = river([dvec3(0.0, 8.0, -28.0), dvec3(0.0, 8.0, 28.0)], 4.0);
    let waters = calm(slope(0.0, -1.1), None, vec![lower, upper]);
    let mut thing = body(Shape::cuboid(Vec3::splat(0.8)), 500.0, 0.0);
    thing.motion.position.x = -6.0;
    let mut trial = Trial { waters, ..Trial::new(thing, Mover::Own) };
    let highest = greatest(trial.record(16.0, Trial::height));
    assert!(highest < 0.1 && trial.body.motion.position.x > 4.0, "{highest}, {:?}", trial.body.motion);
}
