//! The water in each reach of a river, from its source down.

use glam::Vec2;

use super::channel::{SECTIONS_PER_STEP, Section, median, offset_of, own_discharge};
use super::current::{Current, Passage, Water};
use super::{Inflows, falls};
use crate::RiverFault;
use crate::math::ease;
use crate::shallows::SIDE;
use crate::{Course, Ground, Waterfall};

/// A branch leaves its host at least this share of its water.
const LEAST_LEFT: f32 = 0.1;
/// Given speeds are reported when they make the discharge vary by this factor.
const LEAKING: f32 = 1.25;
/// A discharge that is off by between these shares is corrected. Any more is no error of the map's cells.
const TOLERANCE: [f32; 2] = [0.015, 0.35];

pub(super) struct Reaches {
    sections: Vec<Vec<Section>>,
    water: Vec<Vec<[Water; SIDE]>>,
    passages: Vec<Vec<Passage>>,
    pub waterfalls: Vec<Waterfall>,
    pub faults: Vec<RiverFault>,
}

impl Reaches {
    /// `below` is the level of any water that the mouth falls into.
    pub fn new(
        mut sections: Vec<Vec<Section>>,
        course: &Course,
        ground: &Ground,
        inflows: &Inflows,
        below: Option<f64>,
    ) -> Self {
        let foot =
            |sections: &[Vec<Section>], reach: usize| sections.get(reach + 1).map(|it| it[0].station.point.y).or(below);
        for reach in 0..sections.len() {
            if foot(&sections, reach).is_some() {
                falls::hold_up_lip(&mut sections[reach]);
            }
        }
        let (mut all, mut faults) = (passages(&sections, course, inflows), Vec::new());
        if !course.speeds.is_empty() {
            let own = sections.iter().flatten().zip(all.iter().flatten()).filter(|it| it.0.station.strength == 1.0);
            let (least, most) =
                own.fold((f32::MAX, 0.0_f32), |(min, max), it| (min.min(it.1.discharge), max.max(it.1.discharge)));
            faults.extend(
                (most > LEAKING * least && inflows.confluences.is_empty()).then_some(RiverFault::Leaks { least, most }),
            );
        }
        let (mut water, mut waterfalls, mut above) = (Vec::new(), Vec::new(), None::<Waterfall>);
        for (reach, (own, passages)) in sections.iter().zip(&mut all).enumerate() {
            let discharge = passages[own.len() - 1].discharge;
            above.iter().for_each(|fall| falls::land(fall, own, passages));
            let mut current = Current::new(own, passages);
            above.iter().for_each(|fall| falls::boil(fall, own, &mut current.water));
            let foot = foot(&sections, reach);
            if foot.is_some() {
                falls::draw_down(&mut current.water, own, discharge, course, ground);
            }
            let blocked = current.balance(own, passages, course);
            // The cliff below a fall is not in the water's way, and nor is the shore of a host.
            let first = passages.iter().position(|it| it.foam == 0.0).unwrap_or(own.len());
            // A gap between boulders is no fault.
            let choked =
                blocked.windows(SIDE / 2).filter(|run| run[run.len() - 1] - run[0] < SIDE / 2).map(|run| run[0]);
            let dry = (0..own.len()).filter(|&index| own[index].greatest_depth() == 0.0).chain(choked);
            let buried = dry.filter(|&index| index >= first && own[index].station.strength == 1.0).min();
            if let Some(index) = buried.filter(|_| !faults.iter().any(|it| matches!(it, RiverFault::Buried { .. }))) {
                faults.push(RiverFault::Buried { place: own[index].station.place(), point: own[index].station.index });
            }
            let lip = (&own[own.len() - 1], &current.water[own.len() - 1]);
            above = foot.and_then(|level| falls::sheet(lip, discharge, level as f32, course, ground));
            waterfalls.extend(above.clone());
            water.push(current.water);
        }
        Self { sections, water, passages: all, waterfalls, faults }
    }

    /// Scales each section's speeds by how far the discharge that `measure` finds is off. Returns whether any was.
    pub fn correct(&mut self, measure: impl Fn(&Section) -> Option<f32>) -> bool {
        let mut is_off = false;
        let all =
            self.sections.iter().flatten().zip(self.passages.iter().flatten()).zip(self.water.iter_mut().flatten());
        for ((section, passage), water) in all {
            let scale = measure(section).map(|found| passage.discharge / found);
            if let Some(scale) = scale.filter(|it| (TOLERANCE[0]..TOLERANCE[1]).contains(&(it - 1.0).abs())) {
                water.iter_mut().for_each(|it| it.velocity.x *= scale);
                is_off = true;
            }
        }
        is_off
    }

