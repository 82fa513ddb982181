//! Which body a point is in, and how far down each reaches, where they may lie one above another.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Moment;
use crate::Body;

/// A point counts as in the water until it is this far into the bed, m, which is charted less finely than it is drawn.
const BED_SLACK: f32 = 1.0;
/// A body that stands more than this above another, m, passes over it. Any lower, the two merely overlap.
const HEADROOM: f32 = 3.0;

impl Moment {
    /// How far under the surface a point is, m. `None` in the air, and under the bed.
    pub fn depth(&self, point: DVec3) -> Option<f32> {
        self.immersion(point).map(|(_, depth)| depth)
    }

    /// The density of the water that a point is in, kg/m³. `None` in the air, and under the bed.
    pub fn density(&self, point: DVec3) -> Option<f32> {
        Some(self.waters.body(self.immersion(point)?.0)?.density)
    }

    /// The lake or river that a point is in; or else the body that it is in or over, or on the shore of, whose still
    /// level is nearest to it. With that level. It needs no FFT.
    pub fn body_at(&self, point: DVec3) -> Option<(usize, f32)> {
        let levels = self.waters.near(point.xz()).filter_map(|body| Some((body, self.level_over(body, point)?)));
        levels.min_by_key(|&(body, level)| precedence(body, level - point.y as f32))
    }

    /// The body that a point is in, and how far under its surface, m.
    fn immersion(&self, point: DVec3) -> Option<(usize, f32)> {
        let bodies = self.waters.near(point.xz()).filter(|&body| self.level_over(body, point).is_some());
        let depths = bodies.filter_map(|body| Some((body, self.height_of(body, point.xz())? - point.y as f32)));
        depths.filter(|(_, depth)| *depth >= 0.0).min_by_key(|&(body, depth)| precedence(body, depth))
    }

    /// The height at which a body ends, m, if the ground has been measured there or the body has a floor of its own.
    pub(super) fn known_bed(&self, index: usize, position: DVec2) -> Option<f32> {
        let (body, ground) = (self.waters.body(index)?, self.waters.ground().measured_height_at(position));
        if body.is_ocean || (ground.is_none() && body.depth.is_none()) {
            return ground;
        }
        let (level, bed) = self.level_and_bed(index, position)?;
        let floor = self.floor(index, body, position, level, bed);
        Some(ground.map_or(floor, |ground| ground.max(floor)))
    }

    /// A body's still level, m, if the point is over its floor.
    fn level_over(&self, index: usize, point: DVec3) -> Option<f32> {
        let (body, (level, bed)) = (self.waters.body(index)?, self.level_and_bed(index, point.xz())?);
        let height = point.y as f32;
        (height > level.max(bed) || height > self.floor(index, body, point.xz(), level, bed)).then_some(level)
    }

    /// The lowest height that counts as in a body, m, from its still level and its charted bed.
    fn floor(&self, index: usize, body: &Body, position: DVec2, level: f32, bed: f32) -> f32 {
        let ground = self.waters.ground();
        if body.is_ocean {
            return if ground.tiles().is_empty() { bed } else { bed - BED_SLACK };
        }
        let is_ground = ground.height_at(position).is_some_and(|height| height > bed - BED_SLACK);
        let charted = if is_ground { bed - BED_SLACK } else { bed };
        let own = match body.depth {
            Some(depth) => charted.max(level - depth),
            // Something must hold it up over other water, and nothing says where, so it ends halfway down.
            None => {
                let others = self.waters.near(position).filter(|&other| other != index);
                let beneath = others
                    .filter_map(|other| self.level_and_bed(other, position))
                    .filter(|&(surface, bottom)| bottom.max(bed) < surface && surface < level - HEADROOM);
                beneath.fold(charted, |floor, (surface, _)| floor.max(level.midpoint(surface)))
            }
        };
        // Where a river stands in for its host, the host's water is still under it.
        let hosts = body.hosts.into_iter().flatten().filter_map(|host| {
            let (surface, bed) = self.still_water(host, position).filter(|&(surface, bed)| bed.max(own) < surface)?;
            Some(self.floor(host, self.waters.body(host)?, position, surface, bed))
        });
        hosts.fold(own, f32::min)
    }
}

/// Sorts first the body that counts at a point, given how far its surface is above that point, m.
/// A lake or a river displaces the sea.
fn precedence(body: usize, depth: f32) -> (bool, u32) {
    (body == Body::OCEAN || depth < 0.0, depth.abs().to_bits())
}
