//! The measurements, and the ratios between systems that do the same work.

use std::fmt::Write;

use serde::Serialize;

use crate::name_of;
use crate::system::System::{self, *};

/// Each of Limpid's systems, what it is set against, and the systems of which that is the cheapest.
///
/// A planar mirror draws the scene again, so it is compared only with another.
const MATCHES: [(System, &str, &[System]); 3] = [
    (LimpidDesktop, "aqua-fft-cubemap", &[AquaFftCubemap]),
    (LimpidDesktopPlanar, "aqua-fft-planar", &[AquaFftPlanar]),
    (LimpidMobile, "the cheapest peer", &[AquaFftCubemap, AquaGerstner, BevyWater]),
];

/// One system in one scene. Times are medians.
#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    pub system: String,
    pub water_ms: f64,
    pub frame_ms: f64,
    pub dry_frame_ms: f64,
    /// The water's cost by the wall clock, which takes in the CPU and any GPU work outside the render graph.
    pub water_wall_ms: f64,
    pub adapter: String,
    pub width: u32,
    pub height: u32,
    pub msaa: bool,
    pub picture: String,
}

/// Every row, and then each ratio whose systems were all measured.
pub fn table(rows: &[Row]) -> String {
    let Some(Row { adapter, width, height, msaa, .. }) = rows.first() else { return String::new() };
    let samples = if *msaa { "4x MSAA" } else { "no MSAA" };
    let mut text = format!("{adapter}, {width}x{height}, {samples}, medians\n\n{:<13}{:<23}", "scene", "system");
    _ = writeln!(text, "{:>10}{:>15}{:>10}{:>14}", "water_ms", "water_wall_ms", "frame_ms", "dry_frame_ms");
    for Row { scene, system, water_ms, water_wall_ms, frame_ms, dry_frame_ms, .. } in rows {
        _ = writeln!(
            text,
            "{scene:<13}{system:<23}{water_ms:>10.2}{water_wall_ms:>15.2}{frame_ms:>10.2}{dry_frame_ms:>14.2}"
        );
    }

    let ratios: String = rows.chunk_by(|a, b| a.scene == b.scene).flat_map(ratios).collect();
    if !ratios.is_empty() {
        _ = write!(text, "\n{:<13}{:<44}{:>6}{:>12}\n{ratios}", "scene", "ratio", "GPU", "wall clock");
    }
    text
}

/// The lines of ratios among one scene's rows.
fn ratios(rows: &[Row]) -> impl Iterator<Item = String> {
    let row_of = move |system: &System| rows.iter().find(|row| row.system == name_of(system));
    MATCHES.iter().filter_map(move |(own, against, peers)| {
        let (own, peers) = (row_of(own)?, peers.iter().map(row_of).collect::<Option<Vec<&Row>>>()?);
        let ratio = |cost: fn(&Row) -> f64| cost(own) / peers.iter().copied().map(cost).fold(f64::INFINITY, f64::min);
        let (gpu, wall) = (ratio(|row| row.water_ms), ratio(|row| row.water_wall_ms));
        Some(format!("{:<13}{:<44}{gpu:>6.2}{wall:>12.2}\n", own.scene, format!("{} over {against}", own.system)))
    })
}
