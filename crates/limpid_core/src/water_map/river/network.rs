//! Which rivers run into which, and what each gains by that.

use glam::DVec2;

use super::channel::{STEP, Section, own_discharge};
use super::joins::GREATEST_STEP;
use crate::{Course, Ground, Region, Station};

/// What a river gains from the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Inflows {
    /// The discharge of the rivers that end at its source, m³/s, in place of its own.
    pub at_source: Option<f32>,
    pub confluences: Vec<Confluence>,
}

/// Where another river joins, or branches off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confluence {
    /// A place on that river, just outside this one.
    pub from: DVec2,
    /// Where the two meet.
    pub at: glam::DVec3,
    pub width: f32,
    /// M³/s. A branch's is negative.
    pub discharge: f32,
}

/// One river's end, in another.
struct Junction {
    guest: usize,
    host: usize,
    is_mouth: bool,
    /// Whether it is at the host's own other end, so that one goes on as the other.
    is_end_to_end: bool,
    confluence: Confluence,
}

/// The inflows of each river, and the order to bake them in, which has hosts before the rivers that join them.
pub(crate) fn network(courses: &[&Course], ground: &Ground) -> (Vec<Inflows>, Vec<usize>) {
    let mut inflows = vec![Inflows::default(); courses.len()];
    let mut order: Vec<usize> = (0..courses.len()).collect();
    if courses.len() < 2 {
        return (inflows, order);
    }
    let reaches: Vec<Vec<Vec<Station>>> =
        courses.iter().map(|it| it.reaches(|width| STEP * f64::from(width))).collect();
    let junctions = junctions(&reaches.iter().map(|it| it.concat()).collect::<Vec<_>>());
    let mut own = vec![0.0; courses.len()];
    for index in junctions.iter().flat_map(|it| [it.guest, it.host]).collect::<std::collections::BTreeSet<usize>>() {
        let sections: Vec<_> = reaches[index].iter().map(|line| Section::all(line, courses[index], ground)).collect();
        own[index] = own_discharge(&sections, courses[index]);
    }
    // Each round carries the sums one junction farther down. Rivers that run in a circle stop after the last.
    let mut ranks = vec![0; courses.len()];
    for _ in 0..junctions.len().min(64) {
        let at_source = |index: usize| inflows[index].at_source.unwrap_or(own[index]);
        let at_mouth = |index: usize| {
            (at_source(index) + inflows[index].confluences.iter().map(|it| it.discharge).sum::<f32>()).max(0.0)
        };
        let mut next = vec![Inflows::default(); courses.len()];
        for junction @ &Junction { guest, host, is_mouth, .. } in &junctions {
            if junction.is_end_to_end {
                let heirs = junctions.iter().filter(|it| it.is_end_to_end && it.guest == guest).map(|it| own[it.host]);
                *next[host].at_source.get_or_insert(0.0) += at_mouth(guest) * own[host] / heirs.sum::<f32>().max(1e-9);
            } else {
                let discharge = if is_mouth { at_mouth(guest) } else { -at_source(guest) };
                next[host].confluences.push(Confluence { discharge, ..junction.confluence });
                ranks[guest] = ranks[guest].max(ranks[host] + 1);
            }
        }
        inflows = next;
    }
    order.sort_by_key(|&index| ranks[index]);
    (inflows, order)
}

fn junctions(lines: &[Vec<Station>]) -> Vec<Junction> {
    let region = |line: &Vec<Station>| {
        Region::of(line.iter().map(Station::place)).grown(line.iter().map(|it| f64::from(it.width)).fold(0.0, f64::max))
    };
    let (regions, mut junctions): (Vec<Region>, Vec<Junction>) = (lines.iter().map(region).collect(), Vec::new());
    for (guest, line) in lines.iter().enumerate() {
        for is_mouth in [true, false] {
            let inward = |steps: usize| {
                line[if is_mouth { line.len() - 1 - steps.min(line.len() - 1) } else { steps.min(line.len() - 1) }]
            };
            let (end, first) = (inward(0), junctions.len());
            let near = Region::around(end.place(), DVec2::splat(end.width.into()));
            for (host, other) in
                lines.iter().enumerate().filter(|&(host, _)| host != guest && regions[host].meets(near))
            {
                let outside = |it: &Station| it.place().distance(end.place()) - f64::from(0.5 * it.width);
                let level = other.iter().enumerate().filter(|(_, it)| (it.point.y - end.point.y).abs() < GREATEST_STEP);
                let nearest = level.min_by(|a, b| outside(a.1).total_cmp(&outside(b.1)));
                let Some((index, at)) = nearest.filter(|(_, it)| outside(it) < f64::from(end.width)) else { continue };
                let (is_at_source, is_at_mouth) = (index < 3, index + 3 >= other.len());
                // A source at a mouth is counted from the other side, and two like ends only lie side by side.
                if is_at_mouth || (is_at_source && !is_mouth) {
                    continue;
                }
                let confluence = Confluence { from: inward(6).place(), at: at.point, width: end.width, discharge: 0.0 };
                if !is_at_source && junctions.len() > first {
                    continue;
                }
                junctions.push(Junction { guest, host, is_mouth, is_end_to_end: is_at_source, confluence });
            }
        }
    }
    junctions
}
