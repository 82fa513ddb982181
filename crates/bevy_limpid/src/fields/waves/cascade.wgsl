// Where and how to read a cascade. The twin of `limpid_core`'s `waves/cascade.rs` and `query/grid.rs`.

#import limpid::fields::waves::shared::{Cascade, Warp}
#import limpid::maths::constants::CASCADE_SIZE

// An offset in metres, in the axes and units of a cascade's tile.
fn to_tiles(cascade: Cascade, offset: vec2f) -> vec2f {
    return vec2(dot(cascade.axis, offset), cascade.axis.x * offset.y - cascade.axis.y * offset.x);
}

// The slow shear that hides the tile's repeats, in tiles: a sum of three smoothed triangle waves.
fn warp_shift(warp: Warp, phases: vec3f) -> vec2f {
    let triangle = abs(fract(phases) * 2.0 - 1.0);
    let wave = triangle * triangle * (6.0 - 4.0 * triangle) - 1.0;
    return vec2(dot(warp.shift_u, wave), dot(warp.shift_v, wave));
}

// The texture coordinate of the water that rests at `rest`, m from the anchor.
fn cascade_uv(cascade: Cascade, warp: Warp, rest: vec2f) -> vec2f {
    let tile = to_tiles(cascade, rest);
    let phases = cascade.warp_phases + warp.cycles_u * tile.x + warp.cycles_v * tile.y;
    return cascade.anchor + 0.5 / f32(CASCADE_SIZE) + tile + cascade.warp * warp_shift(warp, phases);
}
