// Reads the tiling patterns that `patterns.rs` makes.

@group(#{MATERIAL_BIND_GROUP}) @binding(101) var pattern_layers: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var pattern_sampler: sampler;

const MOTTLE: i32 = 0;
const PEBBLES: i32 = 1;
const FRACTURES: i32 = 2;
const RIPPLES: i32 = 3;

const DEVIATION = 1.0 / 6.0;
// Tuned by eye: filtering over this much of a pixel offsets the blur of blending two mips.
const SHARPNESS = 0.75;

// A place on a plane, and how it changes from one pixel to the next, m.
struct Footprint {
    at: vec2<f32>,
    per_column: vec2<f32>,
    per_row: vec2<f32>,
}

// Each has a mean of 0, and a standard deviation of 1 that fades to 0 as the pattern gets too small to see.
struct Pattern {
    height: f32,
    slope: vec2<f32>,
    tone: f32,
}

// A layer that repeats every `tile` metres, turned by `angle` radians so that its repeats line up with no other's.
fn pattern(layer: i32, footprint: Footprint, tile: f32, angle: f32) -> Pattern {
    let turn = mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle));
    let to_tile = turn * (1.0 / tile);
    let texel = textureSampleGrad(
        pattern_layers, pattern_sampler, to_tile * footprint.at, layer,
        SHARPNESS * (to_tile * footprint.per_column), SHARPNESS * (to_tile * footprint.per_row),
    );
    let value = (texel - 0.5) / DEVIATION;
    return Pattern(value.x, value.yz * turn, value.w);
}

// The same footprint, moved by `offset` metres. A smooth offset hides a pattern's repeats.
fn shifted(footprint: Footprint, offset: vec2<f32>) -> Footprint {
    return Footprint(footprint.at + offset, footprint.per_column, footprint.per_row);
}
