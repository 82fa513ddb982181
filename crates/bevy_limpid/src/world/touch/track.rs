//! Follows each [`Disturber`] from frame to frame, and turns its motion into stamps, splashes and events at each tick.

use bevy::math::{DAffine3, DVec3};
use bevy::prelude::*;
use limpid_core::internal::Cell;
use limpid_core::{Moment, OutOfRange};

use super::events::{Happening, Reporter, WaterEventKind};
use super::footprint::{Plane, Wetting};
use super::moves::Move;
use super::splashes::Source;
use super::surroundings::{is_kept_dry, planes_under};
use super::{BuiltShape, Disturbances, Disturber, GREATEST_KICK, Holds, Stamp, TICK_RATE, tick_at};
use crate::world::space::Placements;
use crate::world::warning::warn_about;
use crate::world::water::WaterState;
use crate::world::weather::Breeze;
use crate::{Gust, Mirror, WaterClock, WaterStats};

/// Across a longer gap in the clock, s, nothing is known of how things moved.
const LONGEST_GAP: f64 = 2.0;
/// The least time between two splashes of one part, and between two events of one kind from one entity, s.
const SPLASH_INTERVAL: f64 = 0.35;
const EVENT_INTERVAL: f64 = 0.25;
/// A thing has left the water once it is this far above it, m.
const CLEAR: f32 = 0.03;
/// Of a thing that does not say, kg/m³: that of stone.
const ASSUMED_DENSITY: f32 = 2500.0;

#[derive(Component, Default)]
pub(crate) struct Track {
    frame: Option<Frame>,
    /// M/s, over the last frame.
    velocity: Vec3,
    /// How each part lay at the last tick, and the time of that. It is empty after a jump.
    marks: Vec<(Wetting, f64)>,
    /// When each part may next splash, s.
    next_splashes: Vec<f64>,
    is_in_water: bool,
    /// When it may next enter or leave, and next report a splash, s.
    next_events: [Option<f64>; 2],
    epoch: u32,
}

/// A disturber at one time.
#[derive(Clone)]
struct Frame {
    seconds: f64,
    origin: DVec3,
    /// From each part's cells to the water's space.
    places: Vec<DAffine3>,
    water: Option<Plane>,
}

impl Frame {
    fn toward(&self, to: &Self, seconds: f64) -> Self {
        let share = ((seconds - self.seconds) / (to.seconds - self.seconds)).clamp(0.0, 1.0);
        let place = |(a, b): (&DAffine3, &DAffine3)| DAffine3 {
            matrix3: a.matrix3 * (1.0 - share) + b.matrix3 * share,
            translation: a.translation.lerp(b.translation, share),
        };
        Self {
            seconds,
            origin: self.origin.lerp(to.origin, share),
            places: self.places.iter().zip(&to.places).map(place).collect(),
            water: self.water.zip(to.water).map(|(a, b)| a.lerp(&b, share as f32)).or(to.water),
        }
    }
}

/// One disturber, and what it adds to.
struct Tracker<'a> {
    entity: Entity,
    disturber: Disturber,
    /// kg/m³.
    density: f32,
    parts: Vec<&'a [Cell]>,
    track: &'a mut Track,
    log: &'a mut Disturbances,
    happenings: &'a mut Vec<Happening>,
}

