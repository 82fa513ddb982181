//! What `limpid bench` prints.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::baseline::Change;
use super::cycles::Cycle;
use super::path::Curves;

pub(super) const MIB: f64 = (1 << 20) as f64;

/// Times are medians.
#[derive(Serialize)]
pub(super) struct Report {
    pub scene: String,
    pub tier: &'static str,
    pub adapter: String,
    pub width: u32,
    pub height: u32,
    pub frames: u32,
    /// GPU time of the whole frame.
    pub frame_ms: f64,
    /// GPU time of the same frame without the plugin.
    pub dry_frame_ms: f64,
    pub water_ms: f64,
    pub water_cpu_ms: f64,
    pub water_main_thread_ms: f64,
    /// The whole frame by the wall clock, with the CPU and GPU taking turns.
    pub wall_ms: f64,
    pub dry_wall_ms: f64,
    pub gpu_bytes: u64,
    pub draw_calls: u32,
    pub triangles: u32,
    pub passes: Vec<Pass>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Curves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_by_tier: Option<Vec<Memory>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<Vec<Cycle>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
}

#[derive(Serialize)]
pub(super) struct Memory {
    pub tier: &'static str,
    /// GPU memory, by its purpose.
    pub bytes: BTreeMap<&'static str, u64>,
}

#[derive(Serialize)]
pub(super) struct Pass {
    pub name: &'static str,
    /// Absent where the adapter cannot time single passes.
    pub gpu_ms: Option<f64>,
}

impl Report {
    pub fn heading(&self) -> String {
        let Self { adapter, tier, width, height, frames, .. } = self;
        format!("{adapter}, {tier} tier, {width}x{height}, medians of {frames} frames")
    }

    /// The water's cost by the wall clock, which takes in the CPU's work as well as the GPU's.
    pub fn water_wall_ms(&self) -> f64 {
        self.wall_ms - self.dry_wall_ms
    }

    pub fn totals(&self) -> [(&'static str, String); 9] {
        [
            ("Frame, GPU", format!("{:.3} ms", self.frame_ms)),
            ("Frame without water, GPU", format!("{:.3} ms", self.dry_frame_ms)),
            ("Water, GPU", format!("{:.3} ms", self.water_ms)),
            ("Water, CPU", format!("{:.3} ms", self.water_cpu_ms)),
            ("Water, main thread", format!("{:.3} ms", self.water_main_thread_ms)),
            ("Water, wall clock", format!("{:.3} ms", self.water_wall_ms())),
            ("Water, GPU memory", format!("{:.1} MiB", self.gpu_bytes as f64 / MIB)),
            ("Water, draw calls", self.draw_calls.to_string()),
            ("Water, triangles", self.triangles.to_string()),
        ]
    }

    /// What `--cycles` and `--baseline` add.
    pub fn write_cycles_and_changes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, Cycle { spawned, removed }) in (1..).zip(self.cycles.iter().flatten()) {
            let [with, without] = [spawned, removed].map(|it| it.bytes as f64 / MIB);
            let counts = format!("{} texture views, {} buffers", removed.texture_views, removed.buffers);
            writeln!(f, "Cycle {number:<6}{with:>9.1} MiB, and once removed {without:.1} MiB in {counts}")?;
        }
        for change in self.changes.iter().flatten() {
            let ([before, now, growth], verdict) =
                (change.columns(), if change.is_regression { "  regression" } else { "" });
            writeln!(f, "{:<16}{before:>12} to {now:<12}{growth:>6}{verdict}", change.name)?;
        }
        Ok(())
    }
}

impl Change {
    /// Before, now, and the growth.
    pub fn columns(&self) -> [String; 3] {
        let [before, now] = [self.before, self.now].map(|value| ((value * 1e3).round() / 1e3).to_string());
        [before, now, format!("{:+.0}%", 100.0 * (self.now - self.before) / self.before.abs().max(1e-9))]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        self.totals().iter().try_for_each(|(name, value)| writeln!(f, "{name:<28}{value:>14}"))?;
        for Pass { name, gpu_ms } in &self.passes {
            writeln!(f, "  {name:<26}{:>14}", gpu_ms.map_or("not timed".into(), |ms| format!("{ms:.3} ms")))?;
        }
        self.write_cycles_and_changes(f)
    }
}
