//! A deckhouse with rounded corners, sloping walls and a cambered roof.

use std::f32::consts::{PI, TAU};

use bevy::math::{FloatExt, Vec2, Vec3};

use super::hull::Hull;
use super::yard::{Finish, Yard};

/// A wheelhouse or a coachroof, whose footprint follows the deck's.
pub struct Cabin {
    pub hull: &'static Hull,
    /// The stations of its ends.
    pub ends: [f32; 2],
    /// Its share of the deck's width.
    pub width: f32,
    /// The heights of its ends above the deck's edge, m.
    pub heights: [f32; 2],
    /// How far the top of its front leans aft, m.
    pub rake: f32,
}

/// A point of the superellipse |x|ⁿ + |y|ⁿ = 1, at an angle.
fn superellipse(angle: f32, power: i32) -> Vec2 {
    let direction = Vec2::from_angle(angle);
    direction / (direction.x.abs().powi(power) + direction.y.abs().powi(power)).powf(1.0 / power as f32)
}

impl Cabin {
    /// A point, m. `footprint` spans −1 to 1 forwards and to starboard, and `up` 0 at the deck to 1 at the eaves.
    pub fn point(&self, footprint: Vec2, up: f32) -> Vec3 {
        let along = 0.5 + 0.5 * footprint.x;
        let edge = self.hull.deck(self.ends[0].lerp(self.ends[1], along), 1.0);
        let (height, tumblehome) = (self.heights[0].lerp(self.heights[1], along), 1.0 - 0.1 * up);
        Vec3::new(edge.x - self.rake * along * up, edge.y + height * up, edge.z * footprint.y * self.width * tumblehome)
    }

    /// The footprint's outline, from 0 astern by starboard to 1 ahead.
    fn outline(round: f32) -> Vec2 {
        superellipse(PI * (1.0 - round), 8)
    }

    /// The point of the roof over a point of the footprint, m.
    pub fn roof(&self, footprint: Vec2) -> Vec3 {
        self.point(footprint, 1.0)
            + 0.1 * (1.0 - footprint.y * footprint.y) * (1.0 - 0.5 * footprint.x.powi(4)) * Vec3::Y
    }

    /// The walls, and a roof with a varnished edge that spans `eaves` times the footprint.
    pub fn build(&self, yard: &mut Yard, walls: Finish, eaves: f32) {
        let outline = |u: f32| Self::outline(2.0 * u);
        yard.patch(walls, [48, 1], |u, v| self.point(outline(u), 0.0).lerp(self.roof(outline(u)), v));
        yard.patch(Finish::White, [48, 3], |u, v| self.roof(outline(u) * eaves * (1.0 - v)));
        yard.patch(Finish::White, [48, 1], |u, v| self.roof(outline(u) * 1.0.lerp(eaves, v)) - 0.01 * Vec3::Y);
        yard.tube(Finish::Varnish, 48, |t| self.roof(outline(t) * eaves), |_| 0.028);
    }

    /// A framed pane on each side, spanning these parts of the outline and the height. A power of 2 makes an oval.
    pub fn windows(&self, yard: &mut Yard, round: [f32; 2], up: [f32; 2], power: i32, frame: Finish) {
        let pane = |u: f32, v: f32, standoff: f32| {
            let at = 0.5 + 0.5 * superellipse(-TAU * u, power) * v;
            self.point(Self::outline(round[0].lerp(round[1], at.x)) * standoff, up[0].lerp(up[1], at.y))
        };
        yard.pair(Finish::Glass, [16, 1], |u, v| pane(u, v, 1.025));
        yard.pair(frame, [16, 1], |u, v| pane(u, 1.0 + 0.14 * v, 1.025 - 0.015 * v));
    }
}
