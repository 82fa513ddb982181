//! Which body answers, where one lies over another.

use std::sync::Arc;

use limpid_core::floating::{Body as RigidBody, Shape, loads};
use limpid_core::glam::{DVec2, DVec3, Quat, Vec3, dvec3};
use limpid_core::{Atlas, Body, Choice, Inland, Moment, Outline, Plan, Waters, Waves, Wind};

use crate::{scattered, sea};

const LAKE: usize = 1;

/// A lake 1 m deep and 20 m in radius, at this level over the open sea.
fn raised_lake(level: f32, force: f32) -> Moment {
    let sea = sea(Wind::beaufort(force), Waves::default());
    let outline = Outline::Circle { center: DVec2::ZERO, radius: 20.0 };
    let inland = vec![Arc::new(Inland::Lake { outline, level: Some(level), depth: 1.0 })];
    let atlas = Atlas::new(Plan { ocean: Some((0.0, sea.clone())), inland, ..Plan::default() });
    Arc::new(Waters::from_atlas(sea, &atlas)).at(3.0)
}

#[test]
fn each_choice_gets_its_body_alone_and_in_a_batch() {
    let (water, points) = (raised_lake(10.0, 4.0), scattered(301, 80.0));
    let points: Vec<DVec2> = points.filter(|point| (point.length() - 20.0).abs() > 0.5).collect();
    let (ocean, lake) = (Some(Body::OCEAN), Some(LAKE));
    for (choice, under_lake, beside) in [
        (Choice::Highest, lake, ocean),
        (Choice::Nearest(3.0), ocean, ocean),
        (Choice::Nearest(-50.0), ocean, ocean),
        (Choice::Nearest(7.0), lake, ocean),
        (Choice::Nearest(f32::NAN), lake, ocean),
        (Choice::Only(Body::OCEAN), ocean, ocean),
        (Choice::Only(LAKE), lake, None),
        (Choice::Only(7), None, None),
    ] {
        let chosen = water.choose(choice);
        for ((&point, sample), height) in points.iter().zip(chosen.samples(&points)).zip(chosen.heights(&points)) {
            let body = if point.length() < 20.0 { under_lake } else { beside };
            assert_eq!(sample.map(|it| it.body), body, "{choice:?} at {point}");
            assert_eq!(sample, body.and_then(|body| water.sample_of(body, point)));
            assert_eq!((sample, height), (chosen.sample(point), chosen.height(point)));
        }
    }
}

#[test]
fn rays_and_points_can_ask_one_body() {
    let water = raised_lake(10.0, 0.0);
    let hit = |choice| water.choose(choice).cast_ray(DVec3::Y * 20.0, DVec3::NEG_Y, 50.0).unwrap();
    let hits = [Choice::Highest, Choice::Only(Body::OCEAN)].map(hit);
    assert_eq!(hits.map(|hit| (hit.surface.body, hit.distance.round())), [(LAKE, 10.0), (Body::OCEAN, 20.0)]);

    let immersion = |choice, height| water.choose(choice).immersion(DVec3::Y * height);
    assert_eq!(immersion(Choice::Highest, 9.5), Some((LAKE, 0.5)));
    assert_eq!(immersion(Choice::Highest, -2.0), Some((Body::OCEAN, 2.0)));
    assert_eq!([immersion(Choice::Only(Body::OCEAN), 9.5), immersion(Choice::Only(LAKE), -2.0)], [None; 2]);
    assert_eq!(immersion(Choice::Only(7), 9.5), None);
}

#[test]
fn a_lake_within_reach_of_a_gales_crests_does_not_lift_what_floats_under_it() {
    let water = raised_lake(5.0, 8.0);
    assert!(water.reach(Body::OCEAN) > 5.0);
    let shape = Arc::new(Shape::cuboid(Vec3::splat(0.4)).unwrap());
    for point in scattered(20, 20.0) {
        let height = water.height_of(Body::OCEAN, point).unwrap();
        let cube = RigidBody::new(shape.clone(), 500.0, dvec3(point.x, height.into(), point.y), Quat::IDENTITY);
        let submerged = loads(&[cube], &water, 0.02)[0].submerged;
        assert!((submerged - 0.5).abs() < 0.01, "{submerged} at {point}");
    }
}
