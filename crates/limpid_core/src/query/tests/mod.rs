//! The vectorised queries against a plain reference, and against each other.

mod reference;

use std::sync::Arc;

use fearless_simd::Level;
use glam::{DAffine2, DAffine3, DVec2, Vec2, dvec2, dvec3};

use self::reference::Reference;
use crate::lanes::LEVEL;
use crate::waters::SurfChange;
use crate::{
    Atlas, Body, Course, Gerstner, Ground, Heightmap, Influence, Inland, Moment, Outline, Plan, Sea, SeaState,
    SurfacePoint, Swell, Tile, Waters, Waves, Wind,
};

const DAY_30: f64 = 2.592e6 + 0.3;

/// One for each width of vector that this processor has.
fn levels() -> Vec<Level> {
    let levels = [
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
        Some(Level::new()),
    ];
    levels.into_iter().flatten().collect()
}

fn state(force: f32, waves: Waves) -> SeaState {
    SeaState { wind: Wind::beaufort(force).coming_from(290.0), waves, comfort: None }
}

fn authored() -> Waves {
    let wave = |wavelength| Gerstner { wavelength, steepness: 0.05, ..Gerstner::default() };
    Waves { gerstner: vec![wave(50.0), wave(3.0)], ..Waves::default() }
}

fn swell(height: f32) -> Waves {
    Waves { swell: vec![Swell { height, period: 11.0, from_deg: Some(240.0), ..Swell::default() }], ..authored() }
}

fn atlas(sea: &Sea, size: Vec2, height: fn(Vec2) -> f32, inland: Vec<Arc<Inland>>) -> Atlas {
    let map = Heightmap::from_fn((size / 2.0).as_uvec2() + 1, Vec2::splat(2.0), height).unwrap();
    Atlas::new(Plan {
        ground: [Tile::from(Arc::new(map))].into_iter().collect(),
        ocean: Some((0.0, sea.clone())),
        inland,
    })
}

fn open_sea(sea: Sea) -> Arc<Waters> {
    Arc::new(Waters::new(sea, Ground::default(), vec![Some(Body::open_sea(0.0))], Vec::new()))
}

/// Its shoreline winds about x = 200. At [`DAY_30`] one surf is fading into another.
fn beach() -> Arc<Waters> {
    let height = |at: Vec2| (at.x - 200.0 + 20.0 * (at.y / 60.0).sin()) / 25.0;
    let before = Sea::new(1, state(3.0, swell(0.7))).unwrap();
    let sea = before.changing_to(state(5.0, swell(1.5)), DAY_30 - 7.0, 10.0).unwrap();
    let [before, mut ocean] =
        [&before, &sea].map(|sea| atlas(sea, Vec2::new(800.0, 300.0), height, Vec::new()).ocean().unwrap());
    let surfs = [&before, &ocean].map(|body| body.surf.surfs[1].clone());
    ocean.surf = SurfChange { surfs, start: DAY_30 - 7.0, duration: 10.0 };
    Arc::new(Waters::new(sea, Ground::default(), vec![Some(ocean)], Vec::new()))
}

/// A river from a lake to the sea, a pool that has been moved and turned, and an influence at the river's mouth.
fn valley() -> Arc<Waters> {
    let height = |at: Vec2| {
        let is_cut = (at.y.abs() < 5.0 && at.x > -130.0) || at.distance(Vec2::new(-130.0, 0.0)) < 29.0;
        (0.5 - at.x * 0.055).min(6.0) - if is_cut { 2.2 } else { 0.0 }
    };
    let lake = |center, radius, level| Inland::Lake {
        outline: Outline::Circle { center, radius },
        level: Some(level),
        depth: 3.0,
    };
    let river = Course {
        path: vec![dvec3(-105.0, 5.3, 0.0), dvec3(10.0, 0.4, 0.0)],
        width: 8.0,
        depth: None,
        speed: 1.5,
        ..Default::default()
    };
    let inland = [Inland::River(river), lake(dvec2(-130.0, 0.0), 30.0, 5.0), lake(dvec2(60.0, 0.0), 6.0, 20.0)];
    let sea = Sea::new(1, state(4.0, authored())).unwrap();
    let atlas = atlas(&sea, Vec2::new(400.0, 200.0), height, inland.map(Arc::new).into());
    let inland = atlas.inland().map(|body| body.unwrap().with_waves(&authored(), Wind::default()).ok());
    let mut bodies: Vec<_> = [atlas.ocean()].into_iter().chain(inland).collect();
    bodies[3].as_mut().unwrap().map_from_world = DAffine2::from_angle_translation(0.1, dvec2(-9.0, -3.0));
    let influence = Influence {
        box_from_world: DAffine3::from_scale(1.0 / dvec3(90.0, 10.0, 20.0)),
        is_round: true,
        feather: 0.7,
        map: None,
        flow: Some(Vec2::new(0.5, 1.0)),
        flow_map: None,
        calm: 0.5,
        foam: 0.0,
    };
    Arc::new(Waters::new(sea, atlas.plan().ground.clone(), bodies, vec![influence]))
}

