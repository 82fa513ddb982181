//! Transparent things and glass on either side of the surface, and the places that are kept dry.

use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy_limpid::prelude::*;

use super::*;

const BLACK_AND_FLAT: &str = "sky = { kind = 'uniform', luminance = 0 }\nweather.beaufort = 0\nquality = { motes = false, reflections = 'sky' }\n";

fn veil(x: f32, y: f32, height: f32) -> String {
    format!(
        "[[object]]\nsize = [1, {height}, 1]\nposition = [{x}, {y}, 0]\ncolor = [0, 0, 0]\nemissive = [1000, 1000, 1000]\nopacity = 0.5\n"
    )
}

fn brightest(picture: &Picture, columns: std::ops::Range<u32>) -> Vec3 {
    picture
        .crop(columns.start, 0, columns.len() as u32, picture.0.height())
        .pixels()
        .fold(Vec3::ZERO, |most, pixel| most.max(pixel.xyz()))
}

#[test]
fn each_is_dimmed_only_by_the_water_in_front_of_it() {
    let water = Optics::jerlov(Jerlov::Pure);
    let (leaving, entering) = (0.98 / 1.333_f32.powi(2), 0.98 * 1.333_f32.powi(2));
    for set_up in ["none", "msaa4", "sorted by pixel"] {
        let antialiasing = if set_up == "msaa4" { set_up } else { "none" };
        let things = [veil(-1.5, 2.0, 0.02), veil(0.0, -2.0, 0.02), veil(1.5, -4.0, 0.02)].concat();
        let text = format!(
            "{BLACK_AND_FLAT}camera = {{ orthographic_height = 4.5, antialiasing = '{antialiasing}' }}\n[[water]]\noptics.jerlov = 'pure'\n{things}"
        );
        let mut renderer = renderer(&text, 48, 48);
        if set_up == "sorted by pixel" {
            renderer.camera_mut().insert(OrderIndependentTransparencySettings::default());
        }
        let from_above = [Vec3::ONE, leaving * water.contrast_left(2.0), leaving * water.contrast_left(4.0)];
        let from_below = [water.contrast_left(2.0), water.contrast_left(4.0), entering * water.contrast_left(6.0)];
        for (height, expected) in [(6.0, from_above), (-6.0, from_below)] {
            aim(&mut renderer, Vec3::Y * height, Vec3::ZERO);
            let picture = radiance(&mut renderer);
            for (third, expected) in (0..3).zip(expected) {
                let seen = brightest(&picture, 16 * third..16 * third + 16) / 500.0;
                assert_within(
                    &format!("{set_up}: green of box {third} from {height} m"),
                    seen.y / expected.y,
                    0.985..=1.015,
                );
                assert_within("its red", seen.x / expected.x, 0.985..=1.015);
            }
        }
    }
}

#[test]
fn one_that_straddles_the_surface_is_drawn_once_on_each_side() {
    let camera = "camera = { position = [0, 3, 5], look_at = [0, 0, 0], antialiasing = 'none' }\n";
    let text = format!("{BLACK_AND_FLAT}{camera}[[water]]\noptics.jerlov = 'pure'\n{}", veil(0.0, 0.0, 3.0));
    let picture = radiance(&mut renderer(&text, 64, 64));
    let (above, below) = (picture.at(ivec2(32, 24)), picture.at(ivec2(32, 40)));
    assert_within("the dry part", above.y, 499.0..=501.0);
    assert!(below.y > 200.0 && below.y < 300.0 && below.x < 0.9 * below.y, "the wet part is {below}");
}

#[test]
fn glass_shows_the_water_behind_it() {
    let text = format!(
        "{EVEN_SKY}camera = {{ position = [0, 5, 0], look_at = [0, 0, -2], fov_deg = 10 }}\nweather.beaufort = 0\n[[water]]"
    );
    let mut renderer = renderer(&text, 32, 32);
    let water = radiance(&mut renderer).mean();
    let world = renderer.world_mut();
    let glass = StandardMaterial {
        specular_transmission: 1.0,
        base_color: LinearRgba::rgb(1.0, 0.5, 1.0).into(),
        perceptual_roughness: 0.0,
        reflectance: 0.0,
        ..default()
    };
    let pane = (
        Mesh3d(world.add_asset(Cuboid::new(0.9, 0.01, 0.9))),
        MeshMaterial3d(world.add_asset::<StandardMaterial>(glass)),
    );
    world.spawn((pane, Transform::from_xyz(0.0, 4.0, -0.4)));
    let through = radiance(&mut renderer).mean() / water;
    assert_within("blue through the glass", through.z, 0.99..=1.01);
    assert_within("green over blue", through.y / through.z, 0.49..=0.51);
}

