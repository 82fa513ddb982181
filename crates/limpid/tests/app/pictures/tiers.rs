//! The mobile and VR tiers draw the same water as the desktop's.

use bevy_limpid::prelude::*;

use super::*;
use crate::Folder;

const DARK: &str = "sky = { kind = 'uniform', luminance = 1 }\n";

fn built_in(name: &str, tier: Tier, width: u32, height: u32) -> Renderer {
    Renderer::new(&Scene::load_for(name.as_ref(), Some(tier)).unwrap(), size(width, height)).unwrap()
}

fn stats(renderer: &Renderer) -> FrameStats {
    renderer.world().resource::<WaterStats>().latest()
}

#[test]
fn near_water_is_drawn_where_queries_say_it_is() {
    for (tier, bar) in [("mobile", 0.05), ("vr", 0.02)] {
        let text = format!("{EVEN_SKY}quality.tier = '{tier}'\nweather.beaufort = 8\n[[water]]");
        let mut renderer = renderer(&text, 640, 360);
        for (place, seconds) in [(Vec3::ZERO, 10.0), (vec3(-31.0, 0.0, 33.0), 3599.5), (vec3(1e5, 0.0, 9.0), 604_800.0)]
        {
            let surface = surface_of(&text, seconds);
            let eye = place.with_y(surface.height(place.xz().as_dvec2()) + 6.0);
            renderer.set_time(seconds);
            aim(&mut renderer, eye, eye + vec3(8.0, -6.0, 3.0));
            let errors = positions(&mut renderer).height_errors(&surface, |point| point.distance(eye) < 20.0);
            assert!(errors.len() > 50_000);
            assert_within(&format!("{tier}: RMS error in m at {seconds} s"), rms(errors), 0.0..=bar);
        }
    }
}

#[test]
fn mobile_water_has_the_desktops_mean_colour() {
    for name in ["moderate", "lagoon", "beach"] {
        let [desktop, mobile] = [Tier::Desktop, Tier::Mobile].map(|tier| {
            let mut renderer = built_in(name, tier, 320, 180);
            let (picture, water) = (radiance(&mut renderer), positions(&mut renderer).marked(|point| point.w == 1.0));
            water.iter().map(|at| picture.at(*at).xyz()).sum::<Vec3>() / water.len() as f32
        });
        for ratio in (mobile / desktop).to_array() {
            assert_within(&format!("{name}: mobile over desktop"), ratio, 0.85..=1.15);
        }
    }
}

#[test]
fn every_built_in_scene_draws_within_the_limits_of_webgl2() {
    let folder = Folder::with(&[]);
    for (name, _) in Scene::BUILT_IN {
        let time = super::snapshots::time_of(name);
        let mut render = folder.limpid(&format!("render {name} --time {time} --tier mobile --size 96x54 -o out.png"));
        let output = render.env("WGPU_SETTINGS_PRIO", "webgl2").output().unwrap();
        let log = crate::stderr(&output);
        assert!(output.status.success() && !log.contains("ERROR"), "{name}: {log}");
        assert!(log.contains("max_storage_textures_per_shader_stage"), "the limits were not applied");
        let [drawn, stored] = [folder.0.path().join("out.png"), super::snapshots::path_of(name)]
            .map(|path| Picture(image::open(path).unwrap().into_rgba32f()));
        assert_within(&format!("{name}: contrast"), 255.0 * deviation(drawn.rows(36..54).greens()), 4.0..=255.0);
        // Every scene has water here. Bare ground has contrast too, but not the water's colour.
        let [drawn, stored] = [drawn, stored.shrunk(2)].map(|picture| picture.crop(16, 43, 15, 8).mean());
        let error = 255.0 * worst((drawn - stored).to_array());
        let most = match name {
            // The bare ground of these is off by 27 or more.
            "beach" | "bench-shore" | "lagoon" | "river" | "underwater" => 12.0,
            // The tiers differ in their glitter and their reflections.
            "bench-open" | "rain" => 90.0,
            "moderate" | "night" => 45.0,
            _ => 35.0,
        };
        assert_within(&format!("{name}: the water's colour from the snapshot's, of 255"), error, 0.0..=most);
    }
}

