//! Flows and waterfalls, drawn.

use super::*;

/// A valley that runs down towards +x, with bumps in its bed.
fn valley(at: Vec2) -> f32 {
    (at.y / 4.0).powi(2) - 0.03 * at.x + 0.15 * (0.8 * at.x).sin() * at.y.cos() + (-at.x - 32.0).max(0.0)
}

/// A river that runs towards +x and drops by 10 m at x = 0, over no ground.
const FALL: &str = "weather.beaufort = 0\n[[water]]\nshape = 'river'\nwidth = 8\nspeed = 2\ndepth = 1\n\
                    path = [[-40, 10, 0], [0, 10, 0], [0, 0, 0], [40, 0, 0]]\n";

#[test]
fn a_stream_and_a_flood_are_drawn_as_queries_say() {
    let (_folder, ground) = terrain(80, valley);
    let stream = "spring = [{ position = [-28, 0], radius = 2, discharge = 6 }]";
    let flood = "settled = false\nfill = [{ outline = [[-40, -20], [-10, -20], [-10, 20], [-40, 20]], level = 2.5 }]";
    for source in [stream, flood] {
        let text = format!("{EVEN_SKY}{ground}weather.beaufort = 2\n[[water]]\nshape = 'flow'\n{source}");
        let mut renderer = renderer(&text, 160, 120);
        renderer.set_time(3.0);
        aim(&mut renderer, vec3(3.0, 4.0, 1.0), vec3(-2.0, 0.0, 0.0));
        let probed = scene(&text).playback().unwrap().waters_at(3.0).at(3.0);
        for tier in PATHS {
            set_tier(&mut renderer, tier);
            let errors = positions(&mut renderer).errors_from(&probed, |_| true);
            assert!(errors.len() > 5000, "{} pixels of water", errors.len());
            let error = rms(errors);
            println!("A flow's drawn surface, on {tier:?}: off by {error} m RMS");
            assert_within("RMS error in m", error, 0.0..=0.03);
        }
    }
}

#[test]
fn a_fall_is_a_sheet_in_the_air_with_nothing_behind_it() {
    let wall = "[[object]]\nposition = [0, 5, -9]\nsize = [60, 30, 1]\ncolor = [0, 0, 0]\n";
    let view = "camera = { position = [2, 5, 30], look_at = [2, 5, 0], orthographic_height = 12 }\n";
    let text = format!("{EVEN_SKY}{view}{FALL}{wall}");
    let waters = scene(&text).waters().unwrap();
    let fall = waters.body(1).unwrap().waterfalls().next().unwrap();
    let jet = fall.jets[fall.jets.len() / 2];
    let mut renderer = renderer(&text, 120, 120);
    renderer.set_time(5.0);
    for tier in PATHS {
        set_tier(&mut renderer, tier);
        let picture = radiance(&mut renderer);
        let white = |at: Vec2| {
            let pixel = (60.0 + 10.0 * vec2(at.x - 2.0, 5.0 - at.y)).as_uvec2() - 3;
            picture.crop(pixel.x, pixel.y, 6, 6).mean().y / SKY
        };
        for share in [0.5, 0.7, 0.85] {
            let on = jet.position_at(share * jet.seconds()).as_vec3().xy();
            assert_within(&format!("the sheet at {on}, on {tier:?}"), white(on), 0.2..=1.05);
        }
        assert_within("the air behind it", white(vec2(-0.5, 5.0)), 0.0..=0.1);
    }
    aim(&mut renderer, vec3(20.0, 5.0, 0.0), vec3(0.0, 5.0, 0.0));
    let curtain = positions(&mut renderer).marked(|point| point.w == 1.0 && (2.0..8.0).contains(&point.y));
    assert!(curtain.is_empty(), "the surface hangs down the fall in {} pixels", curtain.len());
}

#[test]
fn a_fall_is_seen_from_behind_from_under_water_and_moves() {
    let mut renderer = renderer(&format!("{EVEN_SKY}{FALL}"), 64, 64);
    for (eye, target) in [(vec3(-0.5, 4.0, 0.0), vec3(5.0, 4.0, 0.0)), (vec3(7.0, -0.5, 0.0), vec3(4.0, -0.6, 0.0))] {
        aim(&mut renderer, eye, target);
        let [before, after] = [5.0, 5.1].map(|seconds| {
            renderer.set_time(seconds);
            radiance(&mut renderer)
        });
        assert_within(&format!("change in a tenth of a second, from {eye}"), before.difference(&after), 0.003..=0.5);
    }
}
