// The buffers of the ripples' simulation, and how to index them. `catch_up.rs` fills the ticks and the pushes.

#import limpid::fields::ripples::shared::{Push, RIPPLE_CELLS, Tick}
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::{LIST, SCRATCH, SOURCE}

// Each level has this many planes of cells.
const PLANE_COUNT: u32 = 3u;
// The waves as a complex height, m, whose real part is the surface; and the foam.
const WAVES: u32 = 0u;
// The FFT's intermediate results.
const HALFWAY: u32 = 1u;
// The current, m/s; the depth, m; and the foam at the end of the step under way.
const MEDIUM: u32 = 2u;

@group(1) @binding(SOURCE) var<uniform> tick: Tick;
@group(1) @binding(SCRATCH) var<storage, read_write> planes: array<vec4f>;
@group(1) @binding(LIST) var<storage> pushes: array<Push>;

fn index_of(level: u32, plane: u32, texel: vec2u) -> u32 {
    let row = (PLANE_COUNT * level + plane) * RIPPLE_CELLS + texel.y % RIPPLE_CELLS;
    return row * RIPPLE_CELLS + texel.x % RIPPLE_CELLS;
}

// A level wraps round in its texels. These convert a texel to its cell, counted from the level's corner, and back.
fn cell_of(level: u32, texel: vec2u) -> vec2u {
    return (texel - frame.ripples.levels[level].first_texel) % RIPPLE_CELLS;
}

fn texel_of(level: u32, cell: vec2u) -> vec2u {
    return cell + frame.ripples.levels[level].first_texel;
}
