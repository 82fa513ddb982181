// The mobile path's raindrop rings, worked out in each pixel. Each cell of two grids has one ring at a time.
// Every factor here was set by eye.

#import limpid::fields::rain::shared::RAIN_CYCLE
#import limpid::fields::rain::tile::RING_SECONDS
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}

// The side of a cell, m, and how many of them span the anchor's grid.
const CELL: f32 = 0.32;
const CELLS: u32 = 200u;
// The slope variance from a rain of one drop per square metre per second, and the most from any rain.
const VARIANCE_PER_DROP: f32 = 4e-6;
const MOST_VARIANCE: f32 = 0.015;
// The chance that a cell has a ring, in that same rain.
const CHANCE_PER_DROP: f32 = 0.03;

// The slope in `xy`, the variance that is drawn in `z`, and in `w` the variance within a pixel `size` metres wide.
fn raindrops_at(place: vec2f, size: f32) -> vec4f {
    let resolved = saturate(1.5 - size / 0.02);
    var slope = vec2(0.0);
    for (var grid = 0u; grid < 2u && resolved > 0.0; grid++) {
        let at = place / CELL + 0.5 * f32(grid);
        let cell = vec2u(floor(at) - f32(CELLS) * floor(at / f32(CELLS)));
        let name = (cell.y * CELLS + cell.x) * 2u + grid;
        let lives = frame.rain.seconds / RING_SECONDS + random(name).x;
        let chance = random(paired(name, u32(lives) % u32(RAIN_CYCLE / RING_SECONDS)));
        let offset = fract(at) - 0.35 - 0.3 * chance.xy;
        let age = fract(lives);
        let ahead = (length(offset) - 0.34 * age) / 0.05;
        let is_there = chance.z < CHANCE_PER_DROP * frame.rain.drop_rate;
        slope += f32(is_there) * (0.1 + 0.3 * chance.w) * (1.0 - age)
            * exp(-ahead * ahead) * sin(3.0 * ahead) * normalize(offset);
    }
    return vec4(slope * resolved, 1e-3 * resolved, min(VARIANCE_PER_DROP * frame.rain.drop_rate, MOST_VARIANCE));
}
