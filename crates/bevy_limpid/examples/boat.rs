//! A boat to drive: `cargo run --example boat`. The arrow keys steer, Space throws a crate, and 1 to 4 set the weather.

mod common;

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::common::{Followed, steering};

/// Acceleration at full throttle, m/s².
const THRUST: f32 = 2.2;
/// Distance from the hull's centre to the propeller, m.
const STERN: f32 = 2.2;

#[derive(Component)]
struct Boat;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LimpidPlugins, common::plugin))
        .insert_resource(Weather { wind: Wind::beaufort(2.5), cloud_cover: 0.3, ..default() })
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, drive.before(FloatingSystems))
        .add_systems(Update, (throw_crate, change_weather))
        .run()
}

/// An oval hull with its bow at −Z, a square stern, and a bottom that is narrower than its deck.
fn hull() -> Mesh {
    let mut mesh = Extrusion::new(Ellipse::new(0.95, 2.6), 0.9)
        .mesh()
        .build()
        .rotated_by(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
    if let Some(bevy::mesh::VertexAttributeValues::Float32x3(corners)) = mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION) {
        for [x, y, z] in corners {
            let flare = if *y < 0.0 { 0.8 } else { 1.0 };
            (*x, *z) = (*x * flare * (1.0 + 0.12 * *z), z.min(2.0) * flare.max(0.9));
        }
    }
    mesh.with_computed_normals()
}

fn set_up(world: &mut World) {
    world.spawn(Ocean::default());
    let paint = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.85, 0.3, 0.1)));
    let (hull, cabin) = (world.add_asset(hull()), world.add_asset::<Mesh>(Cuboid::new(1.1, 0.7, 1.2)));
    world.spawn((
        Boat,
        Floating::with_density(300.0),
        WaterShape::Mesh(hull.clone()),
        DryVolume::Mesh(hull.clone()),
        Followed(vec3(5.0, 5.0, 11.0)),
        (Mesh3d(hull), paint.clone()),
        children![(Mesh3d(cabin), paint, Transform::from_xyz(0.0, 0.8, 0.0))],
    ));
}

/// An outboard motor: it pushes at the stern, and turns to steer.
fn drive(boat: Single<(&mut Floating, &FloatingMotion, &Transform), With<Boat>>, keys: Res<ButtonInput<KeyCode>>) {
    let (mut floating, motion, place) = boat.into_inner();
    let input = steering(&keys);
    let push = THRUST * input.y * motion.kilograms().unwrap_or(0.0) * f32::from(motion.submerged() > 0.0);
    floating.force = Quat::from_rotation_y(0.3 * input.x) * place.forward() * push;
    floating.torque = (place.back() * STERN).cross(floating.force);
}

fn throw_crate(world: &mut World) {
    let mut boats = world.query_filtered::<&Transform, With<Boat>>();
    let is_thrown = world.resource::<ButtonInput<KeyCode>>().just_pressed(KeyCode::Space);
    let Some(&boat) = boats.iter(world).next().filter(|_| is_thrown) else { return };
    let mesh = Mesh3d(world.add_asset(Cuboid::from_length(0.6)));
    let wood = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.55, 0.38, 0.2)));
    world.spawn((
        (mesh, wood, Transform::from_translation(boat.translation + Vec3::Y * 2.0)),
        (Floating::default(), WaterShape::Cuboid(Vec3::splat(0.6))),
        FloatingMotion::thrown(boat.right() * 4.0 + Vec3::Y * 4.0),
    ));
}

fn change_weather(mut weather: ResMut<Weather>, keys: Res<ButtonInput<KeyCode>>) {
    let kinds = [Weather::clear(), Weather::overcast(), Weather::rain(), Weather::storm()];
    for (kind, key) in kinds.into_iter().zip([KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4]) {
        if keys.just_pressed(key) {
            *weather = kind.over(15.0);
        }
    }
}
