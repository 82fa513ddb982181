// Stylised foam: flat patches with crisp edges. The factors that have no control are set by eye.

#import limpid::fields::bodies::current::{copies_of, copy_of}
#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::shared::Style
#import limpid::maths::constants::CASCADE_COUNT
#import limpid::maths::numbers::{TAU, on_circle}
#import limpid::maths::random::{paired, random}
#import limpid::shading::stylized::maps::map_at
#import limpid::view::view::view

// The foam's cells repeat over this many metres, which divides the anchor's grid.
const CELLS_TILE: f32 = 6.4;
// Noise varies the amount of foam by this share, in blobs of this size, m.
const RAGGEDNESS: f32 = 0.45;
const RAGGED_SIZE: f32 = 1.3;

// Simplex noise (Perlin 2001), from about −1 to 1.
fn simplex(at: vec2f) -> f32 {
    const SKEW: f32 = 0.3660254;
    const UNSKEW: f32 = 0.2113249;
    let cell = floor(at + (at.x + at.y) * SKEW);
    let within = at - cell + (cell.x + cell.y) * UNSKEW;
    var sum = 0.0;
    for (var i = 0; i < 3; i++) {
        let step = select(vec2(0.5 * f32(i)), select(vec2(0.0, 1.0), vec2(1.0, 0.0), within.x > within.y), i == 1);
        let offset = within - step + (step.x + step.y) * UNSKEW;
        let corner = bitcast<vec2u>(vec2i(cell + step));
        let nearness = max(0.5 - dot(offset, offset), 0.0);
        sum += pow(nearness, 4.0) * dot(offset, on_circle(random(paired(corner.x, corner.y)).x));
    }
    return 99.0 * sum;
}

// The share of a pixel where `value` is positive, if it changes by `change` across the pixel.
fn crisp(value: f32, change: f32) -> f32 {
    return saturate(0.5 + value / max(change, 1e-4));
}

// Bands that travel to the shore. The depth, m, changes by `depth_change` across a pixel that is `size` metres wide.
fn shore_bands(style: Style, place: vec2f, depth: f32, depth_change: f32, size: f32) -> f32 {
    let range = max(style.foam_range, 1e-5);
    let out = depth / range;
    if out >= 1.0 {
        return 0.0;
    }
    let blob = max(style.foam_noise_size, 1e-3);
    let noise = simplex((place + view.anchor) / blob) * saturate(1.5 - 2.0 * size / blob);
    let bands = style.foam_frequency / TAU;
    let from_middle = 2.0 * abs(fract(bands * out + style.foam_cycle + 0.15 * style.foam_dissolve * noise) - 0.5);
    let width = style.foam_width * (1.0 - out * out) - style.foam_dissolve * (0.5 + 0.5 * noise) * (0.25 + out);
    let change = 2.0 * bands * depth_change / range + style.foam_dissolve * size / blob;
    // Bands finer than a pixel are drawn as their mean.
    return mix(
        crisp(width - from_middle, change) * saturate(width / max(change, 1e-4)),
        saturate(width),
        saturate(change - 0.5),
    );
}

// Whitecaps, surf and wakes: as the `amount` rises from 0 to 1, the walls of cells thicken until they close.
fn cells_of_foam(style: Style, place: vec2f, sides: mat2x2f, amount: f32) -> f32 {
    if amount < 0.05 {
        return 0.0;
    }
    var wall = 0.0;
    for (var turn = 0u; turn < copies_of(CASCADE_COUNT - 1u); turn++) {
        let copy = copy_of(turn, copies_of(CASCADE_COUNT - 1u));
        wall += copy.share * map_at(
            style.layer, place - copy.shift - local.surge.drag, sides, 1.0 / CELLS_TILE, vec2(0.0),
        ).w;
    }
    let size = sqrt(length(sides[0]) * length(sides[1]));
    let ragged = amount * (1.0 + RAGGEDNESS * simplex((place + view.anchor) / RAGGED_SIZE) * saturate(1.5 - size));
    return crisp(1.3 * ragged - 0.22 - wall, 2.0 * size) * saturate(20.0 * amount - 1.0);
}
