//! What the water mirrors, and what it must not.

use bevy::light::ParallaxCorrection;

use super::*;

const METHODS: [&str; 2] = ["screen", "planar"];
const DARK: &str = "sky = { kind = 'uniform', luminance = 1 }\n";

fn is_red(pixel: Vec4) -> bool {
    pixel.x > 3.0 * pixel.y + 1.0
}

#[test]
fn a_mirror_image_is_where_geometry_puts_it() {
    let camera = "camera = { position = [1, 3, 10], look_at = [0, 0, 0], antialiasing = 'none' }\n";
    let sign = |y: f32| {
        format!(
            "[[object]]\nsize = [4, 1.5, 0.02]\nposition = [-1, {y}, 0]\ncolor = [0, 0, 0]\nemissive = [900, 0, 0]\n"
        )
    };
    let mirrored = radiance(&mut renderer(&format!("{DARK}{camera}{}", sign(-1.75)), 320, 240)).marked(is_red);
    for method in METHODS {
        let text =
            format!("{DARK}{camera}quality.reflections = '{method}'\nweather.beaufort = 0\n[[water]]\n{}", sign(1.75));
        let mut renderer = renderer(&text, 320, 240);
        let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
        let seen: Vec<IVec2> = picture.marked(is_red).into_iter().filter(|at| places.at(*at).w == 1.0).collect();
        assert_within(
            &format!("{method}: pixels of the image from the reflection"),
            farthest(&mirrored, &seen),
            0.0..=2.0,
        );
        assert_within(
            &format!("{method}: pixels of the reflection from the image"),
            farthest(&seen, &mirrored),
            0.0..=2.0,
        );
    }
}

#[test]
fn a_thing_near_the_lens_leaves_no_false_reflection() {
    for method in METHODS {
        let view = format!(
            "{EVEN_SKY}camera = {{ position = [0, 10, 0], look_at = [0, 8, -10], antialiasing = 'none' }}\n\
             quality.reflections = '{method}'\nweather.beaufort = 0\n[[water]]\n"
        );
        let ball = "[[object]]\nshape = 'sphere'\nsize = 0.5\nposition = [0, 9.95, -2]\nemissive = [9000, 0, 0]";
        let [without, with] = ["", ball].map(|ball| radiance(&mut renderer(&format!("{view}{ball}"), 160, 120)));
        let changed = with.ratio(&without).marked(|ratio| (ratio.xyz() - 1.0).abs().max_element() > 0.02);
        assert_within(method, farthest(&changed, &with.marked(|pixel| pixel.x > 8000.0)), 0.0..=1.5);
    }
}

#[test]
fn a_reflection_reaches_its_waterline_on_crest_and_trough() {
    for method in METHODS {
        let text = format!(
            "{DARK}camera = {{ position = [0, 4, 14], look_at = [0, 0, 0], antialiasing = 'none' }}\nquality.reflections = '{method}'\n\
             weather.beaufort = 0\n[[water]]\nwaves.gerstner = [{{ wavelength = 100, steepness = 0.063, from_deg = 0 }}]\n\
             optics.absorption = 1000\n[[object]]\nshape = 'cylinder'\nsize = [2, 10, 2]\ncolor = [0, 0, 0]\nemissive = [900, 0, 0]"
        );
        let mut renderer = renderer(&text, 120, 240);
        for seconds in 0..8 {
            renderer.set_time(seconds.into());
            let (picture, places) = (radiance(&mut renderer), positions(&mut renderer));
            let waterline = (100..240).find(|&y| places.at(ivec2(60, y)).w == 1.0).unwrap();
            let gap = (waterline..waterline + 20).filter(|&y| !is_red(picture.at(ivec2(60, y)))).count();
            assert_within(&format!("{method}: gap in pixels at {seconds} s"), gap as f32, 0.0..=2.0);
        }
    }
}

#[test]
fn a_roof_out_of_sight_hides_the_sky() {
    let view = format!(
        "{EVEN_SKY}camera = {{ position = [0, 2, 0], look_at = [0, 0, -4], fov_deg = 15 }}\nweather.beaufort = 1\n[[water]]\n"
    );
    let roof = "[[object]]\nsize = [40, 0.3, 40]\nposition = [0, 4, -10]";
    let [open, roofed] = ["", roof].map(|roof| radiance(&mut renderer(&format!("{view}{roof}"), 32, 32)).mean().y);
    assert_within("under a roof, over in the open", roofed / open, 0.0..=0.19);
}

