//! Transparent things and glass in the water are lit and dimmed as opaque things are.

use bevy_limpid::prelude::*;

use super::*;

const TIERS: [&str; 2] = ["desktop", "mobile"];

fn still_water(tier: &str, rest: &str) -> Renderer {
    let quality = format!("quality = {{ tier = '{tier}', motes = false, reflections = 'sky' }}\n");
    renderer(&format!("{EVEN_SKY}camera.antialiasing = 'none'\nweather.beaufort = 0\n{quality}{rest}"), 48, 48)
}

const SEA: &str = "[[water]]\noptics.jerlov = 'IB'\n";

fn matte(color: LinearRgba, alpha_mode: AlphaMode) -> StandardMaterial {
    StandardMaterial { base_color: color.into(), alpha_mode, reflectance: 0.0, perceptual_roughness: 1.0, ..default() }
}

fn glass(tint: LinearRgba) -> StandardMaterial {
    StandardMaterial { specular_transmission: 1.0, perceptual_roughness: 0.0, ..matte(tint, AlphaMode::Opaque) }
}

/// The picture with a box in it.
fn with_box(renderer: &mut Renderer, centre: Vec3, size: Vec3, material: StandardMaterial) -> Picture {
    let world = renderer.world_mut();
    let parts = (
        Mesh3d(world.add_asset(Cuboid::from_size(size))),
        MeshMaterial3d(world.add_asset::<StandardMaterial>(material)),
    );
    let thing = world.spawn((parts, Transform::from_translation(centre))).id();
    let picture = radiance(renderer);
    renderer.world_mut().despawn(thing);
    picture
}

fn middle(picture: &Picture) -> Vec3 {
    picture.crop(22, 22, 4, 4).mean()
}

#[track_caller]
fn assert_alike(what: &str, seen: Vec3, expected: Vec3, slack: f32) {
    for ratio in (seen / expected).to_array() {
        assert_within(what, ratio, 1.0 - slack..=1.0 + slack);
    }
}

#[test]
fn a_blended_quad_is_between_its_opaque_twin_and_the_open_water() {
    let (grey, slab) = (LinearRgba::rgb(0.6, 0.6, 0.6), vec3(30.0, 0.01, 30.0));
    for tier in TIERS {
        let mut renderer = still_water(tier, SEA);
        for (eye, depth) in [(-18.0, 20.0), (4.0, 6.0)] {
            aim(&mut renderer, Vec3::Y * eye, Vec3::Y * -50.0);
            let water = middle(&radiance(&mut renderer));
            let mut seen = |material| middle(&with_box(&mut renderer, Vec3::Y * -depth, slab, material));
            let opaque = seen(matte(grey, AlphaMode::Opaque));
            for alpha in [1.0, 0.5] {
                let blended = seen(matte(grey.with_alpha(alpha), AlphaMode::Blend));
                assert_alike(&format!("{tier}: alpha {alpha} from {eye} m"), blended, water.lerp(opaque, alpha), 0.05);
            }
        }
    }
}

#[test]
fn tints_act_only_on_what_is_behind_them() {
    let (tint, slab) = (LinearRgba::rgb(1.0, 0.25, 0.5), vec3(9.0, 0.01, 9.0));
    let bed = "[[object]]\nsize = [40, 1, 40]\nposition = [0, -4.5, 0]\ncolor = [0.8, 0.8, 0.8]";
    for tier in TIERS {
        let mut renderer = still_water(tier, &format!("{SEA}{bed}"));
        for eye in [-1.0, 4.0] {
            aim(&mut renderer, Vec3::Y * eye, Vec3::Y * -50.0);
            let bare = middle(&radiance(&mut renderer));
            let mut seen = |material| middle(&with_box(&mut renderer, Vec3::Y * -2.0, slab, material));
            // A black quad leaves just the light that comes from in front of it.
            let in_front = seen(matte(LinearRgba::BLACK, AlphaMode::Blend));
            let expected = in_front + (bare - in_front) * tint.to_vec3();
            let multiply = StandardMaterial { unlit: true, ..matte(tint, AlphaMode::Multiply) };
            assert_alike(&format!("{tier}: multiplied, from {eye} m"), seen(multiply), expected, 0.02);
            assert_alike(&format!("{tier}: glass, from {eye} m"), seen(glass(tint)), expected, 0.08);
        }
    }
}

