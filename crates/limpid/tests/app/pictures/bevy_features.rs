//! The water among Bevy's own features.

use bevy::camera::{RenderTarget, Viewport};
use bevy::light::Skybox;
use bevy::render::renderer::RenderDevice;
use bevy_limpid::prelude::*;

use super::*;

#[test]
fn a_bare_camera_and_a_default_ocean_draw() {
    let mut renderer =
        Renderer::without_water(&scene(EVEN_SKY), size(64, 36), |app| _ = app.add_plugins(LimpidPlugins)).unwrap();
    let target = renderer.camera_mut().get::<RenderTarget>().unwrap().clone();
    renderer.camera_mut().get_mut::<Camera>().unwrap().is_active = false;
    let world = renderer.world_mut();
    world.insert_resource(ClearColor::default());
    world.insert_resource(GlobalAmbientLight::default());
    world.spawn((Camera3d::default(), target, Transform::from_xyz(0.0, 3.0, 0.0)));
    world.spawn(Ocean::default());
    let picture = renderer.picture().unwrap();
    let (sky, sea) = (picture.get_pixel(32, 2).0, picture.get_pixel(32, 33).0);
    assert!(sea[2] > 0 && sea[2] < sky[2], "the sea is {sea:?} and the sky {sky:?}");
}

#[test]
fn every_kind_of_antialiasing_shows_the_same_sea() {
    let under = |antialiasing: &str| {
        let text = format!(
            "camera.antialiasing = '{antialiasing}'\nsun.azimuth_deg = 120\n[[water]]\n[[object]]\nsize = [1, 8, 1]"
        );
        radiance(&mut renderer(&text, 160, 96)).shrunk(8)
    };
    let plain = under("none");
    for antialiasing in ["msaa4", "taa"] {
        assert_within(&format!("difference with {antialiasing}"), plain.difference(&under(antialiasing)), 0.0..=0.05);
    }
}

#[test]
fn each_half_of_a_split_screen_matches_that_camera_alone() {
    let text = format!("{EVEN_SKY}camera.antialiasing = 'none'\nweather.beaufort = 5\n[[water]]");
    let poses = [(vec3(0.0, 4.0, 0.0), vec3(9.0, 0.0, 3.0)), (vec3(2000.0, 30.0, 0.0), vec3(2000.0, 0.0, 40.0))];
    let mut single = renderer(&text, 64, 64);
    let alone = poses.map(|(from, at)| {
        aim(&mut single, from, at);
        radiance(&mut single)
    });

    let mut split = renderer(&text, 128, 64);
    let half = |x| Some(Viewport { physical_position: uvec2(x, 0), physical_size: uvec2(64, 64), ..default() });
    aim(&mut split, poses[0].0, poses[0].1);
    split.settle().unwrap();
    split.advance_to(0.0);
    let exposure = split.radiance_exposure();
    let mut first = split.camera_mut();
    first.get_mut::<Camera>().unwrap().viewport = half(0);
    let shared =
        (first.get::<RenderTarget>().unwrap().clone(), first.get::<Skybox>().unwrap().clone(), exposure, Msaa::Off);
    let pose = Transform::from_translation(poses[1].0).looking_at(poses[1].1, Vec3::Y);
    first.get_mut::<Camera>().unwrap().clear_color = ClearColorConfig::None;
    let camera = Camera { order: -1, viewport: half(64), ..default() };
    split.world_mut().spawn((
        Camera3d::default(),
        camera,
        shared,
        pose,
        bevy::core_pipeline::tonemapping::Tonemapping::None,
    ));
    split.draw().unwrap();
    let both = radiance(&mut split);
    for (index, alone) in (0..).zip(&alone) {
        assert_within("difference", alone.difference(&both.crop(64 * index, 0, 64, 64)), 0.0..=0.02);
    }
}

#[test]
fn removing_the_ocean_frees_its_memory() {
    let mut renderer = renderer(&format!("{EVEN_SKY}[[water]]"), 32, 32);
    renderer.settle().unwrap();
    let mut cycle = || {
        let world = renderer.world_mut();
        let ocean = world.query_filtered::<Entity, With<Ocean>>().single(world).unwrap();
        world.despawn(ocean);
        (0..3).for_each(|_| renderer.draw().unwrap());
        assert_eq!(renderer.world().resource::<WaterStats>().latest().gpu_bytes, 0);
        let counters = renderer.world().resource::<RenderDevice>().wgpu_device().get_internal_counters().hal;
        renderer.world_mut().spawn(Ocean::default());
        renderer.draw().unwrap();
        [
            counters.texture_memory.read(),
            counters.buffer_memory.read(),
            counters.textures.read(),
            counters.buffers.read(),
        ]
    };
    let first = cycle();
    let last = (0..6).map(|_| cycle()).last().unwrap();
    assert!(
        first[0] > 0 && first.iter().zip(last).all(|(first, last)| last <= first + first / 100),
        "{first:?}, then {last:?}"
    );
}
