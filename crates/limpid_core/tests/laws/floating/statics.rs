//! Bodies at rest in flat water.

use std::f32::consts::PI;

use limpid_core::glam::vec3;

use super::*;

const SLAB: Vec3 = vec3(2.0, 0.5, 1.5);

#[test]
fn primitives_have_the_textbook_volume_and_inertia() {
    let size = vec3(2.0, 3.0, 2.0);
    for (shape, volume, about_y, about_x) in [
        (Shape::cuboid(size), 12.0, 8.0 / 12.0, 13.0 / 12.0),
        (Shape::ellipsoid(size), 2.0 * PI, 0.4, 0.65),
        (Shape::cylinder(size), 3.0 * PI, 0.5, 1.0),
    ] {
        let shape = shape.unwrap();
        let mass = shape.mass(700.0);
        assert_eq!(shape.bounds(), (-size / 2.0, size));
        assert_within(1e-4, shape.cells().iter().map(|cell| cell.volume()).sum(), volume, "Volume");
        assert_within(1e-4, mass.kg, 700.0 * volume, "Mass");
        assert_within(1e-4, mass.inertia.y_axis.y / mass.kg, about_y, "Inertia about Y");
        assert_within(1e-4, mass.inertia.x_axis.x / mass.kg, about_x, "Inertia about X");
    }
}

#[test]
fn a_box_of_density_500_settles_half_submerged() {
    for (mover, size) in MOVERS.into_iter().flat_map(|mover| [(mover, Vec3::ONE), (mover, SLAB)]) {
        let dropped = turned(body(Shape::cuboid(size), 500.0, 2.0), vec3(0.3, 0.1, 0.2));
        let trial = Trial::new(dropped, mover).after(60.0);
        assert_within(1e-3, trial.loads.submerged, 0.5, "Share under water");
        assert!(trial.height().abs() < 1e-3);
        trial.assert_at_rest();
    }
}

#[test]
fn a_ball_floats_as_deep_as_archimedes_says() {
    for draught in [0.2, 0.35, 0.5, 0.8] {
        let share = draught * draught * (3.0 - 2.0 * draught);
        let trial = Trial::new(body(Shape::ellipsoid(Vec3::ONE), 1000.0 * share, 0.0), Mover::Own).after(20.0);
        assert_within(0.03, 0.5 - trial.height(), draught, "Draught");
    }
}

#[test]
fn draught_does_not_depend_on_the_step() {
    for (mover, rate) in MOVERS.into_iter().flat_map(|mover| [20.0, 60.0, 240.0].map(|rate| (mover, rate))) {
        for density in [5.0, 300.0, 900.0] {
            let trial = Trial::new(body(Shape::cuboid(SLAB), density, 0.5), mover);
            let trial = Trial { step_seconds: 1.0 / rate, ..trial }.after(15.0);
            assert_within(2e-3, SLAB.y / 2.0 - trial.height(), SLAB.y * density / 1000.0, "Draught");
        }
    }
}

#[test]
fn draught_does_not_depend_on_gravity() {
    for (mover, gravity) in MOVERS.into_iter().flat_map(|mover| [1.6, 20.0, 60.0].map(|gravity| (mover, gravity))) {
        for density in [5.0, 900.0] {
            let trial = Trial::new(Body { gravity, ..body(Shape::cuboid(SLAB), density, 0.5) }, mover).after(40.0);
            assert_within(2e-3, SLAB.y / 2.0 - trial.height(), SLAB.y * density / 1000.0, "Draught");
        }
    }
}

#[test]
fn cargo_and_salt_change_the_draught() {
    for mover in MOVERS {
        let waters = ocean_of(1025.0, 0.0, Waves::default());
        let mut trial = Trial { waters, ..Trial::new(body(Shape::cuboid(SLAB), 300.0, 0.0), mover) };
        trial.push.force.y = -400.0 * GRAVITY;
        assert_within(1e-3, trial.after(15.0).loads.submerged, (450.0 + 400.0) / (1.5 * 1025.0), "Share under water");
    }
}

