//! Finds impossible water: waves that fold over, bodies that overlap, and edges that hang above the ground.

use std::sync::Arc;

use bevy::math::{DVec2, Vec2, Vec3, Vec3Swizzles};
use limpid_core::keys::Table;
use limpid_core::{Body, Inland, Moment, Region, Sea, SeaState, Waters, Waves, Wind};

use super::Findings;
use crate::scene::Scene;

/// Samples along each side of a body, or of the overlap of two.
const SAMPLES: u32 = 24;
/// An edge hangs where the ground beside it is lower than the water by this much, m.
const DROP: f32 = 0.3;
/// Up to this share of an edge may hang without a warning, as it does at an outlet.
const HANGING_SHARE: f32 = 0.2;

/// `tables` are those of the scene's bodies.
pub(super) fn check(scene: &Scene, root: Table, tables: &[Table], findings: &mut Findings) {
    let is_ocean = |table: &Table| table.get("shape").is_none_or(|it| it.choice(&[("ocean", ())]).is_ok());
    let ocean = tables.iter().copied().find(is_ocean).unwrap_or(root);
    let tables: Vec<Table> = [ocean].into_iter().chain(tables.iter().copied().filter(|it| !is_ocean(it))).collect();
    let wind = scene.weather.wind.from_deg;
    if let Some(ocean) = &scene.ocean {
        check_folding(tables[Body::OCEAN], &ocean.state.waves, wind, findings);
    }
    for (water, &table) in scene.inland.iter().zip(&tables[1..]) {
        check_folding(table, &water.waves, wind, findings);
    }
    let Some(mut playback) = (!scene.inland.is_empty()).then(|| scene.playback().ok()).flatten() else { return };
    for (body, flow) in playback.flows() {
        flow.shortfalls().for_each(|it| findings.warn("flow", tables[body].error(it.cause, it.remedy)));
        if matches!(&*scene.inland[body - 1].body, Inland::Flow(it) if it.settled) && !flow.is_steady() {
            let remedy = "give its water a way out or a larger `cell`, or set `settled = false`";
            findings.warn("unsettled", tables[body].error("this flow is still changing at time 0", remedy));
        }
    }
    let waters = playback.waters_at(0.0);
    for (index, body, _) in waters.bodies() {
        for fault in body.faults() {
            findings.warn(
                fault.rule(),
                tables[index].error_at("path", format!("this river is faulty: {fault}"), fault.remedy()),
            );
        }
    }
    if let Some(still) = StillBodies::of(scene, waters) {
        still.check_overlaps(&tables, findings);
        still.check_edges(&tables, findings);
    }
}

/// Where all crests meet, the horizontal compression is the sum of steepness × d dᵀ over the waves' directions d. The
/// surface folds once the larger eigenvalue of that passes 1.
pub(super) fn check_folding(table: Table, waves: &Waves, wind_from_deg: f32, findings: &mut Findings) {
    let each = waves.gerstner.iter().map(|wave| {
        let doubled = 2.0 * wave.from_deg.unwrap_or(wind_from_deg).to_radians();
        wave.steepness * Vec2::from_angle(doubled).extend(1.0)
    });
    let sums: Vec3 = each.sum();
    let compression = sums.z.midpoint(sums.xy().length());
    if compression > 1.001 {
        let cause = format!("the Gerstner waves' steepness adds up to {compression:.2}, so their crests fold over");
        findings.warn(
            "folding",
            table.error_at("waves", cause, format!("multiply each `steepness` by {:.2} or less", 0.99 / compression)),
        );
    }
}

/// A scene's bodies with no waves.
struct StillBodies<'a> {
    scene: &'a Scene,
    water: Moment,
}

impl<'a> StillBodies<'a> {
    /// It leaves out flows, which find their own place.
    fn of(scene: &'a Scene, waters: &Waters) -> Option<Self> {
        let calm = Sea::new(1, SeaState { wind: Wind::beaufort(0.0), ..Default::default() }).ok()?;
        let stilled = |body: &Body| Body { trochoids: Vec::new(), surf: Default::default(), ..body.clone() };
        let bodies =
            (0..=scene.inland.len()).map(|index| waters.body(index).filter(|it| !it.is_flow).map(stilled)).collect();
        Some(Self { scene, water: Arc::new(Waters::new(calm, scene.ground(), bodies, Vec::new())).at(0.0) })
    }

