//! Lakes, rivers and influences.

use std::sync::Arc;

use limpid_core::glam::{DAffine3, DVec2, DVec3, Vec2, Vec3Swizzles, dvec2, dvec3, uvec2};
use limpid_core::{
    Atlas, Course, Ground, Influence, Inland, NoWater, Outline, Painting, Plan, Sea, SeaState, Tile, Waters, Wind,
};

use crate::shore::{self, ground};

fn sea(wind_speed: f32) -> Sea {
    Sea::new(1, SeaState { wind: Wind { speed: wind_speed, from_deg: 270.0 }, ..Default::default() }).unwrap()
}

fn lake(outline: Outline, level: Option<f32>) -> Inland {
    Inland::Lake { outline, level, depth: Inland::DEFAULT_DEPTH }
}

fn circle(x: f64, radius: f32, level: f32) -> Inland {
    lake(Outline::Circle { center: dvec2(x, 0.0), radius }, Some(level))
}

fn atlas(ground: Ground, ocean: Option<(f32, Sea)>, inland: impl IntoIterator<Item = Inland>) -> Atlas {
    Atlas::new(Plan { ground, ocean, inland: inland.into_iter().map(Arc::new).collect() })
}

fn waters(wind_speed: f32, ground: Ground, inland: impl IntoIterator<Item = Inland>) -> Arc<Waters> {
    Arc::new(Waters::from_atlas(sea(wind_speed), &atlas(ground, None, inland)))
}

fn significant_height(waters: &Arc<Waters>, at: DVec2, level: f32) -> f32 {
    let moments = (0..20).map(|step| waters.at(3.7 * f64::from(step)));
    let heights = moments
        .flat_map(|now| (0..50).map(move |step| now.height(at + dvec2(0.0, f64::from(step) - 25.0)).unwrap() - level));
    4.0 * (heights.map(|height| height * height).sum::<f32>() / 1000.0).sqrt()
}

#[test]
fn each_lake_has_its_own_level_and_bounds() {
    let bent = Outline::polygon([[100.0, 0.0], [120.0, 0.0], [120.0, 5.0], [105.0, 5.0], [105.0, 20.0], [100.0, 20.0]]);
    let corners = [[200.0, 0.0], [210.0, 0.0], [210.0, 10.0], [200.0, 10.0]].map(DVec2::from);
    let square = Outline::of_triangles([[corners[0], corners[1], corners[2]], [corners[0], corners[3], corners[2]]]);
    let now =
        waters(0.0, Ground::default(), [circle(0.0, 30.0, 40.0), lake(bent, Some(100.0)), lake(square, None)]).at(0.0);
    let inside = [(29.98, 0.0, 40.0), (119.9, 4.9, 100.0), (104.9, 19.0, 100.0), (205.0, 5.0, 0.0), (200.05, 9.0, 0.0)];
    assert!(inside.iter().all(|&(x, z, level)| now.height(dvec2(x, z)) == Some(level)));
    let outside = [(30.02, 0.0), (22.0, 22.0), (106.0, 6.0), (99.9, 10.0), (210.05, 5.0)];
    assert!(outside.iter().all(|&(x, z)| now.height(dvec2(x, z)).is_none()));
    assert_eq!((now.depth(dvec3(0.0, 38.0, 0.0)), now.depth(dvec3(35.0, 38.0, 0.0))), (Some(2.0), None));
    let hit = now.cast_ray(dvec3(-60.0, 46.0, 0.0), dvec3(10.0, -1.0, 0.0), 1e3).unwrap();
    assert!(hit.position.abs_diff_eq(dvec3(0.0, 40.0, 0.0), 0.01));
    assert_eq!(now.cast_ray(dvec3(-60.0, 42.0, 0.0), dvec3(10.0, -1.0, 0.0), 1e3), None);
}