#[test]
fn the_probe_is_drawn_again_only_when_it_is_out_of_date() {
    let text =
        "quality = { tier = 'mobile', reflections = 'probe' }\nsun = {}\n[[water]]\n[[object]]\nposition = [0, 2, -9]";
    let mut renderer = renderer(text, 64, 36);
    let eye = vec3(0.0, 3.0, 0.0);
    aim(&mut renderer, eye, eye + Vec3::NEG_Z);
    renderer.settle().unwrap();
    let mut refreshes_after = |change: &dyn Fn(&mut Renderer)| {
        change(&mut renderer);
        let refreshing = (0..16).filter(|_| {
            renderer.set_time(renderer.time() + 0.5);
            renderer.draw().unwrap();
            stats(&renderer).passes.contains(&"limpid_probe")
        });
        refreshing.count()
    };
    refreshes_after(&|_| ());
    assert_eq!(refreshes_after(&|_| ()), 0, "with all still");
    assert_eq!(refreshes_after(&|it| aim(it, eye + 0.7 * Vec3::X, eye + 9.0 * Vec3::X)), 0, "after a small step");
    assert!((4..8).contains(&refreshes_after(&|it| aim(it, eye + 1.3 * Vec3::X, eye + 9.0 * Vec3::X))));

    let turn = |it: &mut Renderer, degrees: f32| {
        let mut weather = it.world_mut().resource_mut::<Weather>();
        weather.wind.from_deg += degrees;
        weather.transition_seconds = 0.0;
    };
    assert_eq!(refreshes_after(&|it| turn(it, 20.0)), 0, "after a small veer");
    assert!(refreshes_after(&|it| turn(it, 20.0)) > 0);
    let move_sun = |it: &mut Renderer| {
        let world = it.world_mut();
        world.query_filtered::<&mut Transform, With<DirectionalLight>>().single_mut(world).unwrap().rotate_x(0.1);
    };
    assert!(refreshes_after(&move_sun) > 0, "after the sun has moved");
}

#[test]
fn the_probe_mirrors_the_scene_on_request() {
    let wall = "[[object]]\nsize = [200, 30, 1]\nposition = [0, 15, -60]\ncolor = [0, 0, 0]\nemissive = [900, 0, 0]";
    let [sky, probe] = ["sky", "probe"].map(|source| {
        let text = format!(
            "{DARK}camera = {{ position = [0, 2, 0], look_at = [0, 2, -9] }}\nweather.beaufort = 1\n\
             quality = {{ tier = 'mobile', reflections = '{source}' }}\n[[water]]\n{wall}"
        );
        radiance(&mut renderer(&text, 64, 64)).rows(38..48).mean().x
    });
    assert!(sky < 2.0 && probe > 100.0, "{sky} and {probe}");
}

#[test]
fn gpu_memory_is_within_each_tiers_budget_and_grows_no_faster() {
    for (tier, fixed, per_pixel) in [(Tier::Mobile, 16e6, 12.0), (Tier::Desktop, 96e6, 32.0)] {
        for name in ["rain", "underwater"] {
            let [small, large] = [(256, 128), (2048, 1024)].map(|(width, height)| {
                let mut renderer = built_in(name, tier, width, height);
                renderer.settle().unwrap();
                renderer.draw().unwrap();
                // Froxels have about 135 rows at any size, and the mesh has a limit too.
                let FrameStats { gpu_bytes, memory, .. } = stats(&renderer);
                let bounded = memory.get("froxels").unwrap_or(&0) + memory["tables"];
                vec3((width * height) as f32, gpu_bytes as f32, (gpu_bytes - bounded) as f32)
            });
            assert_within(
                &format!("{name}, {tier:?}: MB at no size"),
                (large.y - per_pixel * large.x) / 1e6,
                -99.0..=fixed / 1e6,
            );
            assert_within("bytes a pixel", (large - small).z / (large - small).x, 7.0..=per_pixel);
        }
    }
}

#[test]
fn water_that_is_out_of_view_runs_no_pass() {
    for tier in [Tier::Desktop, Tier::Mobile] {
        let mut renderer = built_in("bench-open", tier, 64, 36);
        let [looking_down, looking_up] = [0.0, 40.0].map(|height| {
            aim(&mut renderer, vec3(0.0, 10.0, 0.0), vec3(0.0, height, -20.0));
            for _ in 0..3 {
                renderer.set_time(renderer.time() + 0.02);
                renderer.draw().unwrap();
            }
            stats(&renderer).passes
        });
        assert!(!looking_down.is_empty() && looking_up.is_empty(), "{tier:?} runs {looking_up:?}");
    }
}

#[test]
fn a_camera_changes_tier_while_it_runs() {
    let mut renderer = built_in("moderate", Tier::Desktop, 96, 54);
    let tiers = [Tier::Desktop, Tier::Mobile, Tier::Vr, Tier::Desktop];
    let [first, mobile, _, last] = tiers.map(|tier| {
        renderer.camera_mut().insert(WaterQuality::of(tier));
        let picture = radiance(&mut renderer);
        assert_eq!(stats(&renderer).passes.contains(&"limpid_copy"), tier != Tier::Desktop);
        picture
    });
    assert!(first.difference(&mobile) > 0.01);
    assert_within("change after a round of the tiers", first.difference(&last), 0.0..=0.002);
}

