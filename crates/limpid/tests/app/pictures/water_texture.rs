//! What a game's shaders read from `limpid::water` is the water that is drawn and queried.

use std::f32::consts::PI;

use bevy_limpid::prelude::*;

use super::gauge::{Gauge, Reading};
use super::*;

const PLAIN: &str = "camera.antialiasing = 'none'\n";

/// The points of a square grid round `centre`, out of step with the texels.
fn grid(centre: Vec3, side: f32) -> Vec<Vec3> {
    let steps = (0..40).map(|step| side * (step as f32 / 39.1 - 0.5));
    steps.clone().flat_map(|x| steps.clone().map(move |z| centre + vec3(x, 0.0, z))).collect()
}

fn look_down_from(renderer: &mut Renderer, eye: Vec3, unit: f32) {
    aim(renderer, eye * unit, (eye + vec3(3.0, -4.0, 1.0)) * unit);
}

/// The RMS height of the drawn water over the import's, m. `unit` is the number of the game's units in a metre.
fn error_from_drawn(renderer: &mut Renderer, gauge: &Gauge, unit: f32) -> f32 {
    let drawn: Vec<Vec3> = positions(renderer).pixels().filter(|it| it.w == 1.0).map(Vec4::truncate).collect();
    assert!(drawn.len() > 5000);
    let readings = gauge.read(renderer, &drawn);
    rms(drawn.iter().zip(readings).map(|(point, reading)| point.y - reading.height)) / unit
}

/// RMS differences from `WaterQuery`, in metres, seconds and radians.
struct Errors {
    height: f32,
    normal: f32,
    /// How far the import's normal leans with the query's. Its ripples, which queries leave out, do not add to this.
    lean: f32,
    flow: f32,
    rise: f32,
}

/// Draws two frames with the clock running, and returns what was read after each, and the water between them.
fn two_frames(renderer: &mut Renderer, gauge: &Gauge, points: &[Vec3]) -> ([Vec<Reading>; 2], WaterSnapshot) {
    renderer.settle().unwrap();
    let readings = [(); 2].map(|()| {
        renderer.advance_to(renderer.time() + f64::from(FRAME));
        renderer.draw().unwrap();
        gauge.read(renderer, points)
    });
    (readings, water_now(renderer))
}

const FRAME: f32 = 1.0 / 60.0;

fn errors_from_queries(readings: &[Reading], water: &WaterSnapshot, unit: f32) -> Errors {
    let pairs = readings.iter().filter_map(|it| Some((it, water.surface_at(it.position.xz())?)));
    let pairs: Vec<(&Reading, SurfacePoint)> = pairs.collect();
    assert!(pairs.len() > readings.len() / 2 && pairs.iter().all(|(read, _)| read.is_wet));
    Errors {
        height: rms(pairs.iter().map(|(read, asked)| read.position.y - asked.height)) / unit,
        normal: rms(pairs.iter().map(|(read, asked)| read.normal.distance(asked.normal))),
        lean: mean(pairs.iter().map(|(read, asked)| read.normal.xz().dot(asked.normal.xz())))
            / mean(pairs.iter().map(|(_, asked)| asked.normal.xz().length_squared())),
        flow: rms(pairs.iter().map(|(read, asked)| read.velocity.xz().distance(asked.velocity.xz()))) / unit,
        rise: rms(pairs.iter().map(|(read, asked)| read.velocity.y - asked.velocity.y)) / unit,
    }
}

