//! Flowing water against exact solutions of the shallow-water equations.

use std::sync::Arc;

use limpid_core::glam::{DVec2, Vec2, Vec3Swizzles, dvec2, dvec3, vec2};
use limpid_core::{
    Atlas, Catchment, Edges, Fill, FlowSimulation, FlowSnapshot, Ground, Inland, Moment, NoWater, Outline, Plan,
    Playback, Sea, SeaState, Spring, Surroundings, Tile, Waters, Wind,
};

use crate::shore::ground;

const G: f64 = 9.81;

pub fn playback(ground: Ground, inland: impl IntoIterator<Item = Inland>) -> Playback {
    let calm = Sea::new(1, SeaState { wind: Wind::beaufort(0.0), ..Default::default() }).unwrap();
    let atlas = Atlas::new(Plan { ground, ocean: None, inland: inland.into_iter().map(Arc::new).collect() });
    Playback::new(Waters::from_atlas(calm, &atlas), &atlas.plan().inland)
}

fn at(ground: Ground, catchment: Catchment, seconds: f64) -> Moment {
    playback(ground, [Inland::Flow(catchment)]).waters_at(seconds).at(seconds)
}

fn simulation(ground: Ground, catchment: Catchment) -> FlowSimulation {
    FlowSimulation::new(catchment, Surroundings::default().with_ground(ground)).unwrap()
}

fn rectangle(west: f64, east: f64) -> Vec<DVec2> {
    vec![dvec2(west, -1e3), dvec2(east, -1e3), dvec2(east, 1e3), dvec2(west, 1e3)]
}

fn tank(manning: f32, fills: impl IntoIterator<Item = (f64, f64, f32)>) -> Catchment {
    let fills = fills.into_iter().map(|(west, east, level)| Fill { outline: rectangle(west, east), level }).collect();
    Catchment { manning, edges: Edges::Closed, settled: false, fills, ..Default::default() }
}

fn fed(x: f64, radius: f32, discharge: f32) -> Catchment {
    Catchment { springs: vec![Spring { position: dvec2(x, 0.0), radius, discharge }], ..Default::default() }
}

fn depth(water: &Moment, x: f64) -> f64 {
    water.sample_with_bed(dvec2(x, 0.0)).map_or(0.0, |(_, still)| still.depth.unwrap().into())
}

/// What crosses a line from one place to another, to its left, by queries 2 cm apart.
pub fn discharge(water: &Moment, from: DVec2, to: DVec2) -> f64 {
    let count = (from.distance(to) / 0.02).ceil();
    let samples =
        (0..count as u32).filter_map(|step| water.sample_with_bed(from.lerp(to, (f64::from(step) + 0.5) / count)));
    samples
        .map(|(it, still)| {
            f64::from(still.depth.unwrap().max(0.0)) * it.velocity.xz().as_dvec2().perp_dot(to - from) / count
        })
        .sum()
}

/// Rand's (1955) distance from a lip to where its water lands.
pub fn rand(discharge: f64, height: f64) -> f64 {
    4.3 * height * (discharge * discharge / (G * height.powi(3))).powf(0.27)
}

fn lumps(at: Vec2) -> f32 {
    (0.7 * at.x).sin() * (0.45 * at.y + 1.0).cos() + 0.4 * (1.9 * at.x + 1.3 * at.y).sin()
}

#[test]
fn still_water_stays_still_over_a_bed_that_pierces_it() {
    for height in [0.0, 2000.0] {
        let bed = ground(Vec2::splat(30.0), 0.5, |at| height + lumps(at));
        let water = at(bed, tank(0.0, [(-99.0, 99.0, height + 0.3)]), 9.0);
        let samples: Vec<_> = crate::scattered(2000, 29.0).filter_map(|at| water.sample(at)).collect();
        assert!((1000..1600).contains(&samples.len()), "{} are wet", samples.len());
        assert!(samples.iter().all(|it| (it.height - height - 0.3).abs() < 1e-3 && it.velocity.length() < 5e-3));
    }
}

#[test]
fn a_closed_basin_keeps_its_volume() {
    let bed = ground(Vec2::splat(24.0), 0.5, |at| lumps(at) + if at.x < -6.0 { 2.5 } else { 0.0 });
    let mut flow = simulation(bed, tank(0.0, [(-99.0, -7.0, 5.5)]));
    let before = flow.volume();
    for tick in 1..=10_000 {
        if tick % 250 == 0 {
            flow.pour(DVec2::ZERO, 1.0, 0.0);
        }
        flow.advance_to(tick);
    }
    println!("The volume changed by {:e}", flow.volume() / before - 1.0);
    assert!(before > 300.0 && (flow.volume() / before - 1.0).abs() < 1e-3 && !flow.is_steady());
}