impl Tracker<'_> {
    /// Each part's move since the last tick. A part with no earlier mark counts as standing still.
    fn moves(&self, frame: &Frame) -> Vec<Move> {
        let Some(water) = frame.water else { return Vec::new() };
        let each = self.parts.iter().zip(&frame.places).enumerate().map(|(index, (cells, place))| {
            let after = Wetting::of(cells, *place, &water);
            match self.track.marks.get(index).filter(|(_, then)| frame.seconds - then > 1e-6) {
                Some(&(before, then)) => Move { before, after, seconds: (frame.seconds - then) as f32, water },
                None => Move { before: after, after, seconds: 1.0, water: Plane { velocity: Vec3::ZERO, ..water } },
            }
        });
        each.collect()
    }

    fn mark(&mut self, moves: &[Move], seconds: f64) {
        self.track.marks = moves.iter().map(|it| (it.after, seconds)).collect();
    }

    fn note(&mut self, kind: WaterEventKind, position: DVec3, energy: f32, seconds: f64) {
        let next = &mut self.track.next_events[usize::from(kind == WaterEventKind::Splashed)];
        if next.is_none_or(|next| seconds >= next) {
            *next = Some(seconds + EVENT_INTERVAL);
            self.track.is_in_water ^= kind != WaterEventKind::Splashed;
            let entity = Some(self.entity);
            self.happenings.push(Happening { kind, entity, position, seconds, energy, material: None });
        }
    }

    fn tick(&mut self, frame: &Frame, stamps: &mut Vec<Stamp>) {
        let (moves, seconds) = (self.moves(frame), frame.seconds);
        stamps.extend(moves.iter().flat_map(|it| it.stamps(&self.disturber)));
        let lowest = moves.iter().min_by(|a, b| a.after.bottom.total_cmp(&b.after.bottom));
        let (position, energy) = lowest.map_or((frame.origin, 0.0), |it| (it.on_surface(), it.energy()));
        match (self.track.is_in_water, lowest.map_or(f32::MAX, |it| it.after.bottom)) {
            (false, ..0.0) => self.note(WaterEventKind::Entered, position, energy, seconds),
            (true, CLEAR..) => self.note(WaterEventKind::Left, position, energy, seconds),
            _ => {}
        }
        self.track.next_splashes.resize(self.parts.len(), f64::MIN);
        for (index, part) in moves.iter().enumerate() {
            let (origin, outline) = (part.on_surface(), part.after.footprint);
            let seed = outline.radii.x.to_bits() >> 20 ^ (outline.centre.element_sum() * 4.0) as i64 as u32;
            let source = Source { origin, seconds, amount: self.disturber.spray, seed };
            if part.impact().is_some() && seconds >= self.track.next_splashes[index] {
                self.track.next_splashes[index] = seconds + SPLASH_INTERVAL;
                let volume: f32 = self.parts.iter().flat_map(|cells| cells.iter()).map(Cell::volume).sum();
                self.log.splash_down(source, outline, part.velocity() * part.speed_passed_on(self.density * volume));
                self.note(WaterEventKind::Splashed, origin, part.energy(), seconds);
            } else if part.after.pierces_surface() {
                self.log.cleave(source, outline, part.velocity().xz(), part.over_ground());
            }
        }
        self.mark(&moves, seconds);
    }

    /// `stamps` has a list for each tick from `first_tick` on, and one more for what is left over.
    fn advance(&mut self, now: Frame, first_tick: i64, stamps: &mut [Vec<Stamp>]) {
        if self.track.epoch != self.log.epoch {
            *self.track = Track { epoch: self.log.epoch, is_in_water: self.track.is_in_water, ..default() };
        }
        let last = self.track.frame.replace(now.clone()).filter(|last| last.places.len() == now.places.len());
        let last = last.filter(|last| {
            let (gap, way) = (now.seconds - last.seconds, (now.origin - last.origin).as_vec3());
            if gap == 0.0 {
                return way.length() < 0.01;
            }
            let kick = std::mem::replace(&mut self.track.velocity, way / gap as f32).distance(way / gap as f32);
            kick < GREATEST_KICK && gap < LONGEST_GAP
        });
        if last.is_none() {
            self.track.marks.clear();
            self.mark(&self.moves(&now), now.seconds);
        }
        let Some((pending, ticks)) = stamps.split_last_mut() else { return };
        for (tick, stamps) in (first_tick..).zip(ticks) {
            let frame = last.as_ref().map_or_else(|| now.clone(), |last| last.toward(&now, tick as f64 / TICK_RATE));
            self.tick(&frame, stamps);
        }
        pending.extend(self.moves(&now).iter().flat_map(|it| it.stamps(&self.disturber)));
    }
}