#[test]
fn a_probe_replaces_the_sky_inside_its_box_and_fades_at_the_edge() {
    let view =
        "camera = { position = [0, 30, 0], look_at = [0, 0, 0], orthographic_height = 40 }\nweather.beaufort = 0\n";
    let mut renderer = renderer(&format!("{EVEN_SKY}{view}[[water]]\noptics.scattering = 0"), 80, 80);
    let world = renderer.world_mut();
    let map = EnvironmentMapLight::solid_color(&mut world.resource_mut(), LinearRgba::RED);
    let probe = (
        LightProbe { falloff: Vec3::splat(0.25) },
        EnvironmentMapLight { intensity: SKY, ..map },
        ParallaxCorrection::Auto,
    );
    world.spawn((probe, Transform::from_scale(Vec3::splat(24.0))));
    let picture = radiance(&mut renderer);
    let greens: Vec<f32> = picture.rows(40..41).greens().map(|green| green / (0.0204 * SKY)).collect();
    assert!(greens[40] < 0.01 && greens[2] > 0.99);
    assert_within("red over the probe's", picture.at(ivec2(40, 40)).x / (0.0204 * SKY), 0.995..=1.005);
    assert_within("the largest step", worst(greens.windows(2).map(|pair| pair[0] - pair[1])), 0.0..=0.15);
}

#[test]
fn a_rough_sea_mirrors_the_sky_with_less_contrast() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stripes.hdr");
    image::Rgb32FImage::from_fn(256, 128, |x, y| [((x / 8 + y / 8) % 2) as f32; 3].into()).save(&file).unwrap();
    let contrast = |force: u32| {
        let text = format!(
            "sky = {{ kind = 'hdr', file = '{}' }}\ncamera = {{ position = [0, 3000, 0], look_at = [0, 0, 0] }}\n\
             weather.beaufort = {force}\n[[water]]\noptics.scattering = 0",
            file.display()
        );
        let picture = radiance(&mut renderer(&text, 64, 64));
        deviation(picture.greens()) / picture.mean().y
    };
    assert!(contrast(0) > 0.7 && contrast(4) < 0.3);
}

#[test]
fn ripples_mirror_a_far_cliff_up_to_its_foot_and_the_sides_of_the_picture() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 2, 0], look_at = [0, 2, -400], fov_deg = 20, antialiasing = 'none' }}\n\
         weather = {{ wind_speed = 0.5, gustiness = 0 }}\n[[water]]\noptics.scattering = 0\n\
         [[object]]\nsize = [4000, 400, 2]\nposition = [0, 0, -400]\ncolor = [0, 0, 0]"
    );
    let picture = radiance(&mut renderer(&text, 240, 240));
    assert_within("sky at the foot", picture.rows(125..130).mean().y / SKY, 0.0..=0.005);
    for x in [0, 239] {
        assert_within("sky at the side", picture.crop(x, 135, 1, 40).mean().y / SKY, 0.0..=0.035);
    }
}

#[test]
fn a_reflection_goes_on_to_the_sides_of_a_picture_that_looks_down() {
    let text = format!(
        "{DARK}camera = {{ position = [0, 12, 30], look_at = [0, 2, 0], antialiasing = 'none' }}\nweather.beaufort = 0\n\
         [[water]]\noptics.absorption = 1000\n[[object]]\nsize = [400, 16, 1]\ncolor = [0, 0, 0]\nemissive = [900, 0, 0]"
    );
    let picture = radiance(&mut renderer(&text, 160, 90));
    let red_in = |column: u32| picture.crop(column, 0, 1, 90).marked(is_red).len() as f32;
    for column in [0, 4, 155, 159] {
        assert_within("red rows at the side, less those in the middle", red_in(column) - red_in(80), -1.0..=1.0);
    }
}

#[test]
fn mirrors_and_probes_show_deferred_things() {
    use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};

    let wall = "[[object]]\nsize = [30, 12, 1]\nposition = [0, 6, -6]\ncolor = [1, 0, 0]";
    let camera = "camera = { position = [0, 1, 3], look_at = [0, 0, 0], fov_deg = 5, antialiasing = 'none' }";
    for reflections in ["planar", "probe"] {
        let quality = format!("quality = {{ tier = 'mobile', reflections = '{reflections}' }}");
        let mut renderer =
            renderer(&format!("{EVEN_SKY}{camera}\n{quality}\nweather.beaufort = 0\n[[water]]\n{wall}"), 16, 16);
        let forward = radiance(&mut renderer).mean();
        assert!(forward.x > 2.0 * forward.y, "{reflections}: the wall is not mirrored");
        renderer.camera_mut().insert((DepthPrepass, DeferredPrepass));
        for (_, material) in renderer.world_mut().resource_mut::<Assets<StandardMaterial>>().iter_mut() {
            material.opaque_render_method = bevy::material::OpaqueRendererMethod::Deferred;
        }
        // Far enough for the probe to be drawn again.
        aim(&mut renderer, vec3(3.0, 1.0, 3.0), vec3(3.0, 0.0, 0.0));
        radiance(&mut renderer);
        assert_within(reflections, radiance(&mut renderer).mean().x / forward.x, 0.995..=1.005);
    }
}