    /// The heights of the bottom and the surface of a body's water at a place.
    fn span(&self, body: usize, place: DVec2) -> Option<[f32; 2]> {
        let level = self.water.height_of(body, place)?;
        let depth = match body.checked_sub(1).map(|index| &*self.scene.inland[index].body) {
            Some(Inland::Lake { depth, .. }) => *depth,
            Some(Inland::River(course)) => course.greatest_depth().unwrap_or(1.0),
            Some(Inland::Flow(_)) | None => f32::INFINITY,
        };
        Some([level - depth, level])
    }

    fn check_overlaps(&self, tables: &[Table], findings: &mut Findings) {
        let mut bodies: Vec<(usize, &Body, Region)> = self.water.waters().bodies().collect();
        bodies.sort_by(|a, b| a.2.min.x.total_cmp(&b.2.min.x));
        for (place, &(first, body, region)) in bodies.iter().enumerate() {
            let beside = bodies[place + 1..].iter().take_while(|other| other.2.min.x <= region.max.x);
            for &(second, other, others) in beside.filter(|other| other.2.meets(region)) {
                let is_joined = body.hosts.contains(&Some(second)) || other.hosts.contains(&Some(first));
                let both = Region { min: region.min.max(others.min), max: region.max.min(others.max) };
                let is_shared = |&at: &DVec2| {
                    self.span(first, at).zip(self.span(second, at)).is_some_and(|(a, b)| a[0] < b[1] && b[0] < a[1])
                };
                if let Some(at) = grid(both).take_while(|_| !is_joined).find(is_shared) {
                    let line = tables[first.min(second)].error("", "").line.unwrap_or(1);
                    let cause = format!("this water overlaps that of line {line}, near ({:.0}, {:.0})", at.x, at.y);
                    let remedy = "move one, join their outlines, or give the upper a `depth` that ends above the lower";
                    findings.warn("overlap", tables[first.max(second)].error(cause, remedy));
                    // One warning for a body is enough. Many stacked bodies would give millions.
                    if first != Body::OCEAN {
                        break;
                    }
                }
            }
        }
    }

    fn check_edges(&self, tables: &[Table], findings: &mut Findings) {
        let inland = self.water.waters().bodies().filter(|(_, body, _)| !body.is_ocean && self.scene.terrain.is_some());
        for (index, _, region) in inland {
            let step = region.size() / f64::from(SAMPLES);
            let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
            let wet = grid(region).filter(|&at| self.span(index, at).is_some());
            let edge: Vec<(DVec2, f32)> =
                wet.flat_map(|at| ways.map(|way| self.drop_at_edge(index, at, at + way * step))).flatten().collect();
            let hanging = edge.iter().filter(|(_, drop)| *drop > DROP);
            let share = hanging.clone().count() as f32 / edge.len().max(1) as f32;
            if let Some((at, drop)) = hanging.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| share > HANGING_SHARE) {
                let (percent, DVec2 { x, y: z }) = (100.0 * share, at);
                let cause =
                    format!("{percent:.0}% of its edge hangs above the ground, by {drop:.1} m near ({x:.0}, {z:.0})");
                findings.warn("hanging", tables[index].error(cause, "lower it, or widen it until it meets its banks"));
            }
        }
    }

    /// Finds a body's edge between a wet place and a dry one, and how far the water there stands above its
    /// surroundings, m.
    fn drop_at_edge(&self, body: usize, mut wet: DVec2, mut dry: DVec2) -> Option<(DVec2, f32)> {
        let beyond = 0.1 * (dry - wet).normalize_or_zero();
        self.span(body, dry).is_none().then_some(())?;
        for _ in 0..8 {
            let middle = wet.midpoint(dry);
            *(if self.span(body, middle).is_some() { &mut wet } else { &mut dry }) = middle;
        }
        let ([_, level], dry) = (self.span(body, wet)?, dry + beyond);
        let ground = self.water.waters().ground().measured_height_at(dry)?;
        let is_walled = self.scene.objects.iter().any(|object| {
            let local =
                object.rotation.inverse() * (dry.extend(f64::from(level - DROP)).xzy() - object.position).as_vec3();
            local.abs().cmple(object.size.unwrap_or(Vec3::ONE) / 2.0 + DROP).all()
        });
        Some((dry, if is_walled { 0.0 } else { level - self.water.height(dry).unwrap_or(ground).max(ground) }))
    }
}

fn grid(region: Region) -> impl Iterator<Item = DVec2> {
    let cells = (0..SAMPLES * SAMPLES).map(|index| DVec2::new((index % SAMPLES).into(), (index / SAMPLES).into()));
    cells.map(move |cell| region.min + (cell + 0.5) / f64::from(SAMPLES) * region.size())
}