#[test]
fn the_import_has_the_open_sea_that_is_drawn_and_queried_in_any_space() {
    let mut renderer = renderer(&format!("{EVEN_SKY}{PLAIN}weather.beaufort = 5\n[[water]]"), 160, 90);
    let gauge = Gauge::new(&mut renderer);
    let far_in_centimetres = WaterSpace { origin: [1e5, -2.0, -3e4].into(), metres_per_unit: 0.01 };
    for (tier, space) in PATHS.into_iter().flat_map(|tier| [(tier, default()), (tier, far_in_centimetres)]) {
        let unit = space.metres_per_unit.recip() as f32;
        let check = |what: &str, value, bound| assert_within(&format!("{tier:?}, {unit}: {what}"), value, 0.0..=bound);
        set_tier(&mut renderer, tier);
        renderer.world_mut().insert_resource(space);
        renderer.set_time(40.0);
        let eye = vec3(37.0, 4.0, -21.0);
        look_down_from(&mut renderer, eye, unit);
        check("from the drawn height, m", error_from_drawn(&mut renderer, &gauge, unit), 0.008);

        let points = grid(eye.with_y(0.0) * unit, 12.0 * unit);
        let ([before, now], water) = two_frames(&mut renderer, &gauge, &points);
        let errors = errors_from_queries(&now, &water, unit);
        check("from the queried height, m", errors.height, 0.001);
        check("from the queried normal, rad", errors.normal, 0.15);
        check("from the queried lean", (errors.lean - 1.0).abs(), 0.03);
        check("from the queried velocity, m/s", errors.flow.hypot(errors.rise), 0.045);
        let each = || points.iter().zip(&now);
        check("aside from the place, m", rms(each().map(|(at, it)| at.xz().distance(it.position.xz()))) / unit, 0.003);

        // The displacement leads from the place of rest to the surface, and changes as fast as the water moves.
        let rests: Vec<Vec3> = now.iter().map(|it| it.position - it.displacement).collect();
        let returned = gauge.read(&mut renderer, &rests);
        let misses = returned.iter().zip(&now).map(|(back, it)| back.carried_to.distance(it.position));
        check("there and back, m", rms(misses) / unit, 0.001);
        check("from rest, m", rms(each().map(|(at, it)| at.distance(it.carried_to - it.carried_by))) / unit, 0.001);
        let slips = before.iter().zip(&now).map(|(before, now)| {
            let queried = water.surface_at(now.carried_to.xz()).unwrap().velocity;
            queried.distance((now.carried_by - before.carried_by) / FRAME)
        });
        check("the displacement's rate from the queried velocity, m/s", rms(slips) / unit, 0.05);

        for (distance, bound) in [(30.0, 0.05), (100.0, 0.11), (400.0, 0.4)] {
            let far = gauge.read(&mut renderer, &grid((eye + Vec3::X * distance) * unit, 0.2 * distance * unit));
            check(&format!("height at {distance} m, m"), errors_from_queries(&far, &water, unit).height, bound);
        }
    }
}

#[test]
fn the_import_has_shores_lakes_and_influences_and_is_dry_elsewhere() {
    let beach = |at: Vec2| (at.x - 30.0) / 20.0;
    let (_folder, ground) = terrain(160, beach);
    let sea = "[[water]]\nwaves.swell = [{ height = 0.8, period = 8, from_deg = 250 }]\n";
    let lake = "[[water]]\nshape = 'lake'\ncenter = [-12, 0]\nradius = 4\nlevel = 2\ndepth = 1\n";
    // Texels are too coarse for a pond's wavelets, which the import smooths as it does far waves.
    let lake = format!("{lake}waves.fetch_km = 0\n");
    let mut renderer = renderer(&format!("{EVEN_SKY}{PLAIN}{ground}weather.beaufort = 3\n{sea}{lake}"), 160, 90);
    let gauge = Gauge::new(&mut renderer);
    let stirred = vec3(0.0, 0.0, 14.0);
    let influence = WaterInfluence { flow: Some(vec2(0.0, 1.5)), foam: 0.8, ..default() };
    renderer.world_mut().spawn((influence, Transform::from_translation(stirred)));

    for tier in PATHS {
        let check = |what: &str, value, range| assert_within(&format!("{tier:?}: {what}"), value, range);
        set_tier(&mut renderer, tier);
        renderer.set_time(9.0);
        // The lake is behind the camera.
        look_down_from(&mut renderer, vec3(0.0, 4.0, 0.0), 1.0);
        check("from the drawn height, m", error_from_drawn(&mut renderer, &gauge, 1.0), 0.0..=0.006);

        let ([_, shoal], water) = two_frames(&mut renderer, &gauge, &grid(Vec3::ZERO, 12.0));
        let errors = errors_from_queries(&shoal, &water, 1.0);
        check("from the queried height, m", errors.height, 0.0..=0.002);
        check("from the queried normal, rad", errors.normal, 0.0..=0.15);
        check("the normal's lean over the queried one", errors.lean, 0.85..=1.15);
        check("from the queried flow, m/s", errors.flow, 0.0..=0.02);
        check("from the queried rise, m/s", errors.rise, 0.0..=0.02);
        let depths = shoal.iter().map(|it| it.depth - it.height - water.bed_depth_at(it.position.xz()).unwrap());
        check("from the queried depth, m", rms(depths), 0.0..=0.007);

        let surf = gauge.read(&mut renderer, &grid(Vec3::X * 16.0, 12.0));
        let errors = errors_from_queries(&surf, &water, 1.0);
        check("the surf from its queried height, m", errors.height, 0.0..=0.006);
        check("the surf from its queried velocity, m/s", errors.flow.hypot(errors.rise), 0.0..=0.05);

        let stirred = gauge.read(&mut renderer, &grid(stirred, 4.0));
        check("a current from its query, m/s", errors_from_queries(&stirred, &water, 1.0).flow, 0.0..=0.06);
        check("foam under the influence", mean(stirred.iter().map(|it| it.foam)), 0.79..=0.81);

        let pond = gauge.read(&mut renderer, &grid(vec3(-12.0, 0.0, 0.0), 4.0));
        check("the lake from its queried height, m", errors_from_queries(&pond, &water, 1.0).height, 0.0..=0.001);
        check("the lake's level, m", mean(pond.iter().map(|it| it.height)), 1.99..=2.01);
        check("foam on the lake", mean(pond.iter().map(|it| it.foam)), 0.0..=0.01);

        let is_dry = |renderer: &mut Renderer, at| gauge.read(renderer, &grid(at, 10.0)).iter().all(|it| !it.is_wet);
        assert!(is_dry(&mut renderer, Vec3::X * 65.0), "{tier:?}: the land is wet");
        assert!(is_dry(&mut renderer, Vec3::X * -3000.0), "{tier:?}: there is water beyond the widest square");
        show_water(&mut renderer, Visibility::Hidden);
        renderer.settle().unwrap();
        assert!(is_dry(&mut renderer, Vec3::ZERO), "{tier:?}: water that has gone still answers");
        show_water(&mut renderer, Visibility::Inherited);
    }
}

