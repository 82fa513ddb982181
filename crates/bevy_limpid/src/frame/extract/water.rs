//! The water, its looks and its weather, which all views share.

use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::Extract;
use limpid_core::internal::{Statistics, Trochoid};
use limpid_core::look::{Overrides, Stylized};
use limpid_core::{Comfort, Mist, Moment, Optics, Sea, Waters};

use crate::fields::Patterns;
use crate::forward::{Lights, LightsSource};
use crate::frame::cameras::SeesWater;
use crate::gpu::pass::Charting;
use crate::light::Mirror;
use crate::look::{PaintedMaps, StyleTexels, generated_maps};
use crate::ripples;
use crate::surface::lod::Relief;
use crate::weather::{Air, AirSource};
use crate::world::Disturbances;
use crate::world::{DryPlaces, WaterState};
use crate::{WaterClock, WaterDevice, WaterLook, WaterQuality, WaterSpace, WaterStats};

/// Patterns that drift or twinkle repeat after this long, s, as in `frame/bindings.wgsl`.
const SLOW_CYCLE_SECONDS: f64 = 512.0;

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
    /// The maps of the stylised ones, with no two alike.
    pub style_maps: Vec<StyleTexels>,
    pub charts: Charting,
    pub looks: Looks,
    pub mist: Option<Mist>,
    pub air: Air,
    pub disturbances: Disturbances,
    pub space: WaterSpace,
    pub dry_places: DryPlaces,
    pub lights: Lights,
}

/// How a visible body looks.
pub(crate) struct Shown {
    pub optics: Optics,
    pub layers: RenderLayers,
    pub overrides: Overrides,
    pub style: Option<Style>,
}

/// A stylised look, and the layer of its maps among the patterns.
pub(crate) type Style = (Stylized, u32);

/// The kinds of look that some bodies have between them.
#[derive(Clone, Copy)]
pub(crate) struct Looks {
    has_physical: bool,
    /// That of one of the stylised bodies.
    style: Option<Style>,
}

impl Looks {
    /// Whether any is physical, and whether any is stylised.
    pub fn kinds(&self) -> [bool; 2] {
        [self.has_physical, self.style.is_some()]
    }

    /// A body's own style if its kind of look is among these. Otherwise it borrows the other kind.
    pub fn style_of(&self, body: Option<&Shown>) -> Option<Style> {
        match body.and_then(|it| it.style) {
            Some(own) if self.style.is_some() => Some(own),
            None if self.has_physical => None,
            _ => self.style,
        }
    }
}

impl ExtractedWater {
    pub fn waters(&self) -> &Arc<Waters> {
        self.moment.waters()
    }

    /// The share of the slow cycle that has passed.
    pub fn slow_cycle(&self) -> f32 {
        (self.seconds / SLOW_CYCLE_SECONDS).rem_euclid(1.0) as f32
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

    /// The roughest of the water, which every body's mesh is made for: a river's must meet its host's.
    /// `ripples` is how high those of each level may be, m.
    pub fn relief(&self, ripples: [f32; ripples::LEVELS]) -> Relief<'_> {
        let bodies = || self.waters().bodies().map(|(_, body, _)| body);
        let steepness = |waves: &[Trochoid]| waves.iter().map(|it| it.amplitude * it.wave_vector.length()).sum::<f64>();
        let steepest = bodies()
            .map(|body| &body.trochoids)
            .chain([&self.trochoids])
            .max_by(|a, b| steepness(a).total_cmp(&steepness(b)));
        Relief {
            ripples,
            statistics: &self.statistics,
            gains: bodies().fold(Vec4::ZERO, |most, body| most.max(self.moment.greatest_gains(body))),
            trochoids: steepest.map_or(&[], Vec::as_slice),
            surf_variance: bodies()
                .flat_map(|body| body.surf.at(self.seconds))
                .map(|(surf, weight)| weight * surf.variances.element_sum())
                .sum(),
        }
    }
}

pub(crate) fn extract_water(
    mut commands: Commands,
    bodies: Extract<Query<(&InheritedVisibility, Option<&RenderLayers>, Option<(&WaterLook, &PaintedMaps)>)>>,
    (lights, qualities, device): (
        Extract<LightsSource>,
        Extract<Query<Option<&WaterQuality>, (With<SeesWater>, Without<Mirror>)>>,
        Res<WaterDevice>,
    ),
    resources: Extract<(Res<WaterState>, Res<WaterClock>, Res<WaterSpace>, Res<DryPlaces>)>,
    (air, disturbances): (Extract<AirSource>, Extract<Res<Disturbances>>),
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let (state, clock, space, dry_places) = &*resources;
    let seconds = clock.now();
    // The light on the bed of the mobile and VR tiers is from the generated maps, so those come first.
    let has_forward = qualities.iter().any(|wanted| device.grant(wanted).tier.is_forward());
    let mut style_maps: Vec<StyleTexels> = has_forward.then(generated_maps).into_iter().collect();
    let shown = state.looks.iter().map(|body| {
        let body = body.as_ref()?;
        let (_, layers, look) = bodies.get(body.entity).ok().filter(|(visible, ..)| visible.get())?;
        let (overrides, stylized) = look.map(|(look, _)| look.checked(body.entity)).unwrap_or_default();
        let painted = stylized.zip(look.and_then(|(_, maps)| maps.0.as_ref()));
        Some(Shown {
            optics: painted.map_or(body.optics, |(stylized, _)| stylized.optics()),
            layers: layers.cloned().unwrap_or_default(),
            overrides: if painted.is_some() { default() } else { overrides },
            style: painted.map(|(stylized, maps)| (stylized, Patterns::layer_for(maps, &mut style_maps))),
        })
    });
    let shown: Vec<Option<Shown>> = shown.collect();
    let Some(moment) = state.at(seconds).filter(|_| shown.iter().any(Option::is_some)) else {
        return commands.remove_resource::<ExtractedWater>();
    };
    let (waters, sea) = (moment.waters().clone(), moment.waters().sea().clone());
    let (air, styles) = (air.air(), || shown.iter().flatten().map(|it| it.style));
    let looks = Looks { has_physical: styles().any(|it| it.is_none()), style: styles().flatten().next() };
    commands.insert_resource(ExtractedWater {
        moment,
        seconds,
        statistics: sea.statistics(seconds),
        trochoids: sea.trochoids(seconds),
        sea,
        shown,
        style_maps,
        charts: charting_of(&waters),
        looks,
        mist: air.conditions.mist(),
        air,
        disturbances: Disturbances::clone(&disturbances),
        space: space.checked(),
        dry_places: DryPlaces::clone(dry_places),
        lights: lights.lights(),
    });
}

fn charting_of(waters: &Waters) -> Charting {
    let bodies = || waters.bodies().map(|(_, body, _)| body);
    match (!waters.influences().is_empty(), bodies().any(|body| body.water_map.is_some())) {
        (false, false) => Charting::None,
        (false, true) if bodies().all(|body| body.is_ocean) => Charting::Coast,
        _ => Charting::Full,
    }
}
