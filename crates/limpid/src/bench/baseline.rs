//! Compares a run with an earlier one.

use std::path::Path;

use limpid_core::{InputError, keys};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::report::Report;
use crate::render::Size;

/// A change in time of less than this, ms, is noise.
const LEAST_MS: f64 = 0.05;

/// The fields of `limpid bench --json` that are compared.
#[derive(Deserialize)]
pub(super) struct Baseline {
    adapter: String,
    width: u32,
    height: u32,
    /// Older files have neither `scene` nor `tier`.
    scene: Option<String>,
    tier: Option<String>,
    water_ms: f64,
    water_cpu_ms: f64,
    gpu_bytes: f64,
    draw_calls: f64,
}

#[derive(Serialize)]
pub(super) struct Change {
    pub name: &'static str,
    pub before: f64,
    pub now: f64,
    pub is_regression: bool,
}

impl Baseline {
    /// Reads the file's only run, or the run of `scene` if it has several. It refuses a run of another size or tier.
    pub fn read(path: &Path, scene: &str, size: Size, tier: &str) -> Result<Self, InputError> {
        let foreign = |error: serde_json::Error| {
            InputError::new(path, format!("is not an earlier run: {error}"), "save one with `limpid bench --json`")
        };
        let text = keys::read_text(path)?;
        let run = match serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(foreign)? {
            Value::Array(runs) => runs.into_iter().find(|run| run["scene"] == scene).ok_or_else(|| {
                InputError::new(path, format!("has no run of {scene}"), "leave that scene out, or save a new baseline")
            })?,
            only => only,
        };
        let baseline: Self = serde_json::from_value(run).map_err(foreign)?;
        let (width, height, its_tier) =
            (baseline.width, baseline.height, baseline.tier.as_deref().unwrap_or("desktop"));
        if (width, height, its_tier) != (size.width(), size.height(), tier) {
            let remedy = format!("give `--size {width}x{height} --tier {its_tier}`, or save a new baseline");
            return Err(InputError::new(path, "was measured at another size or tier", remedy));
        }
        Ok(baseline)
    }

    /// `tolerance` is the share by which a figure may grow.
    pub fn compare(&self, report: &Report, tolerance: f64) -> Vec<Change> {
        let scene = self.scene.as_ref().unwrap_or(&report.scene);
        if (scene, &self.adapter) != (&report.scene, &report.adapter) {
            eprintln!("warning: the baseline is of {scene} on {}", self.adapter);
        }
        let figures = [
            ("water_ms", self.water_ms, report.water_ms, LEAST_MS),
            ("water_cpu_ms", self.water_cpu_ms, report.water_cpu_ms, LEAST_MS),
            ("gpu_bytes", self.gpu_bytes, report.gpu_bytes as f64, 0.0),
            ("draw_calls", self.draw_calls, report.draw_calls.into(), 0.0),
        ];
        let change = |(name, before, now, least): (&'static str, f64, f64, f64)| Change {
            name,
            before,
            now,
            is_regression: now - before > (tolerance * before).max(least),
        };
        figures.map(change).into()
    }
}
