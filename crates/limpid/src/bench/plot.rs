//! Plots curves as SVG.

/// Colours that colour-blind readers can tell apart (Okabe and Ito 2008).
const COLORS: [&str; 3] = ["#0072b2", "#d55e00", "#009e73"];
/// The plot's corner and size, in pixels.
const LEFT: f64 = 56.0;
const TOP: f64 = 30.0;
const WIDTH: f64 = 820.0;
const HEIGHT: f64 = 170.0;

/// Named curves, from zero up, with their first values at the left and their last at the right.
pub(super) fn plot(unit: &str, across: &str, curves: &[(&str, &[f64])]) -> String {
    let highest = curves.iter().flat_map(|(_, values)| *values).copied().fold(1e-3, f64::max);
    // The axis's step is the smallest 1, 2 or 5 times a power of ten that needs at most five steps.
    let decade = 10_f64.powf((highest / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0, 10.0].map(|it| it * decade).into_iter().find(|it| 5.0 * it >= highest).unwrap_or(highest);
    let steps = (highest / step).ceil();
    let y_of = |value: f64| TOP + HEIGHT * (1.0 - value / (steps * step));

    let (right, bottom, count) = (LEFT + WIDTH, TOP + HEIGHT + 18.0, curves.first().map_or(0, |it| it.1.len()));
    let rules = (0..=steps as u32).map(|index| {
        let (y, label) = (y_of(step * f64::from(index)), (step * f64::from(index)) as f32);
        format!("<path d='M{LEFT} {y}H{right}' stroke='#dfe6ea'/><text x='48' y='{y}' dy='4' text-anchor='end'>{label}</text>")
    });
    let lines = curves.iter().zip(COLORS).zip(0..).map(|(((name, values), color), place)| {
        let x_of = |index: usize| LEFT + WIDTH * index as f64 / (count.max(2) - 1) as f64;
        let points = values.iter().enumerate().map(|(index, &value)| format!("{:.1},{:.1} ", x_of(index), y_of(value)));
        format!(
            "<polyline points='{}' fill='none' stroke='{color}' stroke-width='2'/>\
             <text x='{}' y='14' fill='{color}' font-weight='600'>{name}</text>",
            points.collect::<String>(),
            LEFT + 150.0 * f64::from(place),
        )
    });
    format!(
        "<svg viewBox='0 0 890 225' role='img'><text x='48' y='14' text-anchor='end'>{unit}</text>{}\
         <text x='{LEFT}' y='{bottom}'>{across} 1</text><text x='{right}' y='{bottom}' text-anchor='end'>{count}</text></svg>\n",
        rules.chain(lines).collect::<String>()
    )
}
