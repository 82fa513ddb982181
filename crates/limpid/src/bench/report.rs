//! What `limpid bench` prints.

use std::fmt;

use serde::Serialize;

/// Times are medians.
#[derive(Serialize)]
pub(super) struct Report {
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
    /// The whole frame by the wall clock, with the CPU and GPU taking turns.
    pub wall_ms: f64,
    pub dry_wall_ms: f64,
    pub gpu_bytes: u64,
    pub draw_calls: u32,
    pub triangles: u32,
    pub passes: Vec<Pass>,
}

#[derive(Serialize)]
pub(super) struct Pass {
    pub name: &'static str,
    /// Absent where the adapter cannot time single passes.
    pub gpu_ms: Option<f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {}x{}, medians of {} frames\n", self.adapter, self.width, self.height, self.frames)?;
        let mut row = |name: &str, value: fmt::Arguments| writeln!(f, "{name:<28}{value}");
        row("Frame, GPU", format_args!("{:>10.3} ms", self.frame_ms))?;
        row("Frame without water, GPU", format_args!("{:>10.3} ms", self.dry_frame_ms))?;
        row("Water, GPU", format_args!("{:>10.3} ms", self.water_ms))?;
        for Pass { name, gpu_ms } in &self.passes {
            match gpu_ms {
                Some(ms) => row(&format!("  {name}"), format_args!("{ms:>10.3} ms"))?,
                None => row(&format!("  {name}"), format_args!("{:>10}", "not timed"))?,
            }
        }
        row("Water, CPU", format_args!("{:>10.3} ms", self.water_cpu_ms))?;
        row("Water, GPU memory", format_args!("{:>10.1} MiB", self.gpu_bytes as f64 / f64::from(1 << 20)))?;
        row("Water, draw calls", format_args!("{:>10}", self.draw_calls))?;
        row("Water, triangles", format_args!("{:>10}", self.triangles))
    }
}
