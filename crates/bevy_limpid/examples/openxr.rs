//! A jetty by a calm sea in a headset: `cargo run --example openxr --features openxr`.

use bevy::camera::{Exposure, RenderTarget};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_limpid::prelude::*;
use bevy_mod_openxr::add_xr_plugins;

fn main() -> AppExit {
    App::new()
        // Pipelined rendering would add a frame of latency to head tracking.
        .add_plugins((add_xr_plugins(DefaultPlugins.build().disable::<PipelinedRenderingPlugin>()), LimpidPlugins))
        .insert_resource(Weather { wind: Wind::beaufort(2.0), ..default() })
        .insert_resource(WaterComfort::default())
        .add_systems(Startup, set_up)
        .add_systems(Update, equip_eyes)
        .run()
}

fn set_up(world: &mut World) {
    // The player's floor is at y = 0, so the sea goes below it.
    world.spawn((Ocean::default(), Transform::from_xyz(0.0, -0.6, 0.0)));
    world.spawn((
        DirectionalLight { illuminance: 60_000.0, ..default() },
        Transform::from_xyz(-0.5, 0.6, -0.6).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let (deck, wood) = (world.add_asset::<Mesh>(Cuboid::new(2.0, 0.1, 8.0)), Color::srgb(0.5, 0.38, 0.25));
    let wood = MeshMaterial3d::<StandardMaterial>(world.add_asset(wood));
    world.spawn((Mesh3d(deck), wood, Transform::from_xyz(0.0, -0.05, 2.0)));
}

/// Sets up the camera that the OpenXR plugin spawns for each eye when the headset starts.
fn equip_eyes(
    mut commands: Commands,
    cameras: Query<(Entity, &RenderTarget), (With<Camera3d>, Without<WaterQuality>)>,
    mut images: ResMut<Assets<Image>>,
) {
    // The eyes render to texture views. This skips Limpid's reflection cameras, which render to images.
    for (eye, _) in cameras.iter().filter(|(_, target)| matches!(target, RenderTarget::TextureView(_))) {
        let [above, level, below] = [(0.25, 0.45, 0.9), (0.7, 0.8, 0.9), (0.05, 0.1, 0.15)];
        let [above, level, below] = [above, level, below].map(|(red, green, blue)| Color::linear_rgb(red, green, blue));
        let light = EnvironmentMapLight::hemispherical_gradient(&mut images, above, level, below);
        commands.entity(eye).insert((
            WaterQuality::of(Tier::Vr),
            Msaa::Sample4,
            Exposure { ev100: 13.5 },
            bevy::light::Skybox { image: Some(light.specular_map.clone()), brightness: 8000.0, ..default() },
            EnvironmentMapLight { intensity: 8000.0, ..light },
        ));
    }
}