    pub fn is_in_second_half(&self, reach: usize, along: f64) -> bool {
        let count = |reaches: &[Vec<Section>]| reaches.iter().map(Vec::len).sum::<usize>() as f64;
        count(&self.sections[..reach]) + along * SECTIONS_PER_STEP as f64 > 0.5 * count(&self.sections)
    }

    /// The nearest section, the water, and the slope of its surface along and across. `along` is in steps, and `across`
    /// in widths.
    pub fn water_at(&self, reach: usize, along: f64, across: f64) -> (&Section, Water, Vec2) {
        let (sections, water) = (&self.sections[reach], &self.water[reach]);
        let last = Vec2::new(sections.len() as f32 - 1.0, SIDE as f32 - 1.0);
        let at = Vec2::new((along * SECTIONS_PER_STEP as f64) as f32, ((across - offset_of(0)) * SIDE as f64) as f32);
        let at = at.clamp(Vec2::ZERO, last);
        let mixed = |at: Vec2| {
            let corner = at.floor().min(last - 1.0);
            let (within, index, cell) = (at - corner, corner.x as usize, corner.y as usize);
            let row = |index: usize| water[index][cell] * (1.0 - within.y) + water[index][cell + 1] * within.y;
            let [from, to] = [index, index + 1].map(|index| sections[index].station.point.y);
            (row(index) * (1.0 - within.x) + row(index + 1) * within.x, from + (to - from) * f64::from(within.x))
        };
        let section = &sections[at.x.round() as usize];
        let slope = Vec2::AXES.map(|axis| {
            let ends = [at - 0.5 * axis, at + 0.5 * axis].map(|it| it.clamp(Vec2::ZERO, last));
            let [from, to] = ends.map(mixed).map(|(water, level)| level + f64::from(water.rise));
            (to - from) as f32 / (ends[0].distance(ends[1]) * section.cell())
        });
        // The water fans out with the banks.
        let [before, after] = [at.x - 1.0, at.x + 1.0].map(|it| &sections[it.round().clamp(0.0, last.x) as usize]);
        let fanning =
            across.clamp(-0.5, 0.5) as f32 * (after.station.width - before.station.width) / (2.0 * section.cell());
        let mut own = mixed(at).0;
        own.velocity.y += fanning * own.velocity.x;
        (section, own, slope.into())
    }
}

/// What passes each section of each reach.
fn passages(reaches: &[Vec<Section>], course: &Course, inflows: &Inflows) -> Vec<Vec<Passage>> {
    let sections: Vec<&Section> = reaches.iter().flatten().collect();
    let source = inflows.at_source.unwrap_or_else(|| own_discharge(reaches, course));
    let given = |index: usize| {
        let near = sections[index.saturating_sub(SIDE)..(index + SIDE).min(sections.len())].iter();
        let size = |it: &Section| it.station.width * it.station.depth.unwrap_or_else(|| course.deepening(&it.station));
        sections[index].station.speed * size(sections[index]) * median(near.map(|it| it.capacity() / size(it)))
    };
    let passage = |index: usize| Passage {
        discharge: if course.speeds.is_empty() { source } else { given(index) },
        ..Default::default()
    };
    let mut all: Vec<Passage> = (0..sections.len()).map(passage).collect();
    for confluence in inflows.confluences.iter().filter(|_| course.speeds.is_empty()) {
        let distance = |index: &usize| sections[*index].station.point.distance(confluence.at);
        let Some(at) = (0..sections.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) else { continue };
        let cells = 0.5 * confluence.width / sections[at].cell() + 1.0;
        let side = (confluence.from - sections[at].station.place()).dot(sections[at].heading.perp()).signum() as f32;
        for (index, passage) in all.iter_mut().enumerate() {
            let share = ease(-cells, cells, index as f32 - at as f32);
            passage.discharge = (passage.discharge + share * confluence.discharge).max(LEAST_LEFT * source);
            passage.side = if share > 0.0 && share < 1.0 { side } else { passage.side };
        }
    }
    let mut all = all.into_iter();
    reaches.iter().map(|reach| all.by_ref().take(reach.len()).collect()).collect()
}
