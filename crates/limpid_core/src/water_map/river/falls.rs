//! A river's waterfalls: the sheet, the drawdown above the lip, and the pool below.

use glam::{DVec3, Vec2};

use super::channel::{Section, offset_of};
use super::current::{Passage, Water};
use crate::math::ease;
use crate::shallows::SIDE;
use crate::waterfall::{BRINK_DEPTH, critical_depth};
use crate::{Course, Ground, Jet, Waterfall};

/// The surface falls towards a brink over this many critical depths (Rouse 1936 found 3 to 4), and by at most this
/// share of one, since a path gives the level at the lip.
const DRAWDOWN: [f32; 2] = [3.0, 0.3];
/// A pool boils up by this share of the critical depth, and is white for this many of them plus this share of the drop
/// on each side of where the sheet lands. Set by eye.
const BOIL: [f32; 3] = [0.2, 1.5, 0.16];

/// The depth that a fall is worked out for, m. A river with no ground or floor is given one that is far too deep for that.
fn falling_depth(lip: &Section, course: &Course, ground: &Ground) -> f32 {
    let is_known = lip.floor.is_some() || ground.height_at(lip.station.place()).is_some();
    if is_known { lip.greatest_depth() } else { course.natural_depth() }
}

/// The last section of a reach that is surely above the cliff, however coarse the ground is.
fn before_lip(sections: &[Section]) -> usize {
    let near = sections.len().saturating_sub(SIDE / 2)..sections.len();
    let typical = super::channel::median(sections[near.clone()].iter().map(Section::greatest_depth));
    near.rev().find(|&index| sections[index].greatest_depth() <= 1.2 * typical).unwrap_or(0)
}

/// Gives the sections at a lip the depths of one before it, since the ground there may already have dropped away.
pub(super) fn hold_up_lip(sections: &mut [Section]) {
    let index = before_lip(sections);
    let Section { depths, grounds, floor, .. } = sections[index];
    let floor =
        floor.or(Some(1.2 * sections[index].greatest_depth()).filter(|it| *it > 0.0 && index + 1 < sections.len()));
    sections[index + 1..]
        .iter_mut()
        .for_each(|section| (section.depths, section.grounds, section.floor) = (depths, grounds, floor));
}

/// The critical depth at a lip, m.
fn critical_at(lip: &Section, discharge: f32, course: &Course, ground: &Ground) -> f32 {
    critical_depth(discharge / lip.capacity().max(1e-6) * falling_depth(lip, course, ground))
}

/// Lowers the water of a reach towards its lip.
pub(super) fn draw_down(
    water: &mut [[Water; SIDE]],
    sections: &[Section],
    discharge: f32,
    course: &Course,
    ground: &Ground,
) {
    let Some(lip) = sections.last() else { return };
    let critical = critical_at(lip, discharge, course, ground).max(1e-3);
    let most = (lip.greatest_depth() - BRINK_DEPTH * critical).clamp(0.0, DRAWDOWN[1] * critical);
    for (cells, water) in water.iter_mut().rev().enumerate() {
        let nearness = (1.0 - cells as f32 * lip.cell() / (DRAWDOWN[0] * critical + lip.cell())).max(0.0);
        water.iter_mut().for_each(|it| it.rise -= most * nearness * nearness);
    }
}

