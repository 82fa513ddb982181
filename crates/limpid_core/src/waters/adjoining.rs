//! Finds the lakes that adjoin at one level.

use std::sync::Arc;

use crate::chart::Chart;
use crate::{Ground, Inland, Outline};

/// Levels that are this close, m, are one.
const ONE_LEVEL: f32 = 1e-3;
/// The most lakes that are charted as one. Every pixel and query of the first pays for each of the others.
const MOST_LAKES: usize = 16;

/// Lakes that are charted as one water.
#[derive(Clone, Debug)]
pub(super) struct Joint {
    /// Their places in the plan, in order.
    pub lakes: Vec<usize>,
    /// The chart of each as a part of the whole.
    pub charts: Vec<Arc<Chart>>,
    /// And by itself.
    own: Vec<Arc<Chart>>,
}

struct Lake<'a> {
    index: usize,
    outline: &'a Outline,
    depth: f32,
    chart: &'a Arc<Chart>,
}

impl Joint {
    /// Those among `bodies`, each with its own chart. Any of `former` that have not changed are kept.
    pub fn all<'a>(
        bodies: impl Iterator<Item = (&'a Inland, Option<&'a Arc<Chart>>)>,
        ground: &Ground,
        former: &[Self],
    ) -> Vec<Self> {
        let lakes = bodies.enumerate().filter_map(|(index, (body, chart))| match body {
            Inland::Lake { outline: Outline::Basin(_), .. } | Inland::River(_) => None,
            Inland::Lake { outline, depth, .. } => Some(Lake { index, outline, depth: *depth, chart: chart? }),
        });
        let joint = |group: Vec<Lake>| {
            let own: Vec<Arc<Chart>> = group.iter().map(|lake| lake.chart.clone()).collect();
            let kept = former.iter().find(|it| it.own.iter().map(Arc::as_ptr).eq(own.iter().map(Arc::as_ptr)));
            let charts = kept.map(|it| it.charts.clone()).unwrap_or_else(|| {
                let parts: Vec<_> = group.iter().map(|lake| (lake.outline, lake.depth, &**lake.chart)).collect();
                Chart::of_adjoining(&parts, ground).into_iter().map(Arc::new).collect()
            });
            Self { lakes: group.iter().map(|lake| lake.index).collect(), charts, own }
        };
        groups(lakes.collect()).into_iter().filter(|it| (2..=MOST_LAKES).contains(&it.len())).map(joint).collect()
    }
}

impl Lake<'_> {
    fn adjoins(&self, other: &Self) -> bool {
        (self.chart.level - other.chart.level).abs() < ONE_LEVEL
            && self.chart.floor.grid().region().meets(other.chart.floor.grid().region())
            && (self.chart.touches(other.outline) || other.chart.touches(self.outline))
    }
}

/// Each run of lakes that lead one to another.
fn groups(mut left: Vec<Lake>) -> Vec<Vec<Lake>> {
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(lake) = group.get(next) {
            let found: Vec<Lake> = left.extract_if(.., |other| lake.adjoins(other)).collect();
            group.extend(found);
            next += 1;
        }
        group.sort_by_key(|lake| lake.index);
        groups.push(group);
    }
    groups
}