#[test]
fn a_basin_fills_to_its_spill_point_or_its_level() {
    // A bowl with a pit in its side and a notch at 7 m, beside another that is not joined to it.
    let bowls = ground(Vec2::new(300.0, 150.0), 1.0, |at| {
        let rim = if at.y.abs() < 3.0 && at.x < -50.0 { 7.0 } else { 12.0 };
        let pit = if at.distance(Vec2::new(-30.0, 0.0)) < 3.0 { 1.5 } else { 0.0 };
        (0.25 * at.distance(Vec2::new(-50.0, 0.0)).min(at.distance(Vec2::new(70.0, 0.0))) - pit).min(rim)
    });
    for (level, expected) in [(None, 7.0), (Some(5.5), 5.5)] {
        let now = waters(0.0, bowls.clone(), [lake(Outline::Basin(dvec2(-30.0, 0.0)), level)]).at(0.0);
        let (point, still) = now.sample_with_bed(dvec2(-50.0, 0.0)).unwrap();
        assert!((point.height - expected).abs() < 0.02 && (still.depth.unwrap() - expected).abs() < 0.02, "{point:?}");
        assert_eq!(
            (now.height(dvec2(70.0, 0.0)), now.height(dvec2(-50.0, 4.0 * f64::from(expected) + 0.5))),
            (None, None)
        );
    }
    let fault =
        |point, level| atlas(bowls.clone(), None, [lake(Outline::Basin(point), level)]).inland().next().unwrap().err();
    assert_eq!(fault(dvec2(0.0, 70.0), None), Some(NoWater::NoHollow));
    assert_eq!(fault(dvec2(0.0, 70.0), Some(3.0)), Some(NoWater::UnderGround(12.0)));
    assert_eq!(fault(dvec2(0.0, 700.0), None), Some(NoWater::NoGround));
    let line = Outline::Edges([[0.0, 1.0], [1.0, 2.0], [2.0, 0.0]].map(|ends| ends.map(DVec2::splat)).into());
    assert_eq!(atlas(bowls, None, [lake(line, Some(99.0))]).inland().next().unwrap().err(), Some(NoWater::NoArea));
}

#[test]
fn a_lakes_waves_grow_with_its_own_fetch() {
    for (radius, speed) in
        [100.0, 200.0, 500.0, 3000.0].into_iter().flat_map(|it| [3.0, 6.0, 10.0, 20.0].map(|speed| (it, speed)))
    {
        let lake = waters(speed, Ground::default(), [circle(0.0, radius, 50.0)]);
        let [upwind, middle] =
            [-0.9, 0.0].map(|share| significant_height(&lake, dvec2(share * f64::from(radius), 0.0), 50.0));
        let jonswap = 1.63e-3 * speed * (radius / 9.81).sqrt();
        println!("Hs over JONSWAP's, at a fetch of {radius} m and {speed} m/s: {}", middle / jonswap);
        assert!((0.7..1.3).contains(&(middle / jonswap)) && upwind < 0.5 * middle, "{upwind}, {middle}, {jonswap}");
    }
}

#[test]
fn a_pool_sloshes_and_a_pond_of_its_size_does_not() {
    let bowl = ground(Vec2::splat(20.0), 0.25, |at| 0.3 * at.length() - 1.5);
    let height = |speed, ground| {
        shore::significant_height(
            &shore::record(&waters(speed, ground, [circle(0.0, 5.5, 0.0)]), &[DVec2::ZERO], 0.7, 300)[0],
        )
    };
    let [pool, pond, calm] = [height(2.0, Ground::default()), height(2.0, bowl), height(0.0, Ground::default())];
    assert!((0.015..0.06).contains(&pool) && pond < 0.004 && calm == 0.0, "{pool}, {pond}, {calm}");
}

#[test]
fn a_river_runs_downhill_along_its_path_at_its_speed() {
    let path = vec![dvec3(0.0, 9.0, 0.0), dvec3(60.0, 8.0, 20.0), dvec3(90.0, 8.3, 70.0), dvec3(150.0, 2.0, 80.0)];
    let course = Course { path, width: 8.0, depth: None, speed: 2.0, ..Default::default() };
    let now = waters(0.0, Ground::default(), [Inland::River(course.clone())]).at(3.0);
    let mut last = f32::MAX;
    for pair in course.centreline(1.0).windows(2) {
        let (here, heading) = (now.sample(pair[0].xz()).unwrap(), (pair[1] - pair[0]).xz().normalize());
        assert!(here.height <= last + 1e-3 && (f64::from(here.height) - pair[0].y).abs() < 0.15);
        assert!(here.velocity.xz().distance(2.0 * heading.as_vec2()) < 0.1, "{here:?}");
        assert!(
            now.height(pair[0].xz() + 3.8 * heading.perp()).is_some()
                && now.height(pair[0].xz() + 4.2 * heading.perp()).is_none()
        );
        last = here.height;
    }
}

