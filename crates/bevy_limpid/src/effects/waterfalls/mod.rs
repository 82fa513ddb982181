//! Waterfalls: their sheets, and the spray and bubbles that they make. None of it keeps any state.

mod shared;

use bevy::math::DVec3;
use bevy::prelude::*;
use limpid_core::{Jet, Waterfall};

use self::shared::{JETS, MOBILE_JETS, SHEET_LAYERS, SHEET_QUADS};
use crate::WaterStats;
use crate::fields::bodies::BodyTable;
use crate::fields::bodies::shared::WATER;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Draw, Drawing, Gpu, Pass, Rows, ShareExt};
use crate::shading::sky::shared::{REFLECTED_SKY, SKY};
use crate::surface::samples::shared::MASK;
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, Step, ViewContext, Viewpoint, WaterView};
use crate::world::Side;

pub(crate) const SHEETS: Step =
    Step::draw("limpid_waterfalls", &[&SHEET_PASS], draw_sheets).with_state::<JetRows>().with_plugin(plugin);

/// Their spray, with so many sprites for each jet. It must come after [`SHEETS`].
pub(crate) const fn spray<const SPRITES: u32>() -> Step {
    Step::draw("limpid_waterfall_spray", &[&SPRAY_PASS], draw_spray::<SPRITES>)
}

const SHEET_PASS: Pass = Pass::draw(
    "effects/waterfalls/sheet",
    "fragment",
    &[WATER, REFLECTED_SKY, &[JETS, PATTERNS, MASK]],
    Drawing::SPRITES,
)
.with_lights();
const SPRAY_PASS: Pass =
    Pass::draw("effects/waterfalls/spray", "fragment", &[WATER, &[SKY, JETS, PATTERNS, MASK]], Drawing::SPRITES)
        .with_lights();

/// A span of a sheet is at least this many pixels wide, and a waterfall this many high.
const LEAST_PIXELS: [f64; 2] = [5.0, 1.0];
/// The most jets of one waterfall, and of a view on the desktop path.
const MOST_JETS: [usize; 2] = [64, 1024];

#[derive(Component, Default)]
struct JetRows(Rows);

fn plugin(app: &mut App) {
    app.share(&shared::SHARED).prepare_water(Prepare::Effects, prepare);
}

fn prepare(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&WaterView, &BodyTable, &mut JetRows)>,
    gpu: Gpu,
    stats: Res<WaterStats>,
) {
    for (view, table, mut rows) in &mut views {
        let (eye, viewpoint) = (view.camera.pose.eye, &view.camera.viewpoint);
        let shown = water.waters().bodies().filter(|&(index, ..)| view.shows(index, &water));
        let falls = shown.flat_map(|(index, body, _)| body.waterfalls().map(move |fall| (index, fall)));
        let seen = falls.filter_map(|(index, fall)| {
            let body = table.find(index).filter(|(batch, _)| *batch == 0).map_or(0, |(_, row)| row as u32);
            rows_of(&fall, body, eye, viewpoint)
        });
        let mut seen: Vec<(f64, Vec<shared::Jet>)> = seen.collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (most, mut count) = (if view.variant.has_compute { MOST_JETS[1] } else { MOBILE_JETS }, 0);
        let fitting = seen.iter().take_while(|(_, jets)| {
            count += jets.len();
            count <= most
        });
        let fitting = fitting.count();
        if fitting < seen.len() {
            info_once!("This tier draws {most} strips of waterfall in a view. The farthest are left out");
        }
        let mut jets: Vec<shared::Jet> = seen.into_iter().take(fitting).rev().flat_map(|(_, jets)| jets).collect();
        let count = jets.len() as u32;
        jets.iter_mut().for_each(|jet| jet.count = count);
        if count > 0 || rows.0.count > 0 {
            rows.0.send(&jets, view.variant.has_compute, &gpu);
        }
        stats.add_memory("tables", rows.0.bytes());
    }
}

/// A waterfall's distance, m, and as many of its jets as can be told apart. `None` if it is out of sight.
fn rows_of(fall: &Waterfall, body: u32, eye: DVec3, view: &Viewpoint) -> Option<(f64, Vec<shared::Jet>)> {
    let (first, last) = (fall.jets.first()?, fall.jets.last()?);
    // The sphere holds its mist and its reflection too.
    let (middle, drop) = (fall.landing() - eye, f64::from(first.drop.max(last.drop)));
    let radius = 0.5 * first.lip.distance(last.lip) + 1.2 * drop + 4.0;
    let pixel = view.pixel * if view.is_orthographic { 1.0 } else { (middle.length() - radius).max(1.0) };
    let is_inside = |plane: &bevy::math::DVec4| plane.dot(middle.extend(1.0)) + radius * plane.xyz().length() >= 0.0;
    if drop < LEAST_PIXELS[1] * pixel || !view.planes().iter().all(is_inside) {
        return None;
    }
    let gaps = fall.jets.windows(2).map(|pair| pair[0].lip.distance(pair[1].lip) as f32);
    let along: Vec<f32> =
        std::iter::once(0.0).chain(gaps).scan(0.0, |sum, gap| Some(*sum + gap).inspect(|it| *sum = *it)).collect();
    let (spans, length) = (fall.jets.len() - 1, along[along.len() - 1]);
    let stride = ((LEAST_PIXELS[0] * pixel * spans as f64 / f64::from(length)) as usize)
        .min(spans / 2)
        .max(spans.div_ceil(MOST_JETS[0]));
    let stride = stride.next_power_of_two();
    let row = |index: usize| {
        let Jet { lip, velocity, thickness, discharge, drop, run, .. } = fall.jets[index];
        shared::Jet {
            lip: (lip - eye).as_vec3(),
            along: along[index],
            velocity,
            seconds: fall.jets[index].seconds(),
            drop,
            thickness,
            discharge,
            run,
            inside: along[index].min(length - along[index]),
            span: along[(index + stride).min(spans)] - along[index],
            body,
            seed: index as u32,
            count: 0,
        }
    };
    Some((middle.length(), (0..spans).step_by(stride).chain([spans]).map(row).collect()))
}

/// How many jets the view has. It compiles `pass` while there are any in the world.
fn jet_count(view: &ViewContext, pass: &'static Pass) -> Option<u32> {
    let is_running = |body: &limpid_core::Body| body.is_flow || body.waterfalls().next().is_some();
    if view.water.waters().bodies().any(|(_, body, _)| is_running(body)) {
        view.prewarm(pass);
    }
    Some(view.get::<JetRows>()?.0.count as u32).filter(|count| *count > 0)
}

fn draw_sheets<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let jets = jet_count(view, &SHEET_PASS).filter(|_| view.side() != Side::Water)?;
    view.triangles(&SHEET_PASS, jets * SHEET_LAYERS * 2 * SHEET_QUADS)
}

fn draw_spray<'a, const SPRITES: u32>(view: &'a ViewContext) -> Option<Draw<'a>> {
    view.quality().spray.then(|| view.triangles(&SPRAY_PASS, jet_count(view, &SPRAY_PASS)? * SPRITES))?
}
