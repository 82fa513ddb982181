//! All the water of a world.

mod adjoining;
mod atlas;
mod body;
mod index;

use glam::DVec2;

pub use self::atlas::{Atlas, Plan};
pub use self::body::{Body, SurfChange};
use self::index::Index;
use crate::{Ground, Influence, Region, Sea};

/// The ocean, the lakes and the rivers, at every place and time.
///
/// ```
/// use std::sync::Arc;
/// use limpid_core::{Atlas, Inland, Outline, Plan, Sea, Waters, glam::DVec2};
///
/// let outline = Outline::Circle { center: DVec2::ZERO, radius: 30.0 };
/// let lake = Inland::Lake { outline, level: Some(40.0), depth: 3.0 };
/// let atlas = Atlas::new(Plan { inland: vec![Arc::new(lake)], ..Default::default() });
/// let waters = Arc::new(Waters::from_atlas(Sea::new(1, Default::default())?, &atlas));
/// let now = waters.at(12.5);
/// assert!(now.height(DVec2::ZERO).is_some_and(|height| (height - 40.0).abs() < 0.1));
/// assert_eq!(now.height(DVec2::new(31.0, 0.0)), None);
/// # Ok::<(), limpid_core::OutOfRange>(())
/// ```
#[derive(Clone, Debug)]
pub struct Waters {
    sea: Sea,
    ground: Ground,
    bodies: Vec<Option<Body>>,
    regions: Vec<Region>,
    /// An index of all the bodies but the ocean.
    inland: Index,
    guests: Vec<Vec<usize>>,
    influences: Vec<Influence>,
}

impl Waters {
    /// Every body weights the bands of the one `sea`. The first of `bodies` is [the ocean](Body::OCEAN).
    pub fn new(sea: Sea, ground: Ground, mut bodies: Vec<Option<Body>>, influences: Vec<Influence>) -> Self {
        let is_there: Vec<bool> = bodies.iter().map(Option::is_some).collect();
        let mut guests = vec![Vec::new(); bodies.len()];
        for (index, body) in bodies.iter_mut().enumerate() {
            for host in body.iter_mut().flat_map(|body| &mut body.hosts) {
                *host = host.filter(|&host| is_there.get(host) == Some(&true));
                host.iter().for_each(|&host| guests[host].push(index));
            }
        }
        if let Some(comfort) = sea.comfort() {
            bodies.iter_mut().flatten().for_each(|body| comfort.tame(&mut body.trochoids));
        }
        let regions: Vec<Region> =
            bodies.iter().map(|body| body.as_ref().map_or(Region::of([]), Body::region)).collect();
        let inland = Index::new(regions.iter().copied().enumerate().skip(1).collect());
        Self { sea, ground, bodies, regions, inland, guests, influences }
    }

    /// The bodies of an atlas that have water, just as they were baked.
    pub fn from_atlas(sea: Sea, atlas: &Atlas) -> Self {
        let bodies = std::iter::once(atlas.ocean()).chain(atlas.inland().map(Result::ok)).collect();
        Self::new(sea, atlas.plan().ground.clone(), bodies, Vec::new())
    }

    /// The same waters, with one body changed.
    #[must_use]
    pub fn with_body(&self, index: usize, change: impl FnOnce(Body) -> Body) -> Self {
        let mut bodies = self.bodies.clone();
        if let Some(body) = bodies.get_mut(index) {
            *body = body.take().map(change);
        }
        Self::new(self.sea.clone(), self.ground.clone(), bodies, self.influences.clone())
    }

    /// The waves that every body shares.
    pub fn sea(&self) -> &Sea {
        &self.sea
    }

    /// The ground.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The body with an index.
    pub fn body(&self, index: usize) -> Option<&Body> {
        self.bodies.get(index)?.as_ref()
    }

    /// Each body, with its index and a rectangle round all that it can cover.
    pub fn bodies(&self) -> impl Iterator<Item = (usize, &Body, Region)> {
        self.bodies
            .iter()
            .zip(&self.regions)
            .enumerate()
            .filter_map(|(index, (body, region))| Some((index, body.as_ref()?, *region)))
    }

    /// The indices of the bodies that can cover a point.
    pub(crate) fn near(&self, position: DVec2) -> impl Iterator<Item = usize> {
        let ocean = self.regions.first().filter(|region| region.holds(position)).map(|_| Body::OCEAN);
        ocean.into_iter().chain(self.inland_near(position))
    }

    /// The same, leaving out the ocean.
    pub(crate) fn inland_near(&self, position: DVec2) -> impl Iterator<Item = usize> {
        self.inland.near(position)
    }

    /// The rivers that join a body. Where one of them flows, its surface replaces the body's.
    #[doc(hidden)]
    pub fn guests(&self, index: usize) -> &[usize] {
        &self.guests[index]
    }

    /// What steers, calms or adds foam to the water, in order.
    pub fn influences(&self) -> &[Influence] {
        &self.influences
    }
}