/// A mirror image lies as far below the water as the thing is above it, so both have the same parallax.
#[test]
fn each_eye_sees_a_reflection_at_its_true_distance() {
    let text = format!(
        "{DARK}camera = {{ position = [0, 0.4, 0], look_at = [0, 0.4, -9], fov_deg = 90 }}\nquality.tier = 'vr'\n\
         weather.beaufort = 0\n[[water]]\n[[object]]\nsize = [0.1, 1.5, 0.01]\nposition = [0, 0.9, -1]\n\
         color = [0, 0, 0]\nemissive = [900, 0, 0]"
    );
    let picture = radiance(&mut renderer(&text, 640, 320));
    let parallax = |row: i32| {
        let [left, right] = [0, 320].map(|start| {
            let reds = (0..320).map(|x| (x as f32, (picture.at(ivec2(start + x, row)).x - 1.0).max(0.0)));
            mean(reds.clone().map(|(x, red)| x * red)) / mean(reds.map(|(_, red)| red))
        });
        left - right
    };
    let expected = 0.064 * 160.0;
    assert_within("error in the pole's parallax, pixels", parallax(160) - expected, -0.1..=0.1);
    assert_within("error in its reflection's, pixels", parallax(290) - expected, -0.5..=0.5);
}

#[test]
fn both_eyes_share_one_simulation_and_agree_on_glitter() {
    let mut renderer = built_in("moderate", Tier::Vr, 320, 160);
    let picture = radiance(&mut renderer);
    for seconds in [0.02, 0.04, 0.06] {
        renderer.set_time(seconds);
        renderer.draw().unwrap();
    }
    assert_eq!(stats(&renderer).passes.iter().filter(|pass| **pass == "limpid_wave_upload").count(), 1);
    // The far water, where the eyes' parallax is well under a pixel.
    let [left, right] = [0, 160].map(|start| picture.crop(start, 50, 160, 20));
    assert_within("difference between the eyes", left.difference(&right), 0.0..=0.02);
}

/// The eyes' near planes overlap, and where they do, the surface must cut both along one line.
#[test]
fn both_eyes_see_one_waterline() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 0, 0], look_at = [0, 0, -9], fov_deg = 90 }}\nquality.tier = 'vr'\n\
         weather.beaufort = 0\n[[water]]\nwaves.gerstner = [{{ wavelength = 4, steepness = 0.3, phase_deg = 73 }}]"
    );
    let mut renderer = renderer(&text, 200, 100);
    let level = surface_of(&text, 0.0).height(DVec2::ZERO);
    aim(&mut renderer, vec3(-0.032, level, 0.0), vec3(-0.032, level, -9.0));
    let picture = radiance(&mut renderer);
    let wet_rows = |x: i32| (0..100).rev().take_while(|&y| picture.at(ivec2(x, y)).x < 0.03 * SKY).count() as f32;
    // A pixel is 2 mm of the near plane.
    let gaps = (0..68).map(|x| wet_rows(x + 32) - wet_rows(100 + x));
    assert_within("gap between the eyes' waterlines, pixels", rms(gaps), 0.0..=1.0);
    assert!((wet_rows(0) - wet_rows(99)).abs() > 15.0 && (30.0..70.0).contains(&wet_rows(66)));
}

#[test]
fn under_msaa_webgl2_shows_what_is_in_the_water() {
    let things =
        "[[object]]\nsize = [40, 1, 40]\nposition = [0, -3, 0]\n[[object]]\nposition = [0, -1, 0]\ncolor = [1, 0, 0]\n";
    let text = |y: f32| {
        let camera = format!("camera = {{ position = [0, {y}, 4], look_at = [0, -1, 0], antialiasing = 'msaa4' }}");
        format!("{EVEN_SKY}{camera}\nweather.beaufort = 1\n[[water]]\noptics.jerlov = 'IB'\n{things}")
    };
    let folder = Folder::with(&[("above.toml", &text(2.0)), ("below.toml", &text(-0.8))]);
    for name in ["above", "below"] {
        let [native, limited] = ["functionality", "webgl2"].map(|limits| {
            let mut render = folder.limpid(&format!("render {name}.toml --tier mobile --size 96x54 -o out.png"));
            let output = render.env("WGPU_SETTINGS_PRIO", limits).output().unwrap();
            assert!(output.status.success(), "{}", crate::stderr(&output));
            Picture(image::open(folder.0.path().join("out.png")).unwrap().into_rgba32f())
        });
        assert!(limited.marked(|pixel| pixel.x > 1.5 * pixel.y).len() > 50, "the red box is missing from {name}");
        assert_within(&format!("difference from {name}"), native.difference(&limited), 0.0..=0.01);
    }
}
