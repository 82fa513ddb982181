//! The water maps of all the water in a world. Baking them is the slow step, and can run on any thread.

use std::sync::Arc;

use super::adjoining::Joint;
use super::{Body, SurfChange};
use crate::surf::{Refinement, Surf};
use crate::water_map::{Coast, Host, Inflows, NoWater, WaterMap, network};
use crate::{Course, FRESH_WATER, Ground, Inland, Region, Sea};

/// What an [`Atlas`] is made from.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// All the ground.
    pub ground: Ground,
    /// The ocean's still level, m, and its waves.
    pub ocean: Option<(f32, Sea)>,
    /// The lakes, rivers and flows. A river can join the ocean, a lake or another river.
    pub inland: Vec<Arc<Inland>>,
}

/// A lake or a river, baked.
#[derive(Clone, Debug)]
struct Entry {
    water_map: Result<Arc<WaterMap>, NoWater>,
    /// The ground that it was baked over, and for a river the bodies round it.
    ground: Ground,
    neighbours: Vec<Neighbour>,
    inflows: Inflows,
    /// Which of `neighbours` a river leaves and enters.
    joined: [Option<usize>; 2],
}

#[derive(Clone, Debug)]
struct Neighbour {
    body: usize,
    level: f32,
    water_map: Option<Arc<WaterMap>>,
}

impl PartialEq for Neighbour {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level
            && self.water_map.as_ref().map(Arc::as_ptr) == other.water_map.as_ref().map(Arc::as_ptr)
    }
}

/// The baked form of one [`Plan`]: where each body lies, how deep it is and how it flows.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    plan: Plan,
    ocean: Option<Arc<Coast>>,
    surf: Option<Arc<Surf>>,
    inland: Vec<Entry>,
    joints: Vec<Joint>,
}

impl Atlas {
    /// Bakes `plan`.
    pub fn new(plan: Plan) -> Self {
        Self::default().revised(plan)
    }

    /// Bakes `plan`, reusing each water map of this atlas that has not changed. A lake or a river is identified by its
    /// `Arc`.
    #[must_use]
    pub fn revised(&self, plan: Plan) -> Self {
        let atlas = self.without_surf(plan);
        let is_same_coast = atlas.ocean.as_ref().map(Arc::as_ptr) == self.ocean.as_ref().map(Arc::as_ptr);
        let surf = atlas.plan.ocean.as_ref().and_then(|(level, sea)| {
            let is_same = is_same_coast && self.plan.ocean.as_ref().is_some_and(|(_, former)| sea.is(former));
            self.surf
                .clone()
                .filter(|_| is_same)
                .or_else(|| atlas.surf(*level, sea, Refinement::Whole(self.surf.as_deref())))
        });
        Self { surf, ..atlas }
    }

    /// Solves for the surf of any sea over this ground, at a still level, m. `None` with no ground, or no long waves.
    #[doc(hidden)]
    pub fn surf(&self, level: f32, sea: &Sea, refinement: Refinement) -> Option<Arc<Surf>> {
        Surf::solve(sea, &*self.coast(level, &self.plan.ground)?, refinement).map(Arc::new)
    }

    fn coast(&self, level: f32, ground: &Ground) -> Option<Arc<Coast>> {
        let own = self.ocean.clone().filter(|coast| coast.water_map.level == level && *ground == self.plan.ground);
        own.or_else(|| Coast::new(level, ground, self.ocean.as_deref()).map(Arc::new))
    }

    /// [`Self::revised`] with no surf, for a caller that asks for [that](Self::surf) itself.
    #[doc(hidden)]
    #[must_use]
    pub fn without_surf(&self, plan: Plan) -> Self {
        let level = plan.ocean.as_ref().map(|(level, _)| *level);
        let ocean = level.and_then(|level| self.coast(level, &plan.ground));
        let water_map = ocean.as_ref().map(|coast| coast.water_map.clone());
        let former: std::collections::HashMap<*const Inland, &Entry> =
            self.plan.inland.iter().map(Arc::as_ptr).zip(&self.inland).collect();
        let mut waters: Vec<Neighbour> =
            level.map(|level| Neighbour { body: Body::OCEAN, level, water_map }).into_iter().collect();
        let valid = plan.inland.iter().enumerate().filter(|(_, body)| body.validate().is_ok());
        let (rivers, courses): (Vec<usize>, Vec<&Course>) = valid
            .filter_map(|(index, body)| if let Inland::River(course) = &**body { Some((index, course)) } else { None })
            .unzip();
        let (inflows, order) = network(&courses, &plan.ground);
        let others = (0..plan.inland.len()).filter(|index| rivers.binary_search(index).is_err());
        let others = others.map(|index| (index, Inflows::default()));
        let mut entries: Vec<(usize, Entry)> = Vec::new();
        for (index, inflows) in others.chain(order.into_iter().map(|river| (rivers[river], inflows[river].clone()))) {
            let body = &plan.inland[index];
            let entry = Entry::new(body, &plan.ground, &waters, inflows, former.get(&Arc::as_ptr(body)).copied());
            if let Ok(water_map) = &entry.water_map {
                waters.push(Neighbour { body: index + 1, level: water_map.level, water_map: Some(water_map.clone()) });
            }
            entries.push((index, entry));
        }
        entries.sort_by_key(|(index, _)| *index);
        let inland: Vec<Entry> = entries.into_iter().map(|(_, entry)| entry).collect();
        let bodies = plan.inland.iter().zip(&inland).map(|(body, entry)| (&**body, entry.water_map.as_ref().ok()));
        let joints = Joint::all(bodies, &plan.ground, &self.joints);
        Self { plan, ocean, surf: None, inland, joints }
    }