#[test]
fn a_dam_breaks_as_stoker_says() {
    let water = at(ground(vec2(200.0, 4.0), 0.5, |_| 0.0), tank(0.0, [(-200.0, 200.0, 1.0), (-200.0, -0.1, 5.0)]), 8.0);
    let bore = (0..2000).map(|step| 0.05 * f64::from(step)).find(|&x| depth(&water, x) < 1.77).unwrap() + 0.25;
    let (plateau, speed) = (depth(&water, 25.0) / 2.539, bore / 8.0 / 6.64);
    println!("Stoker's plateau: {plateau}; and bore: {speed}");
    assert!((plateau - 1.0).abs() < 0.03 && (speed - 1.0).abs() < 0.03);
}

/// Thacker's (1981) planar surface in a parabola, after five periods.
#[test]
fn water_rocks_in_a_bowl_as_thacker_says() {
    let bed = |x: f64| 0.5 * (x * x - 1.0);
    let level = |x: f64| -0.5 * x - 0.125;
    let fills = (-80..30).map(|cell| 0.02 * f64::from(cell)).map(|x| (x - 0.01, x + 0.01, level(x) as f32));
    let water = at(ground(vec2(4.0, 0.08), 0.02, |at| bed(at.x.into()) as f32), tank(0.0, fills), 10.034);
    let errors = (-74..25).map(|cell| 0.02 * f64::from(cell)).map(|x| (depth(&water, x) - (level(x) - bed(x))).abs());
    let worst = errors.fold(0.0, f64::max) / 0.5;
    println!("Thacker's bowl: off by {worst} of its depth");
    assert!(worst < 0.05);
}

/// The case of Delestre et al. 2013, 3.1.5. Energy is kept on each side of the jump, and momentum across it.
#[test]
fn a_jump_stands_behind_a_bump() {
    let (q, bed) = (0.18_f64, |x: f64| (0.2 - 0.05 * x * x).max(0.0));
    let flume =
        ground(vec2(32.0, 1.1), 0.1, |at| if at.y.abs() > 0.5 || at.x < -15.0 { 2.0 } else { bed(at.x.into()) as f32 });
    let pond = Inland::Lake {
        outline: Outline::polygon(rectangle(12.0, 20.0).iter().map(|it| it.with_y(it.y / 200.0))),
        level: Some(0.33),
        depth: 9.0,
    };
    let water = playback(flume, [Inland::Flow(Catchment { manning: 0.0, ..fed(-14.0, 0.8, q as f32) }), pond])
        .waters_at(0.0)
        .at(0.0);
    let solved = |head: f64, start: f64| {
        (0..60).fold(start, |h, _| h - (h + q * q / (2.0 * G * h * h) - head) / (1.0 - q * q / (G * h.powi(3))))
    };
    let (above, below) = (0.2 + 1.5 * (q * q / G).cbrt(), 0.33 + q * q / (2.0 * G * 0.33 * 0.33));
    let exact = |x: f64| {
        if x > 1.67 { solved(below - bed(x), 1.0) } else { solved(above - bed(x), if x < 0.0 { 1.0 } else { 0.02 }) }
    };
    let places = (-100..100).map(|cell| 0.1 * f64::from(cell) + 0.05);
    let jump = places.clone().find(|&x| x > 1.0 && depth(&water, x) > 0.17).unwrap();
    let errors: Vec<f64> =
        places.filter(|x| (x - 1.67).abs() > 0.25).map(|x| (depth(&water, x) / exact(x) - 1.0).abs()).collect();
    let (mean, worst) = (crate::mean(errors.iter().copied()), errors.into_iter().fold(0.0, f64::max));
    println!("The bump: depth off by {mean}, and {worst} at worst; the jump by {} cells", (jump - 1.67) / 0.1);
    assert!(worst < 0.05 && (jump - 1.67).abs() < 0.2);
}