#[test]
fn a_river_leaves_a_lake_and_enters_the_sea_with_no_seam() {
    // The path's ends are a little off both levels, as a hand would place them.
    let river = Inland::River(Course {
        path: vec![dvec3(-105.0, 5.3, 0.0), dvec3(10.0, 0.4, 0.0)],
        width: 8.0,
        depth: None,
        speed: 1.5,
        ..Default::default()
    });
    let slope = ground(Vec2::new(400.0, 200.0), 1.0, |at| {
        let is_cut = (at.y.abs() < 4.0 && at.x > -130.0) || at.distance(Vec2::new(-130.0, 0.0)) < 29.0;
        (0.5 - at.x * 0.055).min(6.0) - if is_cut { 2.2 } else { 0.0 }
    });
    let sea = sea(4.0);
    let waters =
        Arc::new(Waters::from_atlas(sea.clone(), &atlas(slope, Some((0.0, sea)), [river, circle(-130.0, 30.0, 5.0)])));
    assert_eq!(waters.body(1).unwrap().hosts, [Some(2), Some(0)]);
    for now in [1.0, 7.5].map(|seconds| waters.at(seconds)) {
        let lines = [
            (dvec2(-155.0, 1.0), DVec2::X, 12_000),
            (dvec2(25.0, -15.0), DVec2::Y, 1500),
            (dvec2(-110.0, -15.0), DVec2::Y, 1500),
        ];
        for (start, heading, count) in lines {
            let samples: Vec<_> =
                (0..count).map(|step| now.sample(start + heading * 0.02 * f64::from(step)).unwrap()).collect();
            for (step, pair) in samples.windows(2).enumerate() {
                assert!((pair[0].height - pair[1].height).abs() < 0.02, "{start}, {step}: {pair:?}");
            }
        }
        assert!(now.sample(dvec2(-50.0, 0.0)).unwrap().velocity.x > 1.2);
    }
}

#[test]
fn an_influence_steers_and_calms_only_within_its_box_and_its_map() {
    let half_painted = Painting::new(uvec2(8, 1), |column, _| [if column < 4 { 255 } else { 0 }, 0, 0, 255]).unwrap();
    let influence = Influence {
        box_from_world: DAffine3::from_scale(DVec3::splat(40.0)).inverse(),
        is_round: false,
        feather: 0.2,
        map: Some(half_painted),
        flow: Some(Vec2::new(0.0, 3.0)),
        flow_map: None,
        calm: 1.0,
        foam: 0.0,
    };
    let now = |level| {
        Arc::new(Waters::new(
            sea(8.0),
            Ground::default(),
            vec![Some(limpid_core::Body::open_sea(level))],
            vec![influence.clone()],
        ))
        .at(5.0)
    };
    let calmed = now(0.0).sample(dvec2(-10.0, 0.0)).unwrap();
    assert_eq!((calmed.height, calmed.velocity.xz()), (0.0, Vec2::new(0.0, 3.0)));
    for (level, point) in [(0.0, dvec2(10.0, 0.0)), (0.0, dvec2(-24.0, 0.0)), (30.0, dvec2(-10.0, 0.0))] {
        assert!((now(level).height(point).unwrap() - level - sea(8.0).at(5.0).height(point)).abs() < 1e-4);
    }
}

