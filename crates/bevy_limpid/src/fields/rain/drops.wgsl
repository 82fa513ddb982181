// The rings of raindrops, worked out in the pixel: one at a time in each cell of two grids. Tuned by eye.

#import limpid::fields::rain::shared::RAIN_CYCLE
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}

// Metres. It divides the anchor's grid.
const CELL: f32 = 0.32;
const RING_SECONDS: f32 = 0.7;
// The slope variance that one drop on each square metre in a second keeps up.
const VARIANCE_PER_DROP: f32 = 4e-6;

// The slope, and its variance: what is drawn, and what lies within a pixel that is `size` metres wide.
fn raindrops_at(place: vec2f, size: f32) -> vec4f {
    let resolved = saturate(1.5 - size / 0.02);
    var slope = vec2(0.0);
    for (var grid = 0u; grid < 2u && resolved > 0.0; grid++) {
        let at = place / CELL + 0.5 * f32(grid);
        let cell = vec2u(floor(at) - 200.0 * floor(at / 200.0));
        let name = (cell.y * 200u + cell.x) * 2u + grid;
        let lives = frame.rain.seconds / RING_SECONDS + random(name).x;
        let chance = random(paired(name, u32(lives) % u32(RAIN_CYCLE / RING_SECONDS)));
        let offset = fract(at) - 0.35 - 0.3 * chance.xy;
        let age = fract(lives);
        let ahead = (length(offset) - 0.34 * age) / 0.05;
        let is_there = chance.z < 0.03 * frame.rain.drop_rate;
        slope += f32(is_there) * (0.1 + 0.3 * chance.w) * (1.0 - age) * exp(-ahead * ahead) * sin(3.0 * ahead) * normalize(offset);
    }
    return vec4(slope * resolved, 1e-3 * resolved, min(VARIANCE_PER_DROP * frame.rain.drop_rate, 0.015));
}
