//! The water and its looks, which all views share.

use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::Extract;
use limpid_core::internal::{Statistics, Trochoid};
use limpid_core::look::{Overrides, Stylized};
use limpid_core::{Comfort, Moment, Optics, Sea, Waters};

use crate::view::WaterVariant;
use crate::world::{Disturbances, PaintedMaps, StyleTexels, WaterState};
use crate::{WaterClock, WaterLook, WaterSpace};

/// The water at this frame's moment. Without this resource, nothing runs.
#[derive(Resource)]
pub(crate) struct ExtractedWater {
    pub moment: Arc<Moment>,
    pub sea: Sea,
    pub seconds: f64,
    pub statistics: Statistics,
    /// The ocean's.
    pub trochoids: Vec<Trochoid>,
    /// For each body that is visible.
    shown: Vec<Option<Shown>>,
    pub variant: WaterVariant,
    pub looks: Looks,
    pub disturbances: Disturbances,
    pub space: WaterSpace,
}

/// How a visible body looks.
pub(crate) struct Shown {
    pub optics: Optics,
    pub layers: RenderLayers,
    pub overrides: Overrides,
    pub style: Option<Style>,
}

/// A stylised look, and its maps.
pub(crate) type Style = (Stylized, StyleTexels);

/// Which kinds of look there are.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LookKinds {
    pub physical: bool,
    pub stylized: bool,
}

/// The kinds of look that some bodies have between them.
#[derive(Clone)]
pub(crate) struct Looks {
    has_physical: bool,
    /// That of one of the stylised bodies.
    style: Option<Style>,
}

impl Looks {
    pub fn kinds(&self) -> LookKinds {
        LookKinds { physical: self.has_physical, stylized: self.style.is_some() }
    }

    /// A body's own style if its kind of look is among these. Otherwise it borrows the other kind.
    pub fn style_of<'a>(&'a self, body: Option<&'a Shown>) -> Option<&'a Style> {
        match body.and_then(|it| it.style.as_ref()) {
            Some(own) if self.style.is_some() => Some(own),
            None if self.has_physical => None,
            _ => self.style.as_ref(),
        }
    }
}

impl ExtractedWater {
    pub fn waters(&self) -> &Arc<Waters> {
        self.moment.waters()
    }

    pub fn shown(&self, body: usize) -> Option<&Shown> {
        self.shown.get(body)?.as_ref()
    }

    pub fn optics_of(&self, body: usize) -> Optics {
        self.shown(body).map_or_else(Optics::default, |it| it.optics)
    }

    /// See [`Moment::reach`]. Wakes count too.
    pub fn reach_of(&self, body: usize) -> f32 {
        self.moment.reach(body) + self.wake_reach()
    }

    /// No ripple or wake is drawn higher or lower than this, m.
    pub fn wake_reach(&self) -> f32 {
        let most = self.sea.comfort().map_or(f32::INFINITY, |it| it.max_amplitude * Comfort::AUTHORED_SHARE);
        self.disturbances.reach().min(most)
    }

    /// The maps of each stylised body.
    pub fn style_maps(&self) -> impl Iterator<Item = &StyleTexels> {
        self.shown.iter().flatten().filter_map(|it| Some(&it.style.as_ref()?.1))
    }

    /// Of the height of the waves that come ashore, m².
    pub fn surf_variance(&self) -> f32 {
        let surfs = self.waters().bodies().flat_map(|(_, body, _)| body.surf.at(self.seconds));
        surfs.map(|(surf, weight)| weight * surf.variances.element_sum()).sum()
    }
}

pub(super) fn extract_water(
    mut commands: Commands,
    bodies: Extract<Query<(&InheritedVisibility, Option<&RenderLayers>, Option<(&WaterLook, &PaintedMaps)>)>>,
    resources: Extract<(Res<WaterState>, Res<WaterClock>, Res<WaterSpace>, Res<Disturbances>)>,
) {
    let (state, clock, space, disturbances) = &*resources;
    let seconds = clock.now();
    let shown = state.looks.iter().map(|body| {
        let body = body.as_ref()?;
        let (_, layers, look) = bodies.get(body.entity).ok().filter(|(visible, ..)| visible.get())?;
        let (overrides, stylized) = look.map(|(look, _)| look.checked(body.entity)).unwrap_or_default();
        let painted = stylized.zip(look.and_then(|(_, maps)| maps.0.as_ref()));
        Some(Shown {
            optics: painted.map_or(body.optics, |(stylized, _)| stylized.optics()),
            layers: layers.cloned().unwrap_or_default(),
            overrides: if painted.is_some() { default() } else { overrides },
            style: painted.map(|(stylized, maps)| (stylized, maps.clone())),
        })
    });
    let shown: Vec<Option<Shown>> = shown.collect();
    let Some(moment) = state.at(seconds).filter(|_| shown.iter().any(Option::is_some)) else {
        return commands.remove_resource::<ExtractedWater>();
    };
    let (waters, sea) = (moment.waters().clone(), moment.waters().sea().clone());
    let styles = || shown.iter().flatten().map(|it| it.style.as_ref());
    let looks = Looks { has_physical: styles().any(|it| it.is_none()), style: styles().flatten().next().cloned() };
    commands.insert_resource(ExtractedWater {
        moment,
        seconds,
        statistics: sea.statistics(seconds),
        trochoids: sea.trochoids(seconds),
        sea,
        shown,
        variant: WaterVariant::of(&waters),
        looks,
        disturbances: Disturbances::clone(disturbances),
        space: space.checked(),
    });
}
