// Where things lie in the water texture. Its squares are measured in metres from the view's anchor.
//
// Layer 0 has, for the water that rests at each texel: its height, as a float; its displacement along x and z; its slope;
// and its displacement along y, with the depth of the still water. Layer 1 has its velocity along x and z; its velocity
// along y, with its foam; and the caustics of a finer square, at four paths. Each pair is two half floats.
// The last row of layer 0 is a header of floats.

#import limpid::effects::water_texture::shared::{LEVEL_COLUMNS, LEVEL_ROWS}

const LEVELS: u32 = LEVEL_COLUMNS * LEVEL_ROWS;
// The lengths of the sun's path through the water at which caustics are kept, m.
const CAUSTIC_PATHS: vec4f = vec4(1.0, 2.0, 4.0, 8.0);

// The header's texels.
// The eye in the game's world, and the game's units in a metre. That is zero where there is no water.
const HEADER_WORLD: u32 = 0u;
// The eye from the anchor, and its depth under the surface.
const HEADER_EYE: u32 = 1u;
// The middle of the squares, whether there are caustics, and whether the mobile path drew them.
const HEADER_SQUARES: u32 = 2u;
// The reference body's `Medium`, in three texels.
const HEADER_MEDIUM: u32 = 3u;
// The irradiance on level ground in the air.
const HEADER_DRY_LIGHT: u32 = 6u;
// All the irradiance just under the surface, and the mean cosine of its way down.
const HEADER_ENTERING: u32 = 7u;
// The sky's part of that, and the direction to the first sun under water.
const HEADER_SKYLIGHT: u32 = 8u;
const HEADER_SUN: u32 = 9u;

// Of one texel, m. `span` is the side of the first square.
fn cell_of_level(span: f32, texels: u32, level: u32) -> f32 {
    return span * exp2(f32(level)) / f32(texels);
}

// The place of a square's first texel. It snaps to its own texels, so that it holds still as the camera moves.
fn first_place(centre: vec2f, cell: f32, texels: u32) -> vec2f {
    return (round(centre / cell) - 0.5 * f32(texels)) * cell;
}