#[test]
fn meshes_and_turned_heightmaps_give_the_same_ground() {
    let height = |at: DVec2| 0.1 * at.x - 0.03 * at.y + 2.0;
    let corners =
        [[-20.0, -10.0], [20.0, -10.0], [20.0, 10.0], [-20.0, 10.0]].map(|at| dvec3(at[0], height(at.into()), at[1]));
    let mesh =
        Tile::from_triangles(&[[corners[0], corners[1], corners[2]], [corners[0], corners[2], corners[3]]]).unwrap();
    // A quarter turn takes the map's x to the world's −z, and its z to x.
    let unturned = limpid_core::Heightmap::from_fn(uvec2(11, 21), Vec2::ONE, |at| {
        height(2.0 * dvec2(at.y.into(), (-at.x).into())) as f32 / 2.0 - 1.0
    })
    .unwrap();
    let transform = DAffine3::from_translation(2.0 * DVec3::Y)
        * DAffine3::from_rotation_y(std::f64::consts::FRAC_PI_2)
        * DAffine3::from_scale(DVec3::splat(2.0));
    for tile in [mesh, Tile::placed(Arc::new(unturned), transform).unwrap()] {
        let ground: Ground = [tile].into_iter().collect();
        for point in [dvec2(-19.9, 9.9), dvec2(3.3, -7.1), dvec2(19.0, 0.0)] {
            assert!((f64::from(ground.height_at(point).unwrap()) - height(point)).abs() < 1e-3);
        }
        assert_eq!(ground.height_at(dvec2(0.0, 10.5)), None);
    }
}

#[test]
fn a_revised_atlas_keeps_the_maps_that_have_not_changed() {
    let first = atlas(Ground::default(), None, [circle(0.0, 5.0, 1.0), circle(50.0, 5.0, 2.0)]);
    let near_the_first = ground(Vec2::splat(20.0), 1.0, |_| -1.0);
    let second = first.revised(Plan { ground: near_the_first, ..first.plan().clone() });
    let kept = first
        .inland()
        .zip(second.inland())
        .map(|(a, b)| Arc::ptr_eq(&a.unwrap().water_map.unwrap(), &b.unwrap().water_map.unwrap()));
    assert_eq!(kept.collect::<Vec<_>>(), [false, true]);
}

/// Along z through the origin, 4 m wide.
fn channel(level: f64, depth: Option<f32>) -> Inland {
    Inland::River(Course {
        path: vec![dvec3(0.0, level, -20.0), dvec3(0.0, level, 20.0)],
        width: 4.0,
        depth,
        speed: 1.0,
        ..Default::default()
    })
}

/// How far down from `level` the water goes without a break at the origin, to 5 cm.
fn reach_down(waters: &Arc<Waters>, level: f64) -> f64 {
    let now = waters.at(0.0);
    let depths = (0..400).map(|step| 0.025 + 0.05 * f64::from(step));
    depths.take_while(|depth| now.depth(dvec3(0.0, level - depth, 0.0)).is_some()).count() as f64 / 20.0
}

#[test]
fn a_river_reaches_its_bed_unless_it_is_carried_above_the_ground_or_has_a_depth() {
    let plain = |height: f32| ground(Vec2::splat(60.0), 0.5, move |_| height);
    let gorge = ground(Vec2::splat(60.0), 0.5, |at| if at.x.abs() < 3.0 { 0.0 } else { 9.0 });
    // Water counts up to a metre into the ground.
    for (ground, depth, reach, bed_depth) in [
        (plain(0.0), None, 1.0, Some(1.0)),
        (plain(5.5), None, 3.5, Some(2.5)),
        (gorge, None, 9.0, Some(8.0)),
        (plain(0.0), Some(5.0), 5.0, Some(5.0)),
        (plain(5.5), Some(2.0), 2.0, Some(2.0)),
        (Ground::default(), None, 4.0, None),
        (Ground::default(), Some(6.0), 6.0, Some(6.0)),
    ] {
        let waters = waters(0.0, ground, [channel(8.0, depth)]);
        let (_, still) = waters.at(0.0).sample_with_bed(DVec2::ZERO).unwrap();
        let to_millimetres = still.depth.map(|depth| (1e3 * depth).round() / 1e3);
        assert_eq!((reach_down(&waters, 8.0), to_millimetres), (reach, bed_depth), "with a depth of {depth:?}");
    }
}

