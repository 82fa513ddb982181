//! Patches and tubes, gathered into one mesh for each finish.

use std::collections::{BTreeMap, HashMap};
use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};

use super::Part;

/// Mirrors a point to the other side of the boat.
pub const ACROSS: Vec3 = Vec3::new(1.0, 1.0, -1.0);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Paint,
    Antifouling,
    /// Dark on pale topsides, and white on dark ones.
    Stripe,
    White,
    Varnish,
    Teak,
    DarkTeak,
    Glass,
    Steel,
    Canvas,
    Orange,
}

impl Finish {
    fn color_and_roughness(self, paint: Vec3) -> (Vec3, f32) {
        match self {
            Self::Paint => (paint, 0.25),
            Self::Antifouling => (Vec3::new(0.2, 0.03, 0.02), 0.8),
            Self::Stripe if paint.min_element() > 0.35 => (Vec3::new(0.01, 0.025, 0.08), 0.25),
            Self::Stripe | Self::White => (Vec3::new(0.78, 0.76, 0.7), 0.35),
            Self::Varnish => (Vec3::new(0.13, 0.042, 0.012), 0.25),
            Self::Teak => (Vec3::new(0.36, 0.25, 0.14), 0.75),
            Self::DarkTeak => (Vec3::new(0.28, 0.185, 0.1), 0.75),
            Self::Glass => (Vec3::new(0.008, 0.014, 0.02), 0.08),
            Self::Steel => (Vec3::splat(0.5), 0.3),
            Self::Canvas => (Vec3::new(0.02, 0.05, 0.14), 0.9),
            Self::Orange => (Vec3::new(0.8, 0.12, 0.01), 0.6),
        }
    }
}

/// A boat being built, in metres.
#[derive(Default)]
pub struct Yard(BTreeMap<Finish, Part>);

impl Yard {
    /// A smooth surface over the unit square, in so many steps each way. It faces along ∂/∂u × ∂/∂v.
    pub fn patch(&mut self, finish: Finish, [rows, columns]: [u32; 2], surface: impl Fn(f32, f32) -> Vec3) {
        let part = self.0.entry(finish).or_default();
        let (first, stride) = (part.positions.len() as u32, columns + 1);
        let point = |node| surface((node / stride) as f32 / rows as f32, (node % stride) as f32 / columns as f32);
        part.positions.extend((0..(rows + 1) * stride).map(point));

        // Vertices in the same millimetre share a normal, which hides seams and poles.
        let place = |point: Vec3| (point * 1000.0).round().as_ivec3();
        let mut normals = HashMap::<_, Vec3>::new();
        for corner in (0..rows * columns).map(|cell| first + cell / columns * stride + cell % columns) {
            for triangle in [[0, stride, stride + 1], [0, stride + 1, 1]].map(|steps| steps.map(|step| corner + step)) {
                let [a, b, c] = triangle.map(|index| part.positions[index as usize]);
                if place(a) != place(b) && place(b) != place(c) && place(c) != place(a) {
                    part.indices.extend(triangle);
                    for point in [a, b, c] {
                        *normals.entry(place(point)).or_default() += (b - a).cross(c - a);
                    }
                }
            }
        }
        let normal = |&point: &Vec3| normals.get(&place(point)).map_or(Vec3::Y, |sum| sum.normalize_or(Vec3::Y));
        part.normals.extend(part.positions[first as usize..].iter().map(normal));
    }

    /// A patch and its mirror image.
    pub fn pair(&mut self, finish: Finish, steps: [u32; 2], surface: impl Fn(f32, f32) -> Vec3) {
        self.patch(finish, steps, &surface);
        self.patch(finish, steps, |u, v| surface(1.0 - u, v) * ACROSS);
    }

    /// A tube with blunt ends, whose centre and radius run from 0 to 1 in so many steps.
    pub fn tube(&mut self, finish: Finish, steps: u32, centre: impl Fn(f32) -> Vec3, radius: impl Fn(f32) -> f32) {
        let sides = if radius(0.5) > 0.04 { 8 } else { 4 };
        let tangent = |t: f32| (centre((t + 0.01).min(1.0)) - centre((t - 0.01).max(0.0))).normalize();
        let reference = if tangent(0.5).y.abs() > 0.7 { Vec3::Z } else { Vec3::Y };
        self.patch(finish, [sides, steps + 2], |u, v| {
            let unclamped = (v * (steps + 2) as f32 - 1.0) / steps as f32;
            let (t, round) = (unclamped.clamp(0.0, 1.0), Vec2::from_angle(u * TAU));
            let side = reference.cross(tangent(t)).normalize();
            let is_end = v == 0.0 || v == 1.0;
            let ring = side * round.x + tangent(t).cross(side) * round.y;
            centre(t) + radius(t) * if is_end { tangent(t) * (v - 0.5) } else { ring }
        });
    }

    /// A straight tube.
    pub fn rod(&mut self, finish: Finish, from: Vec3, to: Vec3, radius: f32) {
        self.tube(finish, 1, |t| from.lerp(to, t), |_| radius);
    }

    /// The meshes, shrunk so that a hull of this size fills the unit cube.
    pub fn into_parts(self, size: Vec3, paint: Vec3) -> Vec<Part> {
        let finished = |(finish, mut part): (Finish, Part)| {
            (part.color, part.roughness) = finish.color_and_roughness(paint);
            part.positions.iter_mut().for_each(|position| *position /= size);
            part.normals.iter_mut().for_each(|normal| *normal = (*normal * size).normalize());
            part
        };
        self.0.into_iter().map(finished).collect()
    }
}
