//! Palms and a lighthouse.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::landscape::{HEADLAND, height, random};
use super::sheet::{part, sheet};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (plant_palms, build_lighthouse));
}

fn on_ground(place: Vec2) -> Transform {
    Transform::from_xyz(place.x, height(place) - 0.3, place.y)
}

fn ring(turns: f32, radius: f32) -> Vec3 {
    Quat::from_rotation_y(-TAU * turns) * Vec3::X * radius
}

fn plant_palms(world: &mut World) {
    const CROWN: Vec3 = vec3(1.4, 7.0, 0.0);
    let trunk = sheet([6, 6], |u, v| CROWN * vec3(v * v, v, 0.0) + ring(u, 0.22 - 0.1 * v));
    let fronds = (0..13).map(|index| {
        let (turns, lift) = (index as f32 * 0.382, 0.4 + 0.22 * index as f32);
        sheet([2, 6], move |u, v| {
            let across = (2.0 * u - 1.0) * 0.42 * (PI * (0.05 + 0.94 * v)).sin();
            let rib = ring(turns, 3.0 * v) + Vec3::Y * (lift * v - 2.1 * v * v);
            CROWN + rib + ring(turns + 0.25, across) - Vec3::Y * 0.6 * across.abs()
        })
    });
    let trunk = part(world, [trunk], Color::srgb(0.42, 0.34, 0.25), 0.9);
    let fronds = part(world, fronds, Color::srgb(0.22, 0.38, 0.1), 0.7);
    let stream = super::stream::river().course.centreline(2.0);
    for index in 0..700 {
        let [x, z, turn, size] = [0, 1, 2, 3].map(|draw| random(ivec2(index, draw)));
        let place = 180.0 * (vec2(x, z) - 0.5);
        let is_by_stream = stream.iter().any(|point| point.xz().as_vec2().distance(place) < 9.0);
        if (1.4..6.0).contains(&height(place)) && !is_by_stream && place.distance(HEADLAND) > 18.0 {
            let place = on_ground(place).with_rotation(Quat::from_rotation_y(TAU * turn));
            world.spawn((place.with_scale(Vec3::splat(0.7 + 0.5 * size)), trunk.clone(), children![fronds.clone()]));
        }
    }
}

fn build_lighthouse(world: &mut World) {
    // A drum is a cone section, given as [bottom height, top height, bottom radius, top radius], m.
    let drum = |[foot, head, below, above]: [f32; 4]| {
        sheet([20, 1], move |u, v| ring(u, below.lerp(above, v)) + Vec3::Y * foot.lerp(head, v))
    };
    let white = [[-2.0, 4.0, 2.3, 1.9], [7.0, 10.0, 1.7, 1.5], [10.0, 10.6, 1.5, 2.1], [10.6, 10.6, 2.1, 0.0]];
    let red = [[4.0, 7.0, 1.9, 1.7], [12.2, 13.6, 1.5, 0.0]];
    let parts = [
        part(world, white.map(drum), Color::srgb(0.85, 0.84, 0.8), 0.8),
        part(world, red.map(drum), Color::srgb(0.65, 0.12, 0.08), 0.6),
        part(world, [drum([10.6, 12.2, 1.1, 1.1])], Color::srgb(0.05, 0.08, 0.1), 0.15),
    ];
    world.spawn_batch(parts.map(|part| (part, on_ground(HEADLAND))));
}