    /// What it was made from.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The ocean as it was baked, if there is one.
    pub fn ocean(&self) -> Option<Body> {
        let (level, _) = self.plan.ocean.as_ref()?;
        Some(Body {
            water_map: self.ocean.as_ref().map(|coast| coast.water_map.clone()),
            surf: SurfChange::steady(self.surf.clone()),
            ..Body::open_sea(*level)
        })
    }

    /// Each lake and river of the plan as it was baked, with no waves but the wind's; or why it has no water.
    ///
    /// Lakes that adjoin at one level are baked as one. The first covers them all, and is the host of the others.
    pub fn inland(&self) -> impl Iterator<Item = Result<Body, NoWater>> {
        let mut bodies: Vec<_> = self.inland_apart().collect();
        for Joint { lakes, water_maps, .. } in &self.joints {
            for (&index, water_map) in lakes.iter().zip(water_maps) {
                if let Ok(body) = &mut bodies[index] {
                    (body.water_map, body.hosts) =
                        (Some(water_map.clone()), [None, (index != lakes[0]).then_some(lakes[0] + 1)]);
                }
            }
        }
        bodies.into_iter()
    }

    /// [`Self::inland`] with no lakes joined. It is needed once one of the joined lakes has moved or gone.
    #[doc(hidden)]
    pub fn inland_apart(&self) -> impl Iterator<Item = Result<Body, NoWater>> {
        self.inland.iter().zip(&self.plan.inland).map(|(entry, inland)| {
            let water_map = entry.water_map.clone()?;
            let hosts = entry.joined.map(|joined| Some(entry.neighbours[joined?].body));
            let (open, depth) = (Body::open_sea(water_map.level), inland.stated_depth());
            let is_flow = matches!(**inland, Inland::Flow(_));
            Ok(Body {
                is_ocean: false,
                is_flow,
                hosts,
                water_map: Some(water_map),
                depth,
                density: FRESH_WATER,
                ..open
            })
        })
    }
}

impl Entry {
    fn new(body: &Inland, ground: &Ground, waters: &[Neighbour], inflows: Inflows, former: Option<&Self>) -> Self {
        if let Err(error) = body.validate() {
            return Self {
                water_map: Err(error.into()),
                ground: Ground::default(),
                neighbours: Vec::new(),
                inflows,
                joined: [None; 2],
            };
        }
        let region = match body {
            Inland::Lake { outline, .. } => outline.region(),
            Inland::River(course) => course.region(),
            Inland::Flow(_) => Region::of([]),
        };
        let reach = |it: &Neighbour| {
            it.water_map
                .as_ref()
                .filter(|_| it.body != Body::OCEAN)
                .map_or(Region::EVERYWHERE, |water_map| water_map.floor.grid().region())
        };
        let neighbours: Vec<Neighbour> = match body {
            Inland::Lake { .. } | Inland::Flow(_) => Vec::new(),
            Inland::River(_) => waters.iter().filter(|it| reach(it).meets(region)).cloned().collect(),
        };
        let ground = ground.within(region);
        if let Some(former) = former
            .filter(|former| (&former.ground, &former.neighbours, &former.inflows) == (&ground, &neighbours, &inflows))
        {
            return Self { neighbours, ..former.clone() };
        }
        let (water_map, joined) = match body {
            Inland::Lake { outline, level, depth } => (WaterMap::of_lake(outline, *level, *depth, &ground), [None; 2]),
            Inland::Flow(_) => (Ok(WaterMap::dry()), [None; 2]),
            Inland::River(course) => {
                let hosts = neighbours.iter().map(|it| match it.water_map.as_deref() {
                    Some(water_map) if it.body != Body::OCEAN => Host::Inland(water_map),
                    water_map => Host::Ocean(it.level, water_map),
                });
                let (water_map, joined) = WaterMap::of_river(course, &ground, &hosts.collect::<Vec<_>>(), &inflows);
                (Ok(water_map), joined)
            }
        };
        Self { water_map: water_map.map(Arc::new), ground, neighbours, inflows, joined }
    }
}