/// The short channel of Delestre et al. 2013, 3.2.2, after MacDonald: the depth is given, and the bed follows from it.
#[test]
fn a_jump_stands_in_a_rough_channel_as_macdonald_says() {
    let (q, manning, jump) = (2.0_f64, 0.0328_f64, 200.0 / 3.0);
    let exact = |x: f64| {
        let (past, critical) = ((x - jump) / 100.0, (q * q / G).cbrt());
        let deep = 0.674202 * (past.powi(4) + past.powi(3)) - 21.7112 * past * past + 14.492 * past + 1.4305;
        if x < jump { critical * (4.0 / 3.0 - x / 100.0) - 0.009 * x * past } else { critical * deep }
    };
    let energy = |x: f64| exact(x) + (q / exact(x)).powi(2) / (2.0 * G);
    let bed = |x: f64| {
        let places = (0..500).map(|step| x + (100.0 - x) * (f64::from(step) + 0.5) / 500.0);
        let friction = crate::mean(places.map(|x| (manning * q).powi(2) / exact(x).powf(10.0 / 3.0))) * (100.0 - x);
        energy(100.0) - energy(x) + friction + if x < jump { energy(jump - 1e-9) - energy(jump) } else { 0.0 }
    };
    // The channel starts 50 m west of the origin, and is 5.5 m wide.
    let flume = ground(vec2(140.0, 7.0), 0.5, |at| {
        if at.y.abs() > 2.7 || at.x < -68.0 { 9.0 } else { bed(f64::from(at.x + 50.0).clamp(0.0, 100.0)) as f32 }
    });
    let outline = Outline::polygon(rectangle(52.0, 80.0).iter().map(|it| it.with_y(it.y / 100.0)));
    let run = |level: f64| {
        let pond = Inland::Lake { outline: outline.clone(), level: Some(level as f32), depth: 9.0 };
        let flow = Inland::Flow(Catchment { manning: manning as f32, ..fed(-64.0, 2.5, 5.5 * q as f32) });
        playback(flume.clone(), [flow, pond]).waters_at(0.0).at(0.0)
    };
    // The case gives the depth at the channel's end, which is a few centimetres more than that of the pond beyond.
    let water = run(2.0 * exact(100.0) - depth(&run(exact(100.0)), 50.0));
    let places = (0..190).map(|cell| 0.5 * f64::from(cell));
    let found = places.clone().find(|&x| x > 60.0 && depth(&water, x - 50.0) > 0.78).unwrap();
    let errors = places.filter(|x| (x - jump).abs() > 1.25).map(|x| (depth(&water, x - 50.0) / exact(x) - 1.0).abs());
    let worst = errors.fold(0.0, f64::max);
    println!("MacDonald's channel: depth off by {worst} at worst; the jump by {} cells", (found - jump) / 0.5);
    assert!(worst < 0.05 && (found - jump).abs() < 1.0);
}

#[test]
fn a_long_channel_has_mannings_depth() {
    for (slope, manning) in [(0.004_f32, 0.03), (0.05, 0.05)] {
        let channel = ground(vec2(500.0, 8.0), 1.0, |at| {
            -slope * at.x + if at.y.abs() > 2.5 || at.x < -245.0 { 5.0 } else { 0.0 }
        });
        let water = at(channel, Catchment { manning, ..fed(-240.0, 2.0, 5.0) }, 0.0);
        let ratio = depth(&water, -100.0) / f64::from(manning / slope.sqrt()).powf(0.6);
        println!("Depth over Manning's, on a slope of {slope}: {ratio}");
        assert!((ratio - 1.0).abs() < 0.05);
    }
}

/// A winding valley that narrows, then has a hollow, and then drops by 6 m.
fn hillside() -> Ground {
    ground(vec2(160.0, 60.0), 0.5, |at| {
        let (across, width) = (
            at.y - 4.0 * (0.08 * at.x).sin() * (at.x / 80.0).min(0.0),
            5.0 - 3.0 * (-((at.x + 40.0) / 6.0).powi(2)).exp(),
        );
        let hollow = 2.0 * (-(at.distance(vec2(-10.0, 0.0)) / 9.0).powi(2)).exp();
        (across / width).powi(2).min(8.0) - 0.015 * at.x - hollow
            + if at.x < 30.0 { 6.0 } else { 0.0 }
            + (-at.x - 65.0).max(0.0) / 4.0
    })
}

#[test]
fn a_spring_finds_its_way_down_and_keeps_its_discharge() {
    let mut played = playback(hillside(), [Inland::Flow(fed(-60.0, 2.0, 5.0))]);
    assert!(played.flows().all(|(_, flow)| flow.is_steady() && flow.shortfalls().count() == 0));
    let water = played.waters_at(0.0).at(0.0);
    for x in [-50.0, -40.0, -25.0, -10.0, 15.0, 27.0, 45.0, 70.0] {
        let share = discharge(&water, dvec2(x, -25.0), dvec2(x, 25.0)) / 5.0;
        println!("A flow's discharge at {x}: {share}");
        assert!((share - 1.0).abs() < 0.05, "{share} at {x}");
    }
    assert!(depth(&water, -10.0) > 1.8);
    let falls: Vec<_> = water.waters().body(1).unwrap().waterfalls().collect();
    let jet = falls[0].jets[falls[0].jets.len() / 2];
    let ratio = (jet.landing().x - jet.lip.x) / rand(jet.discharge.into(), (jet.drop - jet.thickness).into());
    assert!(
        falls.len() == 1 && (falls[0].discharge / 5.0 - 1.0).abs() < 0.05 && (ratio - 1.0).abs() < 0.2,
        "{ratio}, {falls:?}"
    );
    assert_eq!(water.depth(dvec3(31.0, 3.0, 0.0)), None, "there is air behind the fall");
}