/// An open, thick-walled tub with no lid, 2 m across and 1 m deep, that draws 0.6 m.
fn float_a_tub(renderer: &mut Renderer) {
    let world = renderer.world_mut();
    let paint = StandardMaterial { base_color: LinearRgba::rgb(0.5, 0.5, 0.5).into(), reflectance: 0.0, ..default() };
    let paint = MeshMaterial3d(world.add_asset::<StandardMaterial>(paint));
    let tub = world
        .spawn((DryVolume::default(), Visibility::default(), Transform::from_rotation(Quat::from_rotation_y(0.4))))
        .id();
    let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .map(|side| (side - Vec3::Y * 0.1, vec3(2.1, 1.0, 2.1) - 2.0 * side.abs()));
    for (centre, size) in walls.into_iter().chain([(Vec3::Y * -0.6, vec3(2.1, 0.1, 2.1))]) {
        let mesh = Mesh3d(world.add_asset(Cuboid::from_size(size)));
        world.spawn((ChildOf(tub), mesh, paint.clone(), Transform::from_translation(centre)));
    }
}

#[test]
fn an_open_boat_is_dry_inside_and_queries_know_it() {
    let mut renderer = renderer(&format!("{EVEN_SKY}camera.fov_deg = 80\nweather.beaufort = 2\n[[water]]"), 96, 96);
    float_a_tub(&mut renderer);
    aim(&mut renderer, Vec3::Y * 2.5, Vec3::ZERO);
    let places = positions(&mut renderer);
    let from_middle = |place: Vec4| (Quat::from_rotation_y(-0.4) * place.xyz()).xz().abs().max_element();
    assert!(places.pixels().all(|place| (place.w == 1.0) == (from_middle(place) > 1.051)));

    aim(&mut renderer, Vec3::Y * -0.3, vec3(1.0, -0.2, 0.0));
    let inside = radiance(&mut renderer);
    assert_within("the tint of fog in the boat", worst(inside.pixels().map(|it| it.x / it.z - 1.0)), 0.0..=0.002);
    assert!(!renderer.camera_mut().contains::<Underwater>());

    let water = renderer.world_mut().run_system_cached(|water: WaterQuery| water.now()).unwrap();
    assert!(water.surface_at(Vec2::ZERO).is_none() && water.surface_at(Vec2::X * 2.0).is_some());
    assert!(water.depth_at(Vec3::Y * -0.3).is_none() && water.depth_at(Vec3::Y * -0.9).is_some());
    assert!(water.cast_ray(Ray3d::new(Vec3::Y, Dir3::NEG_Y), 9.0).is_none());
    assert!(water.ignoring_dry_places().surface_at(Vec2::ZERO).is_some());
}

#[test]
fn fog_starts_at_the_window_of_a_cabin_or_a_shaft() {
    let water = Optics::jerlov(Jerlov::Pure);
    let lamp =
        "[[object]]\nsize = [3, 0.1, 3]\nposition = [0, -12.05, 0]\ncolor = [0, 0, 0]\nemissive = [1000, 1000, 1000]\n";
    for (eye, top) in [(-5.0, -4.0), (3.0, 1.0)] {
        let room = format!(
            "[[object]]\nsize = [4, {}, 4]\nposition = [0, {}, 0]\ndry = true\nopacity = 0",
            top + 10.0,
            (top - 10.0) / 2.0
        );
        let camera = format!("camera = {{ position = [0, {eye}, 0], look_at = [0, -12, 0], fov_deg = 5 }}\n");
        let seen = radiance(&mut renderer(
            &format!("{BLACK_AND_FLAT}{camera}[[water]]\noptics.jerlov = 'pure'\n{lamp}{room}"),
            16,
            16,
        ));
        assert_within(
            &format!("red from {eye} m, over that after 2 m of water"),
            seen.mean().x / 1000.0 / water.contrast_left(2.0).x,
            0.995..=1.005,
        );
    }
}