#[test]
fn glass_that_crosses_the_surface_is_drawn_on_both_sides() {
    for tier in TIERS {
        let mut renderer = still_water(tier, SEA);
        aim(&mut renderer, vec3(0.0, 3.0, 5.0), Vec3::ZERO);
        let bare = radiance(&mut renderer);
        let ratio = with_box(&mut renderer, Vec3::ZERO, vec3(1.5, 4.0, 0.1), glass(LinearRgba::rgb(1.0, 1.0, 0.1)))
            .ratio(&bare);
        let (dry, wet) = (ratio.at(ivec2(24, 16)), ratio.at(ivec2(24, 28)));
        assert_within(&format!("{tier}: blue through the dry part"), dry.z, 0.05..=0.2);
        assert_within(&format!("{tier}: blue through the wet part"), wet.z, 0.2..=0.9);
        assert_within(&format!("{tier}: red through the wet part"), wet.x, 0.9..=1.1);
    }
}

#[test]
fn each_is_dimmed_by_the_water_that_it_is_in() {
    let lake = |x: f32, jerlov: &str| {
        format!(
            "[[water]]\nshape = 'lake'\ncenter = [{x}, 0]\nradius = 6\nlevel = {}\noptics.jerlov = '{jerlov}'\n",
            x / 4.0
        )
    };
    for tier in TIERS {
        let mut renderer = still_water(tier, &(lake(0.0, "pure") + &lake(16.0, "5C")));
        // Over the clear lake, looking into the murky one.
        aim(&mut renderer, vec3(2.0, 14.0, 0.0), vec3(16.0, 4.0, 0.0));
        set_fov(&mut renderer, 30.0);
        let (centre, slab) = (vec3(16.0, 3.0, 0.0), vec3(8.0, 0.01, 8.0));
        let mut seen = |mode| middle(&with_box(&mut renderer, centre, slab, matte(LinearRgba::WHITE, mode)));
        assert_alike(tier, seen(AlphaMode::Blend), seen(AlphaMode::Opaque), 0.08);
    }
}

#[test]
fn mist_hides_them_as_it_does_opaque_things() {
    for tier in TIERS {
        let mut renderer = still_water(tier, SEA);
        renderer.world_mut().resource_mut::<Weather>().mist = Some(Mist { visibility: 40.0, height: 10.0 });
        aim(&mut renderer, Vec3::Y * 3.0, vec3(0.0, 3.0, -9.0));
        let (centre, slab) = (vec3(0.0, 3.0, -20.0), vec3(4.0, 4.0, 0.01));
        let mut seen = |mode| middle(&with_box(&mut renderer, centre, slab, matte(LinearRgba::BLACK, mode)));
        assert_alike(tier, seen(AlphaMode::Blend), seen(AlphaMode::Opaque), 0.02);
    }
}

#[test]
fn fog_ends_at_a_tanks_side_from_within_and_from_without() {
    let tank = "[[water]]\nshape = 'lake'\noutline = [[-2, -2], [2, -2], [2, 2], [-2, 2]]\nlevel = 3\ndepth = 3\noptics.jerlov = 'pure'\n";
    let pane = "[[object]]\nsize = [4, 3, 0.02]\nposition = [0, 1.5, 2]\ncolor = [0, 0, 0]\nopacity = 0.01\n";
    let lamp =
        "[[object]]\nsize = [9, 9, 0.1]\nposition = [0, 1.5, -40]\ncolor = [0, 0, 0]\nemissive = [1e5, 1e5, 1e5]";
    for tier in TIERS {
        let mut renderer = still_water(tier, &format!("{tank}{pane}{lamp}"));
        set_fov(&mut renderer, 10.0);
        for (z, metres) in [(0.0, 2.0), (9.0, 4.0)] {
            aim(&mut renderer, vec3(0.0, 1.5, z), vec3(0.0, 1.5, -40.0));
            let expected = 1e5 * Optics::jerlov(Jerlov::Pure).contrast_left(metres);
            assert_alike(&format!("{tier}: through {metres} m"), middle(&radiance(&mut renderer)), expected, 0.05);
        }
    }
}
