// Gathers what gusts, rain and wakes add to one pixel of the surface.
// Shading calls `stir`, and later code reads `stirring`.

#import limpid::fields::bodies::local_water::ruffling
#import limpid::fields::ripples::sampling::{Ripples, ripples_in}
#import limpid::surface::ruffling::{Ruffle, gusts_at, rain_at}
#import limpid::view::view::view

// The share of the wind's ripples that is smoothed away in the lane behind a hull. Set by eye.
const SLICK_CALMING: f32 = 0.55;

struct Stirring {
    ripples: Ripples,
    ruffle: Ruffle,
}

var<private> stirring: Stirring;

// `rest` is where the water at `point` rests, `sides` are the pixel's and `cell` is the mesh's, m.
// `wind` is from `wind_at`.
fn stir(point: vec3f, rest: vec2f, sides: mat2x2f, cell: f32, wind: vec2f) {
    let ripples = ripples_in(point.xz + view.eye.xz, sides, cell);
    let gusts = gusts_at(rest, sides);
    let rain = rain_at(point, rest, sides);
    stirring = Stirring(ripples, Ruffle(gusts.slope + rain.slope, gusts.variances + rain.variances));
    ruffling = vec2(sqrt(wind.x) * (1.0 - SLICK_CALMING * ripples.slick), wind.y);
}
