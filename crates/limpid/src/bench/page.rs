//! The page of `limpid bench --report`.

use std::collections::BTreeSet;

use super::baseline::Change;
use super::cycles::{Cycle, Holdings};
use super::path::Curves;
use super::plot::plot;
use super::report::{MIB, Memory, Pass, Report};
use crate::html::{self, escaped};

pub(super) fn page(reports: &[Report]) -> String {
    let headed = |report: &Report| format!("<h1>{}</h1>\n{}", escaped(&report.scene), sections(report));
    match reports {
        [only] => html::page(&format!("The cost of water in {}", only.scene), &sections(only)),
        all => html::page("The cost of water", &all.iter().map(headed).collect::<String>()),
    }
}

fn sections(report: &Report) -> String {
    let rows = report.totals().map(|(name, value)| format!("<tr><td>{name}<td>{value}")).concat();
    let sections = [
        Some(format!("<p>{}</p>\n<h2>From the scene's camera</h2><table>{rows}</table>", escaped(&report.heading()))),
        report.changes.as_deref().map(changes),
        report.path.as_ref().map(path),
        Some(passes(&report.passes)),
        report.memory_by_tier.as_deref().map(heat_map),
        report.cycles.as_deref().map(cycles),
    ];
    sections.into_iter().flatten().collect()
}

fn changes(changes: &[Change]) -> String {
    let rows = changes.iter().map(|change| {
        let ([before, now, growth], class) = (change.columns(), if change.is_regression { "fault" } else { "" });
        format!("<tr class='{class}'><td>{}<td>{before}<td>{now}<td>{growth}", change.name)
    });
    format!("<h2>Against the baseline</h2><table><tr><th><th>Before<th>Now<th>{}</table>", rows.collect::<String>())
}

fn path(curves: &Curves) -> String {
    let water: Vec<f64> =
        curves.frame_ms.iter().zip(&curves.dry_frame_ms).map(|(wet, dry)| (wet - dry).max(0.0)).collect();
    let on_gpu =
        [("Water, GPU", &water[..]), ("Whole frame", &curves.frame_ms), ("With no water", &curves.dry_frame_ms)];
    format!(
        "<h2>Along a path</h2><p>The camera turns once round, as it climbs 20 m and comes down again.</p>{}{}{}",
        plot("ms", "Frame", &on_gpu),
        plot("ms", "Frame", &[("Water, CPU", &curves.water_cpu_ms)]),
        plot("", "Frame", &[("Water's draw calls", &curves.draw_calls)]),
    )
}

fn passes(passes: &[Pass]) -> String {
    let longest = passes.iter().filter_map(|pass| pass.gpu_ms).fold(1e-6, f64::max);
    let rows = passes.iter().map(|Pass { name, gpu_ms }| match gpu_ms {
        Some(ms) => format!(
            "<tr><td>{name}<td>{ms:.3} ms<td><div class='bar' style='width: {:.1}rem'></div>",
            24.0 * ms / longest
        ),
        None => format!("<tr><td>{name}<td>not timed<td>"),
    });
    format!("<h2>By pass</h2><table>{}</table>", rows.collect::<String>())
}

fn heat_map(tiers: &[Memory]) -> String {
    let all = || tiers.iter().flat_map(|tier| &tier.bytes).filter(|(_, bytes)| **bytes > 0);
    let largest = all().map(|(_, bytes)| *bytes).max().unwrap_or(1) as f64;
    let row = |name: &str, cell: &dyn Fn(&Memory) -> String| {
        format!("<tr><td>{name}{}", tiers.iter().map(cell).collect::<String>())
    };
    let rows = all().map(|(name, _)| *name).collect::<BTreeSet<&str>>().into_iter().map(|name| {
        row(name, &|tier| {
            let bytes = tier.bytes.get(name).copied().unwrap_or(0) as f64;
            format!("<td style='background: rgb(240 120 30 / {:.2})'>{:.1}", (bytes / largest).sqrt(), bytes / MIB)
        })
    });
    format!(
        "<h2>GPU memory, MiB</h2><table>{}{}{}</table>",
        row("", &|tier| format!("<th>{}", tier.tier)),
        rows.collect::<String>(),
        row("<b>All</b>", &|tier| format!("<th>{:.1}", tier.bytes.values().sum::<u64>() as f64 / MIB)),
    )
}

fn cycles(cycles: &[Cycle]) -> String {
    let both = |unit: &str, value: fn(Holdings) -> f64| {
        let (spawned, removed): (Vec<f64>, Vec<f64>) =
            cycles.iter().map(|it| (value(it.spawned), value(it.removed))).unzip();
        plot(unit, "Cycle", &[("Spawned", &spawned), ("Removed", &removed)])
    };
    format!(
        "<h2>Spawning and removing</h2><p>What the whole app holds, with the water and a second camera and without: \
         its memory, and the number of its texture views, buffers and bind groups.</p>{}{}",
        both("MiB", |it| it.bytes as f64 / MIB),
        both("", |it| (it.texture_views + it.buffers + it.bind_groups) as f64),
    )
}
