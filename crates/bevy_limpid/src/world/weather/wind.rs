//! Gusts and calm patches. They change only the ripples that shade the surface, never its height.

use std::sync::{Arc, LazyLock};

use bevy::ecs::message::MessageCursor;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::OutOfRange;
use limpid_core::shared::{PAINTED_RANGE, PAINTED_ZERO};

use super::Conditions;
use crate::world::images::painting_of;
use crate::world::noise::{SIZE, equalised, fractal};
use crate::{WaterClock, WaterSpace};

/// The pattern of gusts and calm patches that the wind carries over the water.
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::weather::wind"]
pub struct WindField {
    /// The game's own map, which repeats. Red is the change of speed and green the change of direction, with mid-grey
    /// for none. Its top is at −Z. `None` is a generated one.
    pub map: Option<Handle<Image>>,
    /// The side of the map, m.
    pub size: f32,
    /// From 0, an even wind, through 1, natural, to 2.
    pub gustiness: f32,
}

impl Default for WindField {
    fn default() -> Self {
        Self { map: None, size: 2400.0, gustiness: 1.0 }
    }
}

/// A puff of wind that ruffles one patch of water. Anything that enters the water makes one too.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Gust {
    /// Its middle, as world (x, z).
    pub position: Vec2,
    /// Its diameter, m.
    pub width: f32,
    /// How long it takes to fade, s.
    pub seconds: f32,
    /// 1 ruffles the water as a fresh breeze does.
    pub strength: f32,
}

impl Gust {
    /// 2 m wide, fading over 1.5 s.
    pub fn at(position: Vec2) -> Self {
        Self { position, width: 2.0, seconds: 1.5, strength: 1.0 }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("position", self.position.length(), 0.0..=f32::MAX)?;
        OutOfRange::check("width", self.width, 0.01..=1e4)?;
        OutOfRange::check("seconds", self.seconds, 0.01..=1e4)?;
        OutOfRange::check("strength", self.strength, 0.0..=10.0)
    }
}

/// A wind map's two channels, from −1 to 1, row by row.
pub(crate) type WindTexels = Arc<[Vec2]>;

/// Patches with fairly sharp edges, as cat's paws have. The scales are set by eye.
static GENERATED: LazyLock<WindTexels> = LazyLock::new(|| {
    let speeds = equalised(|at| {
        let bent = at + 0.02 * Vec2::from_array([7, 8].map(|seed| fractal(at, IVec2::splat(12), 2, 0.5, seed)));
        fractal(bent, IVec2::splat(9), 5, 0.68, 9)
    });
    let veers = equalised(|at| fractal(at, IVec2::splat(11), 2, 0.5, 10));
    let patchy = |rank: f32| (4.0 * rank - 2.0).tanh() / 2_f32.tanh();
    speeds.iter().zip(veers).map(|(&speed, veer)| vec2(patchy(speed), 2.0 * veer - 1.0)).collect()
});

/// How far the air has moved since time 0, m.
#[derive(Resource, Default)]
pub(crate) struct AirDrift(pub DVec2);

/// The wind field as it now stands.
#[derive(Resource, Clone, Default)]
pub(crate) struct Breeze {
    field: WindField,
    custom: Option<WindTexels>,
    /// How far the air had moved at a time, m; that time, s; and its velocity since.
    drift: (DVec2, f64, Vec2),
    /// Each with its place in the water's space, and when it began.
    gusts: Vec<(Gust, DVec2, f64)>,
}

impl Breeze {
    /// The generated map is read a second time, this many times smaller.
    const FINE_SCALE: f64 = 13.7;
    /// Full red speeds the wind up by this fraction, and full green turns it by this many radians. Set by eye.
    const VARIATION: f32 = 0.3;
    const MOST_GUSTS: usize = 1024;

    pub fn texels(&self) -> &WindTexels {
        self.custom.as_ref().unwrap_or_else(|| &GENERATED)
    }

    pub fn gustiness(&self) -> f32 {
        self.field.gustiness
    }

    /// How far the air has moved, m.
    pub fn drift(&self, seconds: f64) -> DVec2 {
        let (offset, since, velocity) = self.drift;
        offset + velocity.as_dvec2() * (seconds - since)
    }

    /// For each time that the map is read: its tiles per metre, and where `position` is in its tile. Small gusts move
    /// slower than the wind, which keeps the pattern changing.
    pub fn readings(&self, position: DVec2, seconds: f64) -> impl Iterator<Item = (f64, DVec2)> {
        let readings = [(1.0, 1.0), (Self::FINE_SCALE, 0.6)].map(|(scale, lag)| {
            let per_metre = scale / f64::from(self.field.size);
            (per_metre, ((position - lag * self.drift(seconds)) * per_metre).fract_gl())
        });
        readings.into_iter().take(if self.custom.is_some() { 1 } else { 2 })
    }

