// Reads the tile grids of the water maps. The twin of `limpid_core`'s `query/corners.rs`.

#import limpid::fields::water_maps::bindings::{map_words, word_at}
#import limpid::fields::water_maps::shared::GridPlace
#import limpid::maths::constants::TILE_START_BITS

// The four nodes round a place, once it is clamped to the grid: north-west, north-east, south-west and south-east.
struct Corners {
    // Whether their tile is stored.
    is_kept: bool,
    // The word at which each starts.
    nodes: vec4u,
    // Their bilinear weights.
    weights: vec4f,
    // The place within its cell, from 0 to 1.
    within: vec2f,
    // The side of that cell, m.
    cell: f32,
    // How far the place lies outside the grid, m.
    beyond: vec2f,
}

// `offset` is from the anchor, in the grid's own axes.
fn corners_in(grid: GridPlace, offset: vec2f, words_per_node: u32) -> Corners {
    let unbounded = (grid.anchor + offset) / grid.cell;
    let at = clamp(unbounded, vec2(0.0), vec2f(grid.cells));
    let corner = min(vec2u(at), grid.cells - 1u);
    let tile = corner >> vec2(grid.tile_shift);
    let entry = word_at(grid.start + tile.y * (((grid.cells.x - 1u) >> grid.tile_shift) + 1u) + tile.x);
    let doublings = entry >> TILE_START_BITS;
    let side = ((1u << grid.tile_shift) >> doublings) + 1u;
    let node = (corner - (tile << vec2(grid.tile_shift))) >> vec2(doublings);
    let coarseness = f32(1u << doublings);
    let within = (at - vec2f(corner >> vec2(doublings)) * coarseness) / coarseness;
    let nodes = node.y * side + node.x + vec4(0u, 1u, side, side + 1u);
    return Corners(
        entry > 0u && grid.start > 0u,
        grid.start + (entry & ((1u << TILE_START_BITS) - 1u)) + nodes * words_per_node,
        vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy,
        within,
        grid.cell * coarseness,
        (unbounded - at) * grid.cell,
    );
}

// Four words of each corner, starting `skipped` fours of words into its node. Vector i has word i of the four corners.
fn words_in(corners: Corners, skipped: u32) -> array<vec4u, 4> {
    let at = corners.nodes / 4u + skipped;
    let a = map_words(at.x);
    let b = map_words(at.y);
    let c = map_words(at.z);
    let d = map_words(at.w);
    return array(
        vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y), vec4(a.z, b.z, c.z, d.z), vec4(a.w, b.w, c.w, d.w),
    );
}

// One word of each corner, `skipped` words into its node.
fn word_in(corners: Corners, skipped: u32) -> vec4u {
    let at = corners.nodes + skipped;
    return vec4(word_at(at.x), word_at(at.y), word_at(at.z), word_at(at.w));
}

// Unpacks two half floats from each corner's word. Each corner is a column.
fn pairs_in(words: vec4u) -> mat4x2f {
    return mat4x2(
        unpack2x16float(words.x), unpack2x16float(words.y), unpack2x16float(words.z), unpack2x16float(words.w),
    );
}

// The gradient of the bilinear interpolation of four corners' values, per metre along x and z.
fn slope_in(corners: Corners, values: vec4f) -> vec2f {
    return (values.yz - values.x + (values.x - values.y - values.z + values.w) * corners.within.yx) / corners.cell;
}
