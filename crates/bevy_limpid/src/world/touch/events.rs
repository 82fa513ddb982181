//! Events for splashes and breaking waves.

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Moment, ShoreMaterial};

use crate::world::space::Placements;

/// Something that happened to the water, for a game's sounds, effects and rules.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterEvent {
    /// What happened.
    pub kind: WaterEventKind,
    /// The [`Disturber`](crate::Disturber) that did it, or a waterfall's river or flow. A breaking wave has none.
    pub entity: Option<Entity>,
    /// Where, on the surface.
    pub position: Vec3,
    /// From 0 to 1, by the logarithm of its energy: a pebble is about 0.1, a diver 0.6 and a falling car 0.9.
    pub strength: f32,
    /// What the shore or the bed is made of, where the water is under 2 m deep or a wave breaks.
    pub material: Option<ShoreMaterial>,
}

/// The kind of a [`WaterEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaterEventKind {
    /// A dry thing has touched the water. For each entity, this and `Left` take turns, at least 0.25 s apart.
    Entered,
    /// It is clear of the water again.
    Left,
    /// It has thrown up spray: at most four times a second for each entity.
    Splashed,
    /// A wave of the ocean has broken on the [`Ground`](crate::Ground), near a camera or a [`ShoreListener`].
    Broke,
    /// Water is landing below a waterfall, within 300 m of a camera or a [`ShoreListener`]. It is reported once a second
    /// for the three loudest, at the nearest point of each.
    Fell,
}

/// Breaking waves and waterfalls are reported near this entity, as they are near each 3D camera. It is for servers.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::touch::events"]
#[require(Transform)]
pub struct ShoreListener;

/// How many more splashes and breaks may be reported.
#[derive(Resource, Default)]
pub(super) struct Allowance {
    pub is_silenced: bool,
    /// For each of the two kinds: how many have lately been reported, and when that was counted, s.
    used: [(f32, f64); 2],
}

impl Allowance {
    /// For splashes and for breaks: the most in a second, and the most at once.
    const LIMITS: [(f32, f32); 2] = [(30.0, 16.0), (4.0, 3.0)];

    fn allows(&mut self, kind: WaterEventKind, seconds: f64) -> bool {
        let index = match kind {
            WaterEventKind::Entered | WaterEventKind::Left | WaterEventKind::Fell => return true,
            WaterEventKind::Splashed => 0,
            WaterEventKind::Broke => 1,
        };
        let ((rate, most), (used, then)) = (Self::LIMITS[index], self.used[index]);
        let used = (used - rate * (seconds - then).abs() as f32).max(0.0);
        self.used[index] = (used + f32::from(used + 1.0 <= most), seconds);
        used + 1.0 <= most
    }
}

/// An event in the water's own space.
#[derive(Clone, Copy)]
pub(super) struct Happening {
    pub kind: WaterEventKind,
    pub entity: Option<Entity>,
    pub position: DVec3,
    pub seconds: f64,
    /// Joules.
    pub energy: f32,
    pub material: Option<ShoreMaterial>,
}

#[derive(SystemParam)]
pub(super) struct Reporter<'w, 's> {
    writer: MessageWriter<'w, WaterEvent>,
    allowance: ResMut<'w, Allowance>,
    placements: Placements<'w, 's>,
}

impl Reporter<'_, '_> {
    /// An event in water deeper than this, m, has no material.
    const SHALLOW: f32 = 2.0;

    fn bed_at(point: DVec3, water: &Moment) -> Option<ShoreMaterial> {
        let ground = water.waters().ground();
        let bed = ground.height_at(point.xz()).filter(|bed| point.y as f32 - bed < Self::SHALLOW)?;
        let slope =
            DVec2::AXES.map(|axis| ground.height_at(point.xz() + 0.5 * axis).map_or(0.0, |it| 2.0 * (it - bed)));
        let wave_height = water.body_at(point).map_or(0.0, |(body, _)| 0.8 * water.reach(body));
        Some(ground.material_at(point.xz()).unwrap_or(ShoreMaterial::likely(Vec2::from(slope).length(), wave_height)))
    }

    pub fn report(&mut self, happening: Happening, water: &Moment) {
        let Happening { kind, entity, position, seconds, energy, material } = happening;
        if self.allowance.is_silenced || !self.allowance.allows(kind, seconds) {
            return;
        }
        self.writer.write(WaterEvent {
            kind,
            entity,
            position: self.placements.space().to_world(position).as_vec3(),
            // From 0.1 J to 1 MJ.
            strength: ((energy.max(1e-9).log10() + 1.0) / 7.0).clamp(0.0, 1.0),
            material: material.or_else(|| Self::bed_at(position, water)),
        });
    }
}