/// The sheet that leaves a reach's last section, and falls to `level`. `None` if no water does.
pub(super) fn sheet(
    (lip, water): (&Section, &[Water; SIDE]),
    discharge: f32,
    level: f32,
    course: &Course,
    ground: &Ground,
) -> Option<Waterfall> {
    let scale = falling_depth(lip, course, ground) / lip.greatest_depth().max(1e-6);
    let depth = |cell: usize| (scale * lip.depths[cell] + water[cell].rise - lip.rises[cell]).max(0.0);
    let (first, last) = ((0..SIDE).find(|&it| depth(it) > 0.0)?, (0..SIDE).rfind(|&it| depth(it) > 0.0)?);
    let (profile, midstream) = (lip.profile(), discharge / lip.capacity().max(1e-6));
    let passing = |cell: usize| scale * lip.depths[cell].max(0.0) * profile[cell] * midstream;
    let mean = (first..=last).map(passing).sum::<f32>() / (last + 1 - first) as f32;
    // The cliff's foot is where the ground goes under the pool.
    let out = |cells: usize| f64::from(cells as f32 * lip.cell());
    let is_dry =
        |cells: &usize| ground.height_at(lip.station.place() + lip.heading * out(*cells)).is_some_and(|it| it > level);
    let run = out((0..4 * SIDE).take_while(is_dry).count()).min(lip.station.point.y - f64::from(level)) as f32;
    let jet = |edge: usize| {
        let cells = [edge.max(first + 1) - 1, edge.min(last)];
        let between = |value: &dyn Fn(usize) -> f32| value(cells[0]).midpoint(value(cells[1]));
        let place = lip.station.place()
            + lip.heading.perp() * (offset_of(edge) - 0.5 / SIDE as f64) * f64::from(lip.station.width);
        let top = lip.station.point.y + f64::from(between(&|cell| water[cell].rise));
        let (own, drop) = (between(&passing), top as f32 - level);
        let lip_point = DVec3::new(place.x, top, place.y);
        let jet = Jet { lip: lip_point, velocity: Vec2::ZERO, thickness: between(&depth), discharge: own, drop, run };
        jet.thrown(lip.heading.as_vec2(), own.midpoint(mean), between(&|cell| water[cell].velocity.x))
    };
    let jets: Vec<Jet> = (first..=last + 1).map(jet).collect();
    (mean > 0.0 && jets.iter().all(|jet| jet.drop > 0.0)).then_some(Waterfall { jets, discharge })
}

/// How far down a reach the fall above it lands, and how far on each side of that its pool is white, m.
fn plunge(fall: &Waterfall, first: &Section) -> (f32, f32) {
    let middle = &fall.jets[fall.jets.len() / 2];
    let out = (fall.landing() - first.station.point).with_y(0.0).length() as f32;
    (out, BOIL[1] * critical_depth(middle.discharge) + BOIL[2] * middle.drop + first.cell())
}

/// From one end of its lip to the other, m.
fn breadth(fall: &Waterfall) -> f32 {
    fall.jets[0].lip.distance(fall.jets[fall.jets.len() - 1].lip) as f32
}

/// The water of a reach below a fall comes in where that lands, and is white there.
pub(super) fn land(fall: &Waterfall, sections: &[Section], passages: &mut [Passage]) {
    let (out, spread) = plunge(fall, &sections[0]);
    for (index, passage) in passages.iter_mut().enumerate() {
        let past = index as f32 * sections[0].cell() - out;
        passage.discharge *= ease(-0.5 * spread, 0.5 * spread, past);
        passage.foam = ease(1.3 * spread, 0.3 * spread, past.abs()).max(0.3 * f32::from(past < 0.0));
        passage.foam_reach = 0.5 * breadth(fall) + 0.6 * (spread * spread - past * past).max(0.0).sqrt();
    }
}

/// Heaps up the pool just beyond where a fall lands.
pub(super) fn boil(fall: &Waterfall, sections: &[Section], water: &mut [[Water; SIDE]]) {
    let (out, spread) = plunge(fall, &sections[0]);
    let height = BOIL[0] * critical_depth(fall.jets[fall.jets.len() / 2].discharge);
    for (index, water) in water.iter_mut().enumerate() {
        let past = (index as f32 * sections[0].cell() - out) / spread;
        for (cell, water) in water.iter_mut().enumerate() {
            let aside =
                (offset_of(cell).abs() as f32 * sections[0].station.width - 0.4 * breadth(fall)).max(0.0) / spread;
            water.rise += height * ease(0.9, 0.0, (past - 0.4).hypot(aside));
            water.foam = water.foam.max(ease(1.1, 0.3, past.hypot(aside)) * ease(0.0, 0.1, height));
        }
    }
}