fn show_water(renderer: &mut Renderer, visibility: Visibility) {
    let world = renderer.world_mut();
    let mut bodies = world.query_filtered::<&mut Visibility, Or<(With<Ocean>, With<Lake>)>>();
    bodies.iter_mut(world).for_each(|mut it| *it = visibility);
}

/// The greatest relative error of any channel.
fn mismatch(value: Vec3, expected: Vec3) -> f32 {
    (value / expected - 1.0).abs().max_element()
}

#[test]
fn daylight_fog_and_caustics_follow_their_laws_and_match_the_picture() {
    const ALBEDO: f32 = 0.2;
    let sun = "sun = { elevation_deg = 60, azimuth_deg = 90, illuminance = 20000 }\n";
    let text = format!("{EVEN_SKY}{PLAIN}{sun}weather.beaufort = 3\n[[water]]\noptics.jerlov = 'IB'");
    let (mut renderer, optics) = (renderer(&text, 64, 64), Optics::jerlov(Jerlov::IB));
    let gauge = Gauge::new(&mut renderer);
    let world = renderer.world_mut();
    let matte = StandardMaterial { reflectance: 0.0, perceptual_roughness: 1.0, ..default() };
    let paint: Handle<StandardMaterial> = world.add_asset(matte);
    let bed = Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(50.0))));
    world.spawn((bed, MeshMaterial3d(paint.clone()), Transform::from_xyz(0.0, -4.0, 0.0)));
    let with_albedo = |renderer: &mut Renderer, albedo: f32| {
        let mut materials = renderer.world_mut().resource_mut::<Assets<StandardMaterial>>();
        materials.get_mut(&paint).unwrap().base_color = Color::linear_rgb(albedo, albedo, albedo);
        radiance(renderer)
    };
    let eye = vec3(0.0, -1.0, 0.0);
    let dive = |renderer: &mut Renderer| {
        aim(renderer, eye, Vec3::Y * -4.0);
        set_fov(renderer, 30.0);
    };
    dive(&mut renderer);
    let on_bed: Vec<Vec3> = positions(&mut renderer).pixels().map(Vec4::truncate).collect();

    for tier in PATHS {
        let check = |what: &str, value, range| assert_within(&format!("{tier:?}: {what}"), value, range);
        renderer.camera_mut().insert(WaterQuality { motes: false, light_shafts: false, ..WaterQuality::of(tier) });
        dive(&mut renderer);
        let (black, grey) = (with_albedo(&mut renderer, 0.0), with_albedo(&mut renderer, ALBEDO));

        let column = gauge.read(&mut renderer, &[3.0, -2.0, -4.0, -6.0].map(|y| Vec3::Y * y));
        let [air, two, four, six] = [0, 1, 2, 3].map(|index| column[index].daylight);
        let lux = PI * SKY + 20_000.0 * 60_f32.to_radians().sin();
        check("daylight in the air", mismatch(air, Vec3::splat(lux)), 0.0..=0.002);
        check("daylight's fall from an exponential", mismatch(six / four, four / two), 0.0..=0.001);
        // Light comes down between the vertical and the edge of Snell's window, 1.51 times as far.
        let slant = (two / four).map(f32::ln) / 2.0 / (optics.absorption + optics.backscattering());
        slant.to_array().into_iter().for_each(|slant| check("daylight's path over the depth", slant, 1.0..=1.51));
        assert_eq!(column[0].caustics, 1.0, "{tier:?}: caustics in the air");

        let bed = gauge.read(&mut renderer, &on_bed);
        let average = |of: &dyn Fn(&Reading) -> Vec3| bed.iter().map(of).sum::<Vec3>() / bed.len() as f32;
        let kept =
            on_bed.iter().zip(&bed).map(|(at, it)| mismatch(it.kept, contrast_seen(tier, &optics, at.distance(eye))));
        check("what the fog keeps", rms(kept), 0.0..=0.001);
        check("what the fog adds", mismatch(average(&|it| it.added), black.mean()), 0.0..=0.05);
        let lit = average(&|it| ALBEDO / PI * it.daylight * it.caustics * it.kept);
        // The picture also has the light that bounces between the bed and the surface.
        check("a bed lit by the import", mismatch(lit, grey.mean() - black.mean()), 0.0..=0.15);

        let caustics = || bed.iter().map(|it| it.caustics);
        let wide = gauge.read(&mut renderer, &grid(Vec3::Y * -4.0, 12.0));
        check("the caustics' mean", mean(wide.iter().map(|it| it.caustics)), 0.95..=1.05);
        let drawn =
            || grey.greens().zip(black.greens()).zip(&bed).map(|((grey, black), it)| (grey - black) / it.kept.y);
        let contrast = deviation(drawn()) / mean(drawn());
        // On the desktop path, the water between blurs some of what the picture shows. The mobile picture is
        // filtered to two pixels, so it is fainter.
        let sharp = if tier == Tier::Desktop { share_sharp(&optics, 3.0) } else { 1.0 };
        check("their contrast over the drawn one", sharp * deviation(caustics()) / contrast, 0.9..=1.7);
        let covariance = mean(caustics().zip(drawn()).map(|(a, b)| a * b)) - mean(caustics()) * mean(drawn());
        check("their correlation with it", covariance / deviation(caustics()) / deviation(drawn()), 0.92..=1.0);

        let in_air = gauge.read(&mut renderer, &[Vec3::Y * 9.0])[0];
        let kept = contrast_seen(tier, &optics, in_air.height - eye.y);
        check("what the fog keeps of a point in the air", mismatch(in_air.kept, kept), 0.0..=0.001);

        // From above, the surface adds 2% of the sky. The camera is far from the sun's glints.
        aim(&mut renderer, Vec3::Y * 5.0, vec3(-3.0, -4.0, 0.0));
        set_fov(&mut renderer, 20.0);
        let (black, grey) = (with_albedo(&mut renderer, 0.0), with_albedo(&mut renderer, ALBEDO));
        let bed = gauge.read(&mut renderer, &grid(vec3(-2.7, -4.0, 0.0), 2.7));
        let average = |of: &dyn Fn(&Reading) -> Vec3| bed.iter().map(of).sum::<Vec3>() / bed.len() as f32;
        check(
            "what the fog adds, from above",
            mismatch(average(&|it| it.added) + 0.02 * SKY, black.mean()),
            0.0..=0.08,
        );
        let lit = average(&|it| ALBEDO / PI * it.daylight * it.caustics * it.kept);
        check("a bed lit by the import, from above", mismatch(lit, grey.mean() - black.mean()), 0.0..=0.14);
    }

    renderer.world_mut().resource_mut::<WaterTexture>().has_caustics = false;
    renderer.settle().unwrap();
    assert!(gauge.read(&mut renderer, &on_bed).iter().all(|it| it.caustics == 1.0));
}