#[test]
fn there_is_air_between_waters_that_pass_over_each_other() {
    let outline = Outline::Circle { center: DVec2::ZERO, radius: 9.0 };
    let pool = |level, depth| Inland::Lake { outline: outline.clone(), level: Some(level), depth };
    let unstated = Inland::DEFAULT_DEPTH;
    for (upper, level, reach) in [
        (pool(10.0, unstated), 10.0, 5.0),
        (pool(10.0, 2.0), 10.0, 2.0),
        (channel(3.5, None), 3.5, 1.75),
        // A tank that stands in the lower water, and a lake that merely overlaps it, leave no gap.
        (pool(10.0, 12.0), 10.0, 20.0),
        (pool(2.0, unstated), 2.0, 20.0),
    ] {
        let far_bed = || ground(Vec2::splat(8.0), 1.0, |_| -50.0);
        let is_river = matches!(upper, Inland::River(_));
        let ground = || if is_river { Ground::default() } else { far_bed() };
        let over_sea = atlas(ground(), Some((0.0, sea(0.0))), [upper.clone()]);
        let over_lake = atlas(ground(), None, [upper.clone(), circle(0.0, 30.0, 0.0)]);
        for (atlas, lower) in [(over_sea, 0), (over_lake, 2)] {
            let waters = Arc::new(Waters::from_atlas(sea(0.0), &atlas));
            assert_eq!(reach_down(&waters, level), reach, "{upper:?}");
            let body_at = |height: f64| waters.at(0.0).body_at(dvec3(0.0, height, 0.0)).unwrap().0;
            assert_eq!([body_at(level - 0.5), body_at(0.5)], [1, if reach < level { lower } else { 1 }], "{upper:?}");
        }
    }
}

#[test]
fn the_sea_is_salt_and_goes_on_under_a_shallow_river_that_enters_it() {
    let atlas = atlas(Ground::default(), Some((0.0, sea(0.0))), [channel(0.0, Some(0.5)), circle(50.0, 5.0, 9.0)]);
    let waters = Arc::new(Waters::from_atlas(sea(0.0), &atlas));
    assert!(waters.body(1).unwrap().hosts.contains(&Some(0)));
    let now = waters.at(0.0);
    assert!((-25..25).all(|z| now.depth(dvec3(0.0, -15.0, z.into())) == Some(15.0)));
    let densities = [-1.0, 1.0, 8.0].map(|height| now.density(dvec3(50.0, height, 0.0)));
    assert_eq!(densities, [Some(1025.0), None, Some(1000.0)]);
}

#[test]
fn lakes_that_adjoin_at_one_level_have_the_waves_of_one_lake() {
    let rectangle = |[west, north, east, south]: [f64; 4]| {
        lake(Outline::polygon([[west, north], [east, north], [east, south], [west, south]]), Some(0.0))
    };
    let bed = || ground(Vec2::splat(100.0), 0.5, |_| -4.0);
    let places: Vec<DVec2> = (0..79 * 79).map(|index| dvec2((index % 79).into(), (index / 79).into()) - 39.0).collect();
    let heights =
        |parts: &[[f64; 4]]| waters(25.0, bed(), parts.iter().copied().map(rectangle)).at(5.0).heights(&places);
    let whole = heights(&[[-40.0, -40.0, 40.0, 40.0]]);
    let gap = |parts: &[[f64; 4]]| {
        let gaps = heights(parts).into_iter().zip(&whole).map(|(a, &b)| Some((a? - b?).abs()));
        gaps.collect::<Vec<_>>()
    };
    let halves = [[-40.0, -40.0, 0.0, 40.0], [0.0, -40.0, 40.0, 40.0]];
    let overlapping = [[-40.0, -40.0, 7.3, 40.0], [-3.1, -40.0, 40.0, 40.0]];
    let quarters = [[-40.0, -40.0], [0.0, -40.0], [-40.0, 0.0], [0.0, 0.0]].map(|[x, z]| [x, z, x + 40.0, z + 40.0]);
    for parts in [&halves[..], &overlapping, &quarters] {
        let most = gap(parts).into_iter().map(Option::unwrap).fold(0.0, f32::max);
        assert!(most < 1e-3, "{most} m in {parts:?}");
    }
    let walled = gap(&[halves[0], [0.3, -40.0, 40.0, 40.0]]);
    assert!(walled.contains(&None) && walled.iter().any(|gap| *gap > Some(0.01)), "a wall gives shelter");
}
