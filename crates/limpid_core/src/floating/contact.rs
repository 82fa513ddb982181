//! Resting and sliding on the ground or in a hold, by sequential impulses (Catto 2005).

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::Body;
use super::spatial::{Inverse, Vector6};
use crate::Ground;

/// Coulomb's coefficient, about that of wood on sand.
const FRICTION: f32 = 0.6;
/// Passes over the contacts.
const PASSES: usize = 16;
/// A rigid body that is inside the ground is moved out with this time constant, s. It gains no speed from that.
const RECOVERY_SECONDS: f32 = 0.05;
/// Ground is looked for only if it is within this many of the body's radii under its middle: slopes of up to 70°.
const NEAR: f32 = 3.0;
/// The ground's slope is taken over this distance, m.
const SLOPE_STEP: f64 = 0.05;

/// A surface that one foot of a body may touch in this step.
pub struct Support {
    /// In the body's axes, m.
    pub foot: Vec3,
    /// In the world's axes.
    pub normal: Vec3,
    /// How far the foot is from it, m.
    pub gap: f32,
    /// The surface's velocity, in the world's axes, m/s.
    pub velocity: Vec3,
}

/// A [`Support`], as the solver has it.
struct Contact {
    gap: f32,
    /// The surface's velocity along the normal and two tangents, m/s.
    velocity: Vec3,
    /// A unit impulse along the normal and along two tangents, each with the change of motion that it makes.
    directions: [(Vector6, Vector6); 3],
    /// The impulse so far along each, N·s.
    impulses: Vec3,
}

/// Keeps `motion`, in the body's axes, from taking it into the ground or out of a hold. Returns how far to lift it, m.
pub fn resolve(
    body: &Body,
    ground: Option<&Ground>,
    mobility: &Inverse,
    motion: &mut Vector6,
    step_seconds: f32,
) -> f32 {
    let mut supports = ground.map_or_else(Vec::new, |ground| on_ground(body, ground, *motion, step_seconds));
    for place in &body.dry_places {
        supports.extend(body.shape.feet.iter().flat_map(|&foot| place.supports(body, foot, step_seconds)));
    }
    let mut contacts: Vec<Contact> = supports.iter().map(|support| Contact::new(support, body, mobility)).collect();
    for _ in 0..PASSES {
        contacts.iter_mut().for_each(|contact| contact.relax(motion, step_seconds));
    }
    let deepest = contacts.iter().fold(0.0, |deepest, contact| f32::max(deepest, -contact.gap));
    deepest * step_seconds / (step_seconds + RECOVERY_SECONDS)
}

fn on_ground(body: &Body, ground: &Ground, motion: Vector6, step_seconds: f32) -> Vec<Support> {
    let (_, size) = body.shape.bounds();
    let radius = size.length() / 2.0;
    let travel = (motion.linear.length() + motion.angular.length() * radius) * step_seconds;
    let clearance = |point: DVec3| Some((point.y - f64::from(ground.height_at(point.xz())?)) as f32);
    if ground.tiles().is_empty()
        || clearance(body.middle()).is_some_and(|clearance| clearance > NEAR * (radius + travel))
    {
        return Vec::new();
    }
    let support = |&foot: &Vec3| {
        let point = body.in_world(foot);
        let height = clearance(point).filter(|&height| height < NEAR * travel)?;
        let normal = normal(ground, point.xz());
        Some(Support { foot, normal, gap: height * normal.y, velocity: Vec3::ZERO })
    };
    body.shape.feet.iter().filter_map(support).collect()
}

fn normal(ground: &Ground, position: DVec2) -> Vec3 {
    let fall = |along: DVec2| {
        let [behind, ahead] = [-0.5, 0.5].map(|side| ground.height_at(position + along * side * SLOPE_STEP));
        behind.zip(ahead).map_or(0.0, |(behind, ahead)| behind - ahead)
    };
    Vec3::new(fall(DVec2::X), SLOPE_STEP as f32, fall(DVec2::Y)).normalize()
}

impl Contact {
    fn new(support: &Support, body: &Body, mobility: &Inverse) -> Self {
        let [normal, velocity] =
            [support.normal, support.velocity].map(|it| body.rotation().inverse() * Vec3A::from(it));
        let (tangent, bitangent) = normal.any_orthonormal_pair();
        let axes = [normal, tangent, bitangent];
        let impulses = axes.map(|along| Vector6::at((support.foot - body.mass.centre).into(), along));
        Self {
            gap: support.gap,
            velocity: axes.map(|along| along.dot(velocity)).into(),
            directions: impulses.map(|impulse| (impulse, mobility.solve(impulse))),
            impulses: Vec3::ZERO,
        }
    }

    fn relax(&mut self, motion: &mut Vector6, step_seconds: f32) {
        let [normal, tangent, bitangent] = self.directions;
        let parting = normal.0.dot(*motion) - self.velocity.x + self.gap.max(0.0) / step_seconds;
        let pressing = (self.impulses.x - parting / normal.0.dot(normal.1)).max(0.0);
        *motion = *motion + normal.1 * (pressing - self.impulses.x);

        // One mobility for both tangents keeps sliding friction opposite to the sliding.
        let mobility = tangent.0.dot(tangent.1) + bitangent.0.dot(bitangent.1);
        let sliding = Vec2::new(tangent.0.dot(*motion), bitangent.0.dot(*motion)) - self.velocity.yz();
        let gripping = (self.impulses.yz() - sliding / mobility).clamp_length_max(FRICTION * pressing);
        let extra = gripping - self.impulses.yz();
        *motion = *motion + tangent.1 * extra.x + bitangent.1 * extra.y;
        self.impulses = Vec3::new(pressing, gripping.x, gripping.y);
    }
}
