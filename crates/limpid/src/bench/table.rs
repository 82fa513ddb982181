//! What `limpid bench` prints for several scenes.

use std::fmt;

use super::report::{MIB, Report};

/// Each column's heading, its decimals and its figure.
const COLUMNS: [(&str, usize, fn(&Report) -> f64); 7] = [
    ("GPU", 2, |report| report.water_ms),
    ("CPU", 2, |report| report.water_cpu_ms),
    ("Main thread", 2, |report| report.water_main_thread_ms),
    ("Wall clock", 2, Report::water_wall_ms),
    ("Dry frame", 2, |report| report.dry_frame_ms),
    ("MiB", 1, |report| report.gpu_bytes as f64 / MIB),
    ("Draw calls", 0, |report| report.draw_calls.into()),
];

/// A row for each scene. All were measured on one adapter, at one size.
pub(super) struct Table<'a>(pub &'a [Report]);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Report { adapter, width, height, frames, .. }) = self.0.first() else { return Ok(()) };
        writeln!(f, "{adapter}, {width}x{height}, medians of {frames} frames")?;
        writeln!(f, "The cost of the water, with times in ms. The dry frame is the GPU's time without it.\n")?;

        let name_width = self.0.iter().map(|report| report.scene.chars().count()).fold("Scene".len(), usize::max);
        write!(f, "{:<name_width$}  {:<7}", "Scene", "Tier")?;
        COLUMNS.iter().try_for_each(|(heading, ..)| write!(f, "{heading:>13}"))?;
        for report in self.0 {
            write!(f, "\n{:<name_width$}  {:<7}", report.scene, report.tier)?;
            COLUMNS.iter().try_for_each(|&(_, decimals, figure)| write!(f, "{:>13.decimals$}", figure(report)))?;
        }
        writeln!(f)?;

        for report in self.0.iter().filter(|report| report.cycles.is_some() || report.changes.is_some()) {
            writeln!(f, "\n{}", report.scene)?;
            report.write_cycles_and_changes(f)?;
        }
        Ok(())
    }
}
