//! A round-bilged hull with its deck and cockpit. A station runs from 0 at the transom to 1 at the stem.

use bevy::math::{FloatExt, Vec3};

use super::yard::{ACROSS, Finish, Yard};

/// Heights in the unit cube. The boot stripe starts a little above the waterline, so some antifouling shows.
const BOOT_STRIPE: [f32; 2] = [-0.11, -0.055];
const SOLE: f32 = -0.04;
/// The stations of the greatest beam and of the lowest sheer.
const WIDEST: f32 = 0.42;
const LOWEST: f32 = 0.25;

/// A hull's lines. All but `size` are in the unit cube.
pub struct Hull {
    /// Length, depth and beam, m.
    pub size: Vec3,
    pub transom_width: f32,
    /// How far the heads of the transom and the stem overhang their feet.
    pub rakes: [f32; 2],
    /// Heights of the sheer at its lowest, and of the transom's foot.
    pub waist: f32,
    pub tuck: f32,
    /// How blunt the deck is at the bow: 2 is a parabola.
    pub fullness: f32,
    /// The stations between which the cockpit lies.
    pub cockpit: [f32; 2],
}

impl Hull {
    fn sheer(&self, station: f32) -> f32 {
        self.waist.lerp(0.5, ((station - LOWEST) / (1.0 - LOWEST)).powi(2))
    }

    fn keel(&self, station: f32) -> f32 {
        (-0.5).lerp(self.tuck, (1.0 - 2.0 * station).max(0.0).powi(2))
    }

    /// The point of the starboard side at a height in the unit cube, m.
    pub fn side(&self, station: f32, height: f32) -> Vec3 {
        let rise = ((height - self.keel(station)) / (self.sheer(station) - self.keel(station))).clamp(0.0, 1.0);
        let drop = 1.0 - rise;
        let (transom, stem) = (-0.5 + self.rakes[0] * drop, 0.5 - self.rakes[1] * (drop + drop.powi(5)));
        let (aft, fore) = ((1.0 - station / WIDEST).max(0.0), ((station - WIDEST) / (1.0 - WIDEST)).max(0.0));
        let beam = 1.0.lerp(self.transom_width, aft * aft) * (1.0 - fore.powf(self.fullness));
        // Sections turn from a firm bilge to a flared V towards the bow.
        let (bilged, flared) = (0.9 * (1.0 - drop.powi(4)) + 0.1 * rise, 0.5 * (1.0 - drop * drop + rise.powi(3)));
        Vec3::new(transom.lerp(stem, station), height, 0.5 * beam * bilged.lerp(flared, fore)) * self.size
    }

    /// A point of the cambered deck, from −1 at the port edge to 1 at the starboard, m.
    pub fn deck(&self, station: f32, across: f32) -> Vec3 {
        let edge = self.side(station, self.sheer(station));
        Vec3::new(edge.x, edge.y + 0.06 * edge.z * (1.0 - across * across), edge.z * across)
    }

    /// The sides and the transom, in their three bands of colour.
    pub fn plank(&self, yard: &mut Yard) {
        let levels = |station| [self.keel(station), BOOT_STRIPE[0], BOOT_STRIPE[1], self.sheer(station)];
        let bands = [(Finish::Antifouling, 6), (Finish::Stripe, 1), (Finish::Paint, 5)];
        for (band, (finish, steps)) in bands.into_iter().enumerate() {
            let point = |station, v| self.side(station, levels(station)[band].lerp(levels(station)[band + 1], v));
            yard.pair(finish, [24, steps], point);
            yard.patch(finish, [1, steps], |u, v| (point(0.0, v) * ACROSS).lerp(point(0.0, v), u));
        }
    }

    /// The planked hull with its deck, cockpit, rubbing strake and skeg.
    pub fn build(&self) -> Yard {
        let mut yard = Yard::default();
        self.plank(&mut yard);
        let [aft, fore] = self.cockpit;
        // Eight planks a side follow the deck's edge, and the outer two pass the cockpit.
        let well = 0.75;
        for (from, to, planks, steps) in [(0.0, aft, 8, 1), (aft, fore, 2, 6), (fore, 1.0, 8, 12)] {
            for (plank, finish) in (0..planks).zip([Finish::DarkTeak, Finish::Teak].into_iter().cycle()) {
                yard.pair(finish, [steps, 1], |u, v| self.deck(from.lerp(to, u), 1.0 - (plank as f32 + v) / 8.0));
            }
        }

        let rim = |u: f32, across: f32| self.deck(aft.lerp(fore, u), well * across);
        let sole = |u, across: f32| self.side(aft.lerp(fore, u), SOLE) * Vec3::new(1.0, 1.0, well * across);
        yard.patch(Finish::Teak, [6, 1], |u, v| sole(u, 1.0 - 2.0 * v));
        let walls: [&dyn Fn(f32) -> (f32, f32); 4] =
            [&|t| (t, 1.0), &|t| (1.0, 1.0 - 2.0 * t), &|t| (1.0 - t, -1.0), &|t| (0.0, 2.0 * t - 1.0)];
        for wall in walls {
            let coaming = |t| rim(wall(t).0, wall(t).1) + 0.03 * Vec3::Y;
            yard.patch(Finish::White, [6, 1], |t, v| coaming(t).lerp(sole(wall(t).0, wall(t).1), v));
            yard.tube(Finish::Varnish, 6, coaming, |_| 0.04);
        }
        let seat = |u: f32, across: f32| rim(u, across).with_y(self.waist * self.size.y - 0.18);
        yard.patch(Finish::Varnish, [1, 1], |u, v| seat(0.22 * u, 1.0 - 2.0 * v));
        yard.pair(Finish::Varnish, [4, 1], |u, v| seat(0.22.lerp(1.0, u), 1.0 - 0.45 * v));
        let locker = |u, across, v| sole(u, across).lerp(seat(u, across), v);
        yard.patch(Finish::White, [1, 1], |u, v| locker(0.22, 0.55 - 1.1 * u, v));
        yard.pair(Finish::White, [4, 1], |u, v| locker(1.0.lerp(0.22, u), 0.55, v));

        for hand in [Vec3::ONE, ACROSS] {
            yard.tube(Finish::Varnish, 20, |t| self.deck(t, 1.0) * hand, |_| 0.045);
        }
        yard.tube(Finish::Varnish, 4, |t| self.deck(0.0, 2.0 * t - 1.0), |_| 0.045);
        let keel = |u: f32| self.side(0.5 * u, self.keel(0.5 * u));
        yard.pair(Finish::Antifouling, [6, 1], |u, v| keel(u).with_y(-0.5 * self.size.y).lerp(keel(u), v));
        yard
    }

    /// A guard rail along both sides between two stations, `height` m above the deck, on so many posts a side.
    pub fn rail(&self, yard: &mut Yard, [from, to]: [f32; 2], height: f32, posts: u32) {
        for across in [-0.92, 0.92] {
            let foot = |t| self.deck(from.lerp(to, t), across);
            yard.tube(Finish::Steel, 2 * posts, |t| foot(t) + height * Vec3::Y, |_| 0.014);
            for foot in (0..posts).map(|post| foot(post as f32 / (posts - 1) as f32)) {
                yard.rod(Finish::Steel, foot, foot + height * Vec3::Y, 0.013);
            }
        }
        let end = |across| self.deck(if from < 0.1 { from } else { to }, across) + height * Vec3::Y;
        yard.rod(Finish::Steel, end(-0.92), end(0.92), 0.014);
    }
}
