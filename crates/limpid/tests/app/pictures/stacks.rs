//! Cameras that draw over each other: a HUD or a weapon over the water, and the water over a backdrop.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, RenderTarget};
use bevy_limpid::prelude::*;
use image::RgbImage;

use super::*;

/// A game's plain camera, with no `Hdr` of its own, over an ocean. The scene's camera is switched off.
fn game() -> (Renderer, Entity, RenderTarget) {
    let mut renderer =
        Renderer::without_water(&scene(EVEN_SKY), size(64, 36), |app| _ = app.add_plugins(LimpidPlugins)).unwrap();
    let target = renderer.camera_mut().get::<RenderTarget>().unwrap().clone();
    renderer.camera_mut().get_mut::<Camera>().unwrap().is_active = false;
    let world = renderer.world_mut();
    world.insert_resource(ClearColor(Color::srgb(0.5, 0.7, 0.9)));
    world.spawn(Ocean::default());
    let quality = WaterQuality::of(Tier::Mobile);
    let camera = world.spawn((Camera3d::default(), quality, target.clone(), Transform::from_xyz(0.0, 3.0, 0.0))).id();
    (renderer, camera, target)
}

fn overlay(order: isize, clear_color: ClearColorConfig) -> Camera {
    Camera { order, clear_color, ..default() }
}

/// The pixels that differ by more than `slack` in any channel.
fn changed(before: &RgbImage, after: &RgbImage, slack: u8) -> Vec<(u32, u32)> {
    let differs = |x, y| (0..3).any(|it| before.get_pixel(x, y)[it].abs_diff(after.get_pixel(x, y)[it]) > slack);
    before.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(|&(x, y)| differs(x, y)).collect()
}

#[test]
fn an_overlay_that_draws_nothing_changes_no_pixel() {
    let (mut renderer, camera, target) = game();
    let alone = renderer.picture().unwrap();
    assert!(alone.get_pixel(32, 33)[2] < alone.get_pixel(32, 2)[2], "there is no sea");
    for msaa in [Msaa::Sample4, Msaa::Off] {
        for clear in [ClearColorConfig::None, ClearColorConfig::Custom(Color::NONE)] {
            let world = renderer.world_mut();
            let weapon = (Camera3d::default(), RenderLayers::layer(1), overlay(1, clear), msaa, target.clone());
            let (weapon, hud) = (world.spawn(weapon).id(), (Camera2d, overlay(2, clear), msaa, target.clone()));
            assert_eq!(changed(&alone, &renderer.picture().unwrap(), 0), [], "a weapon with {msaa:?} and {clear:?}");
            let hud = renderer.world_mut().spawn(hud).id();
            assert_eq!(changed(&alone, &renderer.picture().unwrap(), 0), [], "both with {msaa:?} and {clear:?}");
            assert!(!renderer.world().entity(weapon).contains::<Hdr>());
            renderer.world_mut().despawn(weapon);
            assert_eq!(changed(&alone, &renderer.picture().unwrap(), 0), [], "a HUD with {msaa:?} and {clear:?}");
            renderer.world_mut().despawn(hud);
        }
    }

    // A second camera that can see the water, but looks away from it.
    let upward = Transform::from_xyz(0.0, 3.0, 0.0).looking_to(Vec3::Y, Vec3::Z);
    let quality = renderer.world().get::<WaterQuality>(camera).unwrap().clone();
    let world = renderer.world_mut();
    world.spawn((Camera3d::default(), quality, overlay(1, ClearColorConfig::None), upward, target.clone()));
    assert_eq!(changed(&alone, &renderer.picture().unwrap(), 0), [], "a second camera of the world");
    renderer.world_mut().spawn((Camera2d, overlay(2, ClearColorConfig::None), target));
    assert_eq!(changed(&alone, &renderer.picture().unwrap(), 1), [], "a HUD over both");
}

#[test]
fn a_hud_shows_its_own_colours_and_leaves_no_trail() {
    let (mut renderer, _, target) = game();
    let alone = renderer.picture().unwrap();
    let world = renderer.world_mut();
    world.spawn((Camera2d, overlay(1, ClearColorConfig::None), target));
    let sprite = world.spawn(Sprite::from_color(Color::srgb_u8(255, 128, 0), Vec2::splat(8.0))).id();
    for x in [-16.0, 16.0] {
        renderer.world_mut().entity_mut(sprite).insert(Transform::from_xyz(x, -8.0, 0.0));
        let picture = renderer.picture().unwrap();
        assert_eq!(picture.get_pixel((32.0 + x) as u32, 26).0, [255, 128, 0]);
        assert_eq!(changed(&alone, &picture, 0).len(), 64);
    }
}

#[test]
fn a_backdrop_under_the_waters_camera_keeps_its_colour() {
    let (mut renderer, camera, target) = game();
    let alone = renderer.picture().unwrap();
    let world = renderer.world_mut();
    world.spawn((Camera2d, overlay(-1, Color::srgb_u8(250, 200, 40).into()), target));
    world.get_mut::<Camera>(camera).unwrap().clear_color = ClearColorConfig::None;
    let picture = renderer.picture().unwrap();
    assert_eq!(picture.get_pixel(32, 2).0, [250, 200, 40]);
    assert!(changed(&alone, &picture, 1).iter().all(|(_, y)| *y < 20), "the sea has changed");
}