#[test]
fn a_stream_joins_a_lake_with_no_step() {
    let slope =
        ground(vec2(120.0, 60.0), 0.5, |at| (at.y / 5.0).powi(2) * (-at.x / 20.0).clamp(0.02, 1.0) - 0.03 * at.x);
    let lake = Inland::Lake { outline: Outline::Basin(dvec2(30.0, 0.0)), level: Some(0.0), depth: 99.0 };
    let mut played = playback(slope, [Inland::Flow(fed(-45.0, 2.0, 3.0)), lake]);
    let water = played.waters_at(0.0).at(0.0);
    let samples: Vec<_> = (-800..1000).map(|step| water.sample(dvec2(0.05 * f64::from(step), 0.0)).unwrap()).collect();
    assert!(samples.windows(2).all(|pair| (pair[0].height - pair[1].height).abs() < 0.02));
    assert_eq!((samples[0].body, samples[1799].body, samples[1799].height), (1, 2, 0.0));
    assert!(played.flows().all(|(_, flow)| flow.is_steady()));
}

#[test]
fn it_is_the_same_in_any_strides_and_from_a_snapshot() {
    let catchment = Catchment {
        settled: false,
        fills: vec![Fill { outline: rectangle(-20.0, 0.0), level: 8.0 }],
        ..fed(-60.0, 2.0, 5.0)
    };
    let [mut whole, mut strided] = [(); 2].map(|()| simulation(hillside(), catchment.clone()));
    whole.advance_to(700);
    for tick in (0..400).step_by(37) {
        strided.advance_to(tick);
        strided.surface();
    }
    let bytes = strided.snapshot().to_bytes();
    let around = Surroundings::default().with_ground(hillside());
    let mut restored = FlowSimulation::restored(catchment, around, &FlowSnapshot::from_bytes(&bytes).unwrap()).unwrap();
    restored.advance_to(700);
    assert!(restored.snapshot() == whole.snapshot() && whole.snapshot() != strided.snapshot());
    assert!([&bytes[1..], &bytes[..bytes.len() - 1], &[]].iter().all(|it| FlowSnapshot::from_bytes(it).is_none()));
}

#[test]
fn a_thin_gate_holds_water_until_it_is_taken_away() {
    let valley = ground(vec2(80.0, 20.0), 0.5, |at| (at.y / 4.0).powi(2) - 0.03 * at.x);
    let [a, b, c, d] = [(0.1, -10.0), (0.3, -10.0), (0.3, 10.0), (0.1, 10.0)].map(|(x, z)| dvec3(x, 3.0, z));
    let mut tiles: Vec<Tile> = Tile::from_triangles(&[[a, b, c], [a, c, d]]).into_iter().collect();
    let map = limpid_core::Heightmap::from_fn([161, 41].into(), Vec2::splat(0.5), |at| {
        valley.height_at(at.as_dvec2()).unwrap()
    });
    tiles.push(Arc::new(map.unwrap()).into());
    let catchment =
        Catchment { fills: vec![Fill { outline: rectangle(-99.0, -0.2), level: 1.0 }], ..Default::default() };
    let mut flow = simulation(tiles.iter().cloned().collect(), catchment.clone());
    let held = flow.volume();
    assert!(flow.is_steady() && held > 50.0);
    flow.change(&catchment, Surroundings::default().with_ground(tiles[1..].iter().cloned().collect())).unwrap();
    assert!((flow.volume() / held - 1.0).abs() < 1e-4);
    flow.advance_to(FlowSimulation::tick_at(200.0));
    assert!(flow.volume() < 0.05 * held);
}

#[test]
fn bad_input_gives_a_message_or_sane_water() {
    let fault = |catchment, ground| FlowSimulation::new(catchment, Surroundings::default().with_ground(ground)).err();
    assert_eq!(fault(fed(0.0, 1.0, 1.0), Ground::default()), Some(NoWater::NoGroundToFlowOver));
    for catchment in [fed(f64::NAN, 1.0, 1.0), fed(0.0, 1.0, f32::NAN), fed(0.0, 1.0, 1e9), tank(-1.0, [])] {
        assert!(matches!(fault(catchment, hillside()), Some(NoWater::OutOfRange(_))));
    }
    assert!(
        simulation(hillside(), fed(900.0, 1.0, 1.0)).shortfalls().any(|it| it.cause.contains("spring 1 at (900, 0)"))
    );
    let water = at(hillside(), Catchment { settled: false, ..fed(-60.0, 1.0, 1e5) }, 5.0);
    let samples: Vec<_> = crate::scattered(500, 58.0).filter_map(|at| water.sample(at)).collect();
    assert!(samples.len() > 400 && samples.iter().all(|it| it.height < 60.0 && it.velocity.xz().length() < 40.0));
}