/// Spread evenly over a rectangle (the R2 sequence). Their number fills no vector exactly.
fn scattered(min: DVec2, max: DVec2) -> Vec<DVec2> {
    (1..=3001).map(|i| min + (dvec2(0.754_877_666_2, 0.569_840_291) * f64::from(i)).fract() * (max - min)).collect()
}

#[track_caller]
fn assert_follows_reference(waters: &Arc<Waters>, points: &[DVec2]) {
    let reference = Reference::new(waters, DAY_30);
    let expected: Vec<_> = points.iter().map(|&point| reference.sample(point)).collect();
    for level in levels() {
        LEVEL.set(Some(level));
        assert_matches(&waters.at(DAY_30), points, &expected);
    }
}

#[track_caller]
fn assert_matches(now: &Moment, points: &[DVec2], expected: &[Option<SurfacePoint>]) {
    let (heights, samples) = (now.heights(points), now.samples(points));
    let mut pairs: Vec<(SurfacePoint, SurfacePoint)> = Vec::new();
    for (((&point, height), sample), &expected) in points.iter().zip(heights).zip(samples).zip(expected) {
        assert_eq!((now.height(point), now.sample(point)), (height, sample), "alone and in a batch, at {point}");
        assert_eq!(height, sample.map(|sample| sample.height), "at {point}");
        assert_eq!(sample.is_some(), expected.is_some(), "at {point}");
        assert_eq!(sample, sample.and_then(|sample| now.sample_of(sample.body, point)), "of its body, at {point}");
        pairs.extend(sample.zip(expected));
    }
    assert!(pairs.len() > points.len() / 4);
    let rms = |error: fn(&SurfacePoint, &SurfacePoint) -> f32| {
        (pairs.iter().map(|(a, b)| error(a, b).powi(2)).sum::<f32>() / pairs.len() as f32).sqrt()
    };
    let height = rms(|a, b| a.height - b.height);
    let (normal, velocity) = (rms(|a, b| a.normal.distance(b.normal)), rms(|a, b| a.velocity.distance(b.velocity)));
    println!("RMS errors: {height:.1e} m, {normal:.1e} rad, {velocity:.1e} m/s");
    assert!(height < 2e-4 && normal < 3e-3 && velocity < 3e-3);
}

#[test]
fn a_gale_follows_the_reference_100_km_out() {
    let (sea, points) =
        (Sea::new(1, state(8.0, authored())).unwrap(), scattered(DVec2::splat(1e5), DVec2::splat(1.1e5)));
    let waters = open_sea(sea.clone());
    assert_follows_reference(&waters, &points);
    let surface = sea.at(DAY_30);
    assert!(waters.at(DAY_30).samples(&points).into_iter().eq(points.iter().map(|&at| Some(surface.sample(at)))));
}

#[test]
fn a_coast_and_its_surf_follow_the_reference() {
    let beach = beach();
    assert_follows_reference(&beach, &scattered(dvec2(-900.0, -600.0), dvec2(400.0, 600.0)));
    assert_follows_reference(&beach, &scattered(dvec2(100.0, -150.0), dvec2(240.0, 150.0)));
}

#[test]
fn lakes_rivers_and_influences_follow_the_reference() {
    assert_follows_reference(&valley(), &scattered(dvec2(-165.0, -9.0), dvec2(90.0, 9.0)));
}

#[test]
fn any_finite_place_and_time_has_finite_water() {
    let values = [0.0, f64::MIN_POSITIVE, 1e9, -1e19, 1e39, -1e160, f64::MAX, f64::MIN];
    let points: Vec<DVec2> = values.iter().flat_map(|&x| values.map(|z| dvec2(x, z))).collect();
    for waters in [open_sea(Sea::new(1, state(12.0, authored())).unwrap()), beach(), valley()] {
        for now in values.map(|seconds| waters.at(seconds)) {
            for sample in now.samples(&points).into_iter().flatten() {
                assert!(sample.height.is_finite() && sample.normal.is_normalized() && sample.velocity.is_finite());
            }
            assert!(now.heights(&[DVec2::NAN, dvec2(1e4, 0.0), DVec2::INFINITY])[1] == now.height(dvec2(1e4, 0.0)));
            assert!(now.heights(&[]).is_empty());
        }
    }
}
