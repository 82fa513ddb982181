// Rafts of duckweed that drift steadily, which give a player in a headset a stable reference. All is set by eye.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::WEATHER_PATTERNS
#import limpid::fields::waves::bindings::anisotropic
#import limpid::gpu::frame::frame
#import limpid::maths::footprint::Footprint
#import limpid::maths::random::{paired, random}
#import limpid::view::view::is_plain

// The rafts repeat over the first length, and each leaf lies in a square cell of the second, m.
const RAFT_TILE: f32 = 16.0;
const LEAF_CELL: f32 = 0.03125;
const LEAF_ALBEDO: vec3f = vec3(0.06, 0.11, 0.02);
// A raft thins out over this range of the pattern's values.
const RAFT_EDGE: f32 = 0.16;

// Lays the leaves over the `water`'s radiance. `white` is the radiance of a white surface there.
fn with_duckweed(water: vec3f, white: vec3f, pixel: Footprint) -> vec3f {
    if is_plain || frame.duckweed.cover == 0.0 {
        return water;
    }
    let place = pixel.centre + frame.duckweed.anchor;
    let sides = mat2x2(pixel.across, pixel.down) * (1.0 / RAFT_TILE);
    // The pattern's values are uniformly distributed, so a threshold sets the cover. Far away, only the mean is drawn.
    let rank = textureSampleGrad(patterns, anisotropic, place / RAFT_TILE, WEATHER_PATTERNS, sides[0], sides[1]).a;
    let density = mix(
        saturate((rank - 1.0 + frame.duckweed.cover) / RAFT_EDGE + 0.5),
        frame.duckweed.cover,
        saturate(pixel.long - 0.5),
    );
    let cell = vec2u(fract(place / RAFT_TILE) * (RAFT_TILE / LEAF_CELL));
    let chance = random(paired(cell.x, cell.y));
    let from_leaf = length(fract(place / LEAF_CELL) - 0.42 - 0.16 * chance.xy);
    let leaf = f32(chance.z < density) * saturate(
        0.5 + (0.34 + 0.3 * density * density - from_leaf) * LEAF_CELL / pixel.long,
    );
    let blurred = saturate(2.0 * pixel.long / LEAF_CELL - 0.6);
    let cover = mix(leaf, density * (0.4 + 0.5 * density), blurred);
    return mix(water, white * LEAF_ALBEDO * mix(0.7 + 0.6 * chance.w, 1.0, blurred), cover);
}
