//! What floating bodies cost, on one core: `cargo bench --profile dev --bench floating`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use limpid_core::floating::{Body, Shape, advance, loads};
use limpid_core::glam::{DVec3, Quat, Vec3};
use limpid_core::{Ground, OutOfRange, Sea, SeaState, Waters, Wind};

const STEP_SECONDS: f32 = 1.0 / 60.0;
const STEPS: u32 = 300;

fn report(name: &str, mut work: impl FnMut(f64)) {
    let time = |step: u32| {
        let start = Instant::now();
        work(f64::from(step) * f64::from(STEP_SECONDS));
        start.elapsed()
    };
    let mut times: Vec<_> = (0..STEPS).map(time).collect();
    times.sort();
    println!("{name:<52}{:>8.2} ms", times[times.len() / 2].as_secs_f64() * 1e3);
}

/// Bodies of density 500 in rows of 32, well apart.
fn fleet(shape: Option<Shape>, count: u32) -> Vec<Body> {
    let shape = Arc::new(shape.expect("the size is positive"));
    let spacing = 3.0 * f64::from(shape.bounds().1.max_element());
    let body = |index: u32| {
        let position = DVec3::new(f64::from(index % 32), 0.0, f64::from(index / 32)) * spacing;
        Body::new(shape.clone(), 500.0, position, Quat::from_rotation_y(index as f32))
    };
    (0..count).map(body).collect()
}

fn main() -> Result<(), OutOfRange> {
    let sea = Sea::new(1, SeaState { wind: Wind::beaufort(5.0), ..Default::default() })?;
    let ocean = vec![Some(limpid_core::Body::open_sea(0.0))];
    let waters = Arc::new(Waters::new(sea, Ground::default(), ocean, Vec::new()));

    println!("The median step at force 5, with the moment's set-up unless it says otherwise.");
    for (name, mut bodies) in [
        ("1 box of 1 m", fleet(Shape::cuboid(Vec3::ONE), 1)),
        ("1,000 boxes of 1 m", fleet(Shape::cuboid(Vec3::ONE), 1000)),
        ("1,000 boxes of 2 m", fleet(Shape::cuboid(Vec3::splat(2.0)), 1000)),
        ("1,000 barrels", fleet(Shape::cylinder(Vec3::new(0.6, 0.9, 0.6)), 1000)),
        ("100 barges of 24 m", fleet(Shape::cuboid(Vec3::new(24.0, 3.0, 7.0)), 100)),
    ] {
        report(&format!("{name}: advance"), |seconds| {
            black_box(advance(&mut bodies, &[], Some(&waters.at(seconds)), STEP_SECONDS));
        });
        let end = f64::from(STEPS) * f64::from(STEP_SECONDS);
        report(&format!("{name}: loads"), |_| _ = black_box(loads(&bodies, &waters.at(end), STEP_SECONDS)));
        let ready = waters.at(end);
        report(&format!("{name}: loads, without set-up"), |_| _ = black_box(loads(&bodies, &ready, STEP_SECONDS)));
    }
    report("Shaping a ball", |_| _ = black_box(Shape::ellipsoid(Vec3::ONE)));
    Ok(())
}
