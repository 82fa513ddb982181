//! A dark, gently rolling sea, and the leaves on it. All the numbers are set by eye.

use std::f32::consts::TAU;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::material::{Afloat, LeafMaterial};
use super::shapes;

const LEAVES: usize = 10_000;
/// The radius of the patch that they cover, m.
const RADIUS: f32 = 14.0;
const COLORS: [[u8; 3]; 8] = [
    [226, 176, 44],
    [214, 146, 30],
    [216, 108, 26],
    [190, 66, 24],
    [150, 34, 26],
    [146, 92, 44],
    [108, 66, 36],
    [158, 150, 48],
];

pub fn plugin(app: &mut App) {
    app.insert_resource(Weather { wind: Wind::beaufort(2.0), ..default() })
        .add_systems(Startup, (spawn_sea, scatter_leaves));
}

fn spawn_sea(mut commands: Commands) {
    let wave = |wavelength, steepness, from| Gerstner { wavelength, steepness, from_deg: Some(from), ..default() };
    let waves = Waves { gerstner: vec![wave(7.0, 0.12, 330.0), wave(3.7, 0.08, 20.0)], ..default() };
    // Foam gathers round anything at the surface, which suits a rock but not a leaf.
    let look = WaterLook { overrides: Overrides { foam: 0.0, ..default() }, ..default() };
    commands.spawn((Ocean { waves, optics: Optics::jerlov(Jerlov::Coastal3), ..default() }, look));
}

/// Each leaf is an entity whose `Transform` says where it rests. Bevy draws those that look alike as instances.
fn scatter_leaves(world: &mut World) {
    let water = world.resource::<WaterTexture>().image();
    let meshes = shapes::meshes().map(|mesh| Mesh3d(world.add_asset(mesh)));
    let materials = COLORS.map(|color| {
        let color = Color::from(Srgba::from_u8_array_no_alpha(color));
        let base = StandardMaterial { perceptual_roughness: 0.6, double_sided: true, cull_mode: None, ..color.into() };
        let material = LeafMaterial { base, extension: Afloat { water: water.clone() } };
        MeshMaterial3d::<LeafMaterial>(world.add_asset(material))
    });

    let mut random = random_numbers();
    let leaves = std::iter::repeat_with(|| {
        let [x, z, chance, height, turn, size, shape, color] = [(); 8].map(|()| random());
        let place = RADIUS * (2.0 * vec2(x, z) - 1.0);
        // A leaf lies just clear of the water's mesh. Different heights keep those that overlap from flickering.
        let rest = Transform::from_xyz(place.x, 0.005 + 0.01 * height, place.y)
            .with_rotation(Quat::from_rotation_y(TAU * turn))
            .with_scale(Vec3::splat(0.06 + 0.06 * size));
        let look = (pick(&meshes, shape), pick(&materials, color));
        // Bevy would cull a leaf by where it rests, not by where the waves have carried it.
        (chance < crowding(place)).then_some((rest, look, NoFrustumCulling))
    });
    world.spawn_batch(leaves.flatten().take(LEAVES));
}

/// How thickly leaves lie at a place, from 0 to 1. The wind gathers them in winding rows.
fn crowding(place: Vec2) -> f32 {
    let across = place.x + 0.5 * place.y + 1.1 * (0.5 * place.y).sin() + 0.4 * (1.3 * place.y + 0.7 * place.x).sin();
    let row = (0.5 + 0.5 * (1.5 * across).cos()).powi(4);
    (0.07 + 0.93 * row) * (1.0 - place.length() / RADIUS)
}

fn pick<T: Clone>(choices: &[T], random: f32) -> T {
    choices[(random * choices.len() as f32) as usize].clone()
}

/// Numbers from 0 up to 1, from Knuth's MMIX generator.
fn random_numbers() -> impl FnMut() -> f32 {
    let mut state = 0_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}
