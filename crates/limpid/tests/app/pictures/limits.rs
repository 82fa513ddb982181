//! A view holds as many dry places, influences and bodies as games bring, and past that it drops the least visible.

use bevy_limpid::prelude::*;

use super::*;

/// The middles of a grid of 16 by 16 plots, each 8 m wide.
fn plots() -> impl Iterator<Item = Vec3> {
    (0..256).map(|index| vec3((index % 16) as f32 - 7.5, 0.0, (index / 16) as f32 - 7.5) * 8.0)
}

/// It looks straight down on the plots, with a pixel to each metre.
fn over_plots(tier: &str, water: &str) -> Renderer {
    let camera = "camera = { position = [0, 110.85, 0], look_at = [0, 0, 0], fov_deg = 60, antialiasing = 'none' }";
    renderer(&format!("{EVEN_SKY}{camera}\nweather.beaufort = 1\nquality.tier = '{tier}'\n{water}"), 128, 128)
}

fn pixel_of(place: Vec3) -> IVec2 {
    (place.xz() + 64.0).as_ivec2()
}

#[test]
fn every_dry_place_is_dry_until_there_are_too_many() {
    for tier in ["desktop", "mobile"] {
        let mut renderer = over_plots(tier, "[[water]]");
        let speck = vec3(0.5, 0.0, 0.5);
        let dry = |place: Vec3, side: f32| (DryVolume::Cuboid(Vec3::splat(side)), Transform::from_translation(place));
        renderer.world_mut().spawn(dry(speck, 1.5));
        renderer.world_mut().spawn_batch(plots().map(|place| dry(place, 4.0)).collect::<Vec<_>>());
        let drawn = positions(&mut renderer);
        let is_wet = |place: Vec3| drawn.at(pixel_of(place)).w == 1.0;
        assert_eq!(plots().filter(|&place| is_wet(place)).count(), 0, "{tier}: flooded places");
        assert!(plots().all(|place| is_wet(place + Vec3::X * 3.4)), "{tier}: the water between them is missing");
        assert!(is_wet(speck), "{tier}: the smallest place was not the one left out");
    }
}

#[test]
fn every_influence_shows_at_its_own_size() {
    for tier in ["desktop", "mobile"] {
        let mut renderer = over_plots(tier, "[[water]]");
        let foam = WaterInfluence { size: vec3(4.0, 2.0, 4.0), foam: 1.0, feather: 0.1, ..default() };
        let all = plots().map(|place| (foam.clone(), Transform::from_translation(place)));
        renderer.world_mut().spawn_batch(all.collect::<Vec<_>>());
        let picture = radiance(&mut renderer);
        let is_white = |place: Vec3| picture.at(pixel_of(place)).x > 0.2 * SKY;
        assert_eq!(plots().filter(|&place| !is_white(place)).count(), 0, "{tier}: missing patches");
        let white = picture.marked(|pixel| pixel.x > 0.2 * SKY).len() as f32;
        assert_within(&format!("{tier}: foam over the patches' area"), white / (256.0 * 16.0), 0.98..=1.02);
    }
}

#[test]
fn the_mobile_tier_draws_every_lake_at_its_own_level() {
    let mut renderer = over_plots("mobile", "");
    let level = |place: Vec3| (place.x + 2.0 * place.z) / 200.0;
    let lakes = plots().map(|place| (Lake::circle(3.0), Transform::from_translation(place.with_y(level(place)))));
    renderer.world_mut().spawn_batch(lakes.collect::<Vec<_>>());
    let drawn = positions(&mut renderer);
    assert_eq!(plots().find(|&place| drawn.at(pixel_of(place)).w != 1.0), None, "a lake is missing");
    let errors = plots().map(|place| drawn.at(pixel_of(place)).y - level(place));
    assert_within("the worst error in m", worst(errors), 0.0..=0.001);
}

#[test]
fn a_wake_shows_on_the_last_of_many_lakes() {
    let lake = |index: i32| {
        format!(
            "[[water]]\nshape = 'lake'\ncenter = [{}, {}]\nradius = 2.4\nlevel = 0\n",
            5 * (index % 4),
            5 * (index / 4)
        )
    };
    // Over the first, which makes the last the smallest in the picture too.
    let view = "camera = { position = [0, 14, 0], look_at = [7, 0, 5], fov_deg = 70, antialiasing = 'none' }\n";
    let ball = "[[object]]\nshape = 'sphere'\nsize = 1.5\nposition = [15, 0, 7]\nvelocity = [0, 0, 2]\nopacity = 0";
    let lakes: String = (0..12).map(lake).collect();
    let mut renderer = renderer(&format!("{EVEN_SKY}{view}weather.beaufort = 0\n{lakes}{ball}"), 256, 256);
    renderer.set_time(2.0);
    let drawn = positions(&mut renderer);
    let waves_at =
        |centre: Vec2| rms(drawn.pixels().filter(|it| it.w == 1.0 && it.xz().distance(centre) < 2.0).map(|it| it.y));
    assert_within("RMS height on the first lake, m", waves_at(Vec2::ZERO), 0.0..=0.001);
    assert_within("RMS height on the last, m", waves_at(vec2(15.0, 10.0)), 0.005..=1.0);
}
