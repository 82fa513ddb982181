//! Finds the lakes that adjoin at one level.

use std::sync::Arc;

use crate::water_map::WaterMap;
use crate::{Ground, Inland, Outline};

/// Levels that are this close, m, count as equal.
const ONE_LEVEL: f32 = 1e-3;
/// The most lakes that are baked as one. Each adds to the cost of every pixel and query of the first.
const MOST_LAKES: usize = 16;

/// Lakes that are baked as one.
#[derive(Clone, Debug)]
pub(super) struct Joint {
    /// Their indices in the plan, in order.
    pub lakes: Vec<usize>,
    /// The water map of each as a part of the whole.
    pub water_maps: Vec<Arc<WaterMap>>,
    /// The water map of each by itself.
    own: Vec<Arc<WaterMap>>,
}

struct Lake<'a> {
    index: usize,
    outline: &'a Outline,
    depth: f32,
    water_map: &'a Arc<WaterMap>,
}

impl Joint {
    /// Finds the joints among `bodies`, which come with their own maps. Any of `former` that have not changed are
    /// reused.
    pub fn all<'a>(
        bodies: impl Iterator<Item = (&'a Inland, Option<&'a Arc<WaterMap>>)>,
        ground: &Ground,
        former: &[Self],
    ) -> Vec<Self> {
        let lakes = bodies.enumerate().filter_map(|(index, (body, water_map))| match body {
            Inland::Lake { outline: Outline::Basin(_), .. } | Inland::River(_) | Inland::Flow(_) => None,
            Inland::Lake { outline, depth, .. } => Some(Lake { index, outline, depth: *depth, water_map: water_map? }),
        });
        let joint = |group: Vec<Lake>| {
            let own: Vec<Arc<WaterMap>> = group.iter().map(|lake| lake.water_map.clone()).collect();
            let kept = former.iter().find(|it| it.own.iter().map(Arc::as_ptr).eq(own.iter().map(Arc::as_ptr)));
            let water_maps = kept.map(|it| it.water_maps.clone()).unwrap_or_else(|| {
                let parts: Vec<_> = group.iter().map(|lake| (lake.outline, lake.depth, &**lake.water_map)).collect();
                WaterMap::of_adjoining(&parts, ground).into_iter().map(Arc::new).collect()
            });
            Self { lakes: group.iter().map(|lake| lake.index).collect(), water_maps, own }
        };
        groups(lakes.collect()).into_iter().filter(|it| (2..=MOST_LAKES).contains(&it.len())).map(joint).collect()
    }
}

impl Lake<'_> {
    fn adjoins(&self, other: &Self) -> bool {
        (self.water_map.level - other.water_map.level).abs() < ONE_LEVEL
            && self.water_map.floor.grid().region().meets(other.water_map.floor.grid().region())
            && (self.water_map.touches(other.outline) || other.water_map.touches(self.outline))
    }
}

/// Groups the lakes that are connected to one another.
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