impl Disturber {
    fn checked(&self, entity: Entity) -> Self {
        let fields = [("waves", self.waves), ("foam", self.foam), ("spray", self.spray)];
        let fault = fields.into_iter().find_map(|(field, value)| OutOfRange::check(field, value, 0.0..=100.0).err());
        fault.map_or(*self, |error| {
            warn_about(entity, error.field, format_args!("its Disturber has the defaults, since {error}"));
            Self::default()
        })
    }
}

impl BuiltShape {
    /// Each part's cells, and what takes them to the water's space.
    fn parts(&self, place: DAffine3, placements: &Placements) -> (Vec<&[Cell]>, Vec<DAffine3>) {
        let (_, rotation, translation) = place.to_scale_rotation_translation();
        let rigid = self.shape.iter().filter(|_| self.limbs.is_empty());
        let rigid = rigid.map(|shape| (shape.cells(), DAffine3::from_rotation_translation(rotation, translation)));
        let limbs = self.limbs.iter().map(|limb| (std::slice::from_ref(&limb.cell), placements.of(limb.joint)));
        rigid.chain(limbs).filter(|(_, place)| place.is_finite()).unzip()
    }
}

pub(super) fn track_disturbers(
    mut disturbers: Query<(Entity, &Disturber, &BuiltShape, &mut Track)>,
    cameras: Query<Entity, (With<Camera3d>, Without<Mirror>)>,
    (state, clock, stats): (Res<WaterState>, Res<WaterClock>, Res<WaterStats>),
    (mut log, mut breeze): (ResMut<Disturbances>, ResMut<Breeze>),
    (placements, holds, mut reporter): (Placements, Holds, Reporter),
) {
    let (_timer, seconds) = (stats.time(), clock.now());
    if log.seconds.is_some_and(|then| seconds < then) {
        log.forget();
    }
    let eyes: Vec<DVec3> = cameras.iter().map(|camera| placements.of(camera).translation).collect();
    let first_tick = tick_at(log.seconds.map_or(seconds, |then| then.max(seconds - LONGEST_GAP))) + 1;
    let mut stamps: Vec<Vec<Stamp>> = vec![Vec::new(); (tick_at(seconds) + 2 - first_tick) as usize];
    let mut happenings: Vec<Happening> = Vec::new();
    let water: Option<std::sync::Arc<Moment>> = state.at(seconds).filter(|_| !disturbers.is_empty());
    if let Some(water) = &water {
        let placed = disturbers.iter_mut().map(|(entity, disturber, built, track)| {
            let place = placements.of(entity);
            (entity, disturber.checked(entity), place.translation, built, built.parts(place, &placements), track)
        });
        let placed: Vec<_> = placed.filter(|(_, _, origin, ..)| origin.is_finite()).collect();
        let planes = planes_under(placed.iter().map(|(.., (parts, places), _)| (&parts[..], &places[..])), water);
        let all_holds = holds.all();
        for ((entity, disturber, origin, built, (parts, places), mut track), water) in placed.into_iter().zip(planes) {
            let near = built.shape.as_ref().map_or_else(Vec::new, |it| holds.round(&all_holds, entity, it, origin));
            let water = water.filter(|water| !is_kept_dry(&parts, &places, water, &near));
            let density = built.density.unwrap_or(ASSUMED_DENSITY);
            let mut tracker = Tracker {
                entity,
                disturber,
                density,
                parts,
                track: &mut track,
                log: &mut log,
                happenings: &mut happenings,
            };
            tracker.advance(Frame { seconds, origin, places, water }, first_tick, &mut stamps);
        }
        for happening in happenings {
            if happening.kind == WaterEventKind::Entered && happening.energy > 0.0 {
                breeze.add(Gust::at(Vec2::ZERO), happening.position.xz(), happening.seconds);
            }
            reporter.report(happening, water);
        }
    }
    let pending = stamps.pop().unwrap_or_default();
    for (tick, stamps) in (first_tick..).zip(stamps) {
        log.close_tick(tick, stamps, &eyes);
    }
    log.close_frame(seconds, pending, &eyes);
}