    pub fn add(&mut self, gust: Gust, position: DVec2, seconds: f64) {
        if self.gusts.len() < Self::MOST_GUSTS {
            self.gusts.push((gust, position, seconds));
        }
    }

    /// Each gust's middle, radius and strength at a time.
    pub fn gusts(&self, seconds: f64) -> impl Iterator<Item = (DVec2, f32, f32)> {
        self.gusts.iter().map(move |(gust, position, start)| {
            let age = ((seconds - start) as f32 / gust.seconds).clamp(0.0, 1.0);
            (*position, 0.5 * gust.width, gust.strength * (12.0 * age).min(1.0) * (1.0 - age * age).powi(2))
        })
    }

    pub fn forget_gusts(&mut self) {
        self.gusts.clear();
    }
}

/// Asks about the wind, gusts and all, as the water shows it. It needs no renderer.
#[derive(SystemParam)]
pub struct WindQuery<'w> {
    breeze: Res<'w, Breeze>,
    conditions: Res<'w, Conditions>,
    clock: Res<'w, WaterClock>,
    space: Res<'w, WaterSpace>,
}

impl WindQuery<'_> {
    /// Where the wind at world (x, z) blows to, m/s.
    pub fn velocity_at(&self, position: impl Into<DVec2>) -> Vec2 {
        let (position, texels) = (self.space.checked().to_water_xz(position.into()), self.breeze.texels());
        let read = |(_, place): (f64, DVec2)| {
            let at = place.as_vec2() * SIZE as f32 + (SIZE as f32 - 0.5);
            let texel = |x: usize, z: usize| texels[(at.y as usize + z) % SIZE * SIZE + (at.x as usize + x) % SIZE];
            let row = |z: usize| texel(0, z).lerp(texel(1, z), at.x.fract());
            row(0).lerp(row(1), at.y.fract())
        };
        let sum: Vec2 = self.breeze.readings(position, self.clock.now()).map(read).sum();
        let change = (Breeze::VARIATION * self.breeze.gustiness() * sum).clamp(Vec2::NEG_ONE, Vec2::ONE);
        Vec2::from_angle(change.y).rotate(self.conditions.wind_velocity()) * (1.0 + change.x)
    }
}

fn texels_of(image: &Image) -> Option<WindTexels> {
    let painting = painting_of(image)?;
    let place = |index: usize| (vec2((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) / SIZE as f32 - 0.5;
    let signed = |color: Vec4| ((color.xy() * 255.0 - PAINTED_ZERO) / PAINTED_RANGE).max(Vec2::NEG_ONE);
    Some((0..SIZE * SIZE).map(|index| signed(painting.at(place(index)))).collect())
}

pub(super) fn update_breeze(
    (field, conditions, drift): (Res<WindField>, Res<Conditions>, Res<AirDrift>),
    (clock, space): (Res<WaterClock>, Res<WaterSpace>),
    (images, events): (Option<Res<Assets<Image>>>, Option<Res<Messages<AssetEvent<Image>>>>),
    mut gusts: MessageReader<Gust>,
    mut breeze: ResMut<Breeze>,
    (mut cursor, mut read_from): (Local<MessageCursor<AssetEvent<Image>>>, Local<Option<AssetId<Image>>>),
) {
    let now = clock.now();
    let size = OutOfRange::check("size", field.size, 0.1..=1e6);
    match size.and(OutOfRange::check("gustiness", field.gustiness, 0.0..=2.0)) {
        Ok(()) => breeze.field.clone_from(&field),
        Err(error) => warn_once!("The water ignores a change to the WindField: {error}"),
    }
    let map = breeze.field.map.as_ref().and_then(|map| Some((map.id(), images.as_ref()?.get(map)?)));
    let mut events = events.as_ref().map(|events| cursor.read(events)).into_iter().flatten();
    if map.map(|(id, _)| id) != *read_from || map.is_some_and(|(id, _)| events.any(|event| event.is_modified(id))) {
        (*read_from, breeze.custom) = (map.map(|(id, _)| id), map.and_then(|(_, image)| texels_of(image)));
    }
    breeze.drift = (drift.0, now, conditions.wind_velocity());
    breeze.gusts.retain(|(gust, _, start)| (*start - 1.0..start + f64::from(gust.seconds)).contains(&now));
    for gust in gusts.read() {
        match gust.validate() {
            Ok(()) => breeze.add(*gust, space.checked().to_water_xz(gust.position.into()), now),
            Err(error) => warn_once!("The water ignores a Gust: {error}"),
        }
    }
}