#[test]
fn the_righting_arm_is_that_of_a_wall_sided_hull() {
    let (size, calm) = (vec3(8.0, 2.0, 3.0), ocean(0.0, Waves::default()).at(0.0));
    let (metacentric_radius, centres_apart) = (size.z * size.z / 12.0, 0.5);
    for heel in [0.01_f32, 0.1, 0.5] {
        let barge = turned(body(Shape::cuboid(size), 500.0, 0.0), Vec3::X * heel);
        let loads = loads(&[barge], &calm, 1e-3)[0];
        let arm = heel.sin() * (metacentric_radius * (1.0 + heel.tan().powi(2) / 2.0) - centres_apart);
        assert_within(2e-3, -loads.torque.x / loads.force.y, arm, "Righting arm");
    }
}

/// A square beam floats flat only if 1 − 6 s + 6 s² is positive, s being its relative density: not from 0.21 to 0.79.
#[test]
fn a_square_beam_floats_flat_or_on_edge_by_its_metacentre() {
    for (density, tilt) in [(150.0, 0.0), (500.0, 45.0), (850.0, 0.0)] {
        let beam = body(Shape::cuboid(vec3(3.0, 0.5, 0.5)), density, 0.25 - density / 2000.0);
        let trial = Trial::new(turned(beam, Vec3::X * 0.1), Mover::Own).after(40.0);
        assert!((trial.tilt() - tilt).abs() < 0.5, "{density}: {}", trial.tilt());
    }
}

#[test]
fn light_and_tiny_things_settle_at_30_steps_a_second() {
    for shape in [Shape::cuboid, Shape::ellipsoid] {
        for (side, density) in [(1.0, 5.0), (0.05, 5.0), (0.05, 500.0), (0.005, 50.0)] {
            for (mover, height) in MOVERS.into_iter().flat_map(|mover| [(mover, 1.0), (mover, -2.0)]) {
                let thing = turned(body(shape(Vec3::splat(side)), density, height), vec3(0.3, 0.2, 0.1));
                let mut trial = Trial { step_seconds: 1.0 / 30.0, ..Trial::new(thing, mover) };
                let highest = greatest(trial.record(40.0, Trial::height));
                assert!(highest < 2.5, "{side} m, {density}, {mover:?}: it leapt to {highest}");
                assert_within(0.02, trial.loads.submerged, density / 1000.0, "Share under water");
                trial.assert_at_rest();
            }
        }
    }
}

#[test]
fn what_holds_nothing_is_no_shape() {
    for size in [Vec3::ZERO, vec3(1.0, -1.0, -1.0), Vec3::NAN, Vec3::INFINITY, Vec3::splat(1e-20), Vec3::splat(1e20)] {
        assert!([Shape::cuboid, Shape::ellipsoid, Shape::cylinder].iter().all(|shape| shape(size).is_none()), "{size}");
    }
    for triangles in [&[][..], &[[Vec3::ZERO, Vec3::X, Vec3::Z]], &[Vec3::AXES], &[[Vec3::ZERO, Vec3::ONE, Vec3::NAN]]]
    {
        assert!(Shape::from_triangles(triangles).is_none(), "{triangles:?}");
    }
}

#[test]
fn bad_numbers_give_no_loads_and_spoil_no_other_body() {
    let (good, water) = (body(Shape::cuboid(SLAB), 500.0, 0.0), ocean(3.0, Waves::default()).at(0.0));
    let spoilers: [fn(&mut Body); 9] = [
        |body| body.motion.position.x = f64::NAN,
        |body| body.motion.position.z = 1e300,
        |body| body.motion.rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0),
        |body| body.motion.velocity.y = f32::INFINITY,
        |body| body.motion.spin.x = f32::NAN,
        |body| body.mass = body.shape.mass(0.0),
        |body| body.mass = body.shape.mass(f32::NAN),
        |body| body.gravity = f32::NAN,
        |body| body.drag = -1.0,
    ];
    let alone = loads(std::slice::from_ref(&good), &water, 0.02)[0];
    for spoil in spoilers {
        let mut bodies = [good.clone(), good.clone()];
        spoil(&mut bodies[0]);
        assert_eq!(loads(&bodies, &water, 0.02), [Loads::default(), alone]);
        let pushes = [Loads { force: Vec3::NAN, ..Loads::default() }; 3];
        assert_eq!(advance(&mut bodies, &pushes, Some(&water), 0.02)[0], Loads::default());
        assert!(bodies[1].motion.position.is_finite() && bodies[1].motion != good.motion);
    }
    for step in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut bodies = [good.clone()];
        assert_eq!(loads(&bodies, &water, step), [Loads::default()]);
        advance(&mut bodies, &[], Some(&water), step);
        assert_eq!(bodies[0].motion, good.motion);
    }
}
