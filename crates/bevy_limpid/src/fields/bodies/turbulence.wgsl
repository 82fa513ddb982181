// The boils and ripples that running water makes with no wind. They only tilt the normals.
// Every factor here was set by eye.

#import limpid::fields::bodies::current::{copies_of, copy_of}
#import limpid::fields::bodies::local_water::local
#import limpid::gpu::frame::frame
#import limpid::maths::constants::FIRST_CARRIED_CASCADE
#import limpid::maths::numbers::{GOLDEN_TURN, TAU}
#import limpid::view::shared::ANCHOR_GRID

// Each wave's steepness, for each m/s of current up to the fastest that counts, and where foam covers all.
const STEEPNESS_PER_FLOW: f32 = 0.012;
const FASTEST_FLOW: f32 = 3.0;
const STEEPNESS_IN_FOAM: f32 = 0.07;
const WAVE_COUNT: i32 = 10;
// The longest wave's cycles across the anchor's grid, along x and z. Each wave is shorter than the last by this ratio.
const FIRST_CYCLES: vec2f = vec2(23.0, 9.0);
const WAVE_RATIO: f32 = 1.33;

struct Turbulence {
    slope: vec2f,
    // The slope's variance along any one direction: the part that is drawn, and the part within the pixel.
    variances: vec2f,
}

// `across` and `down` are the sides of the pixel, m.
fn turbulence_at(place: vec2f, across: vec2f, down: vec2f) -> Turbulence {
    let steepness = STEEPNESS_PER_FLOW * min(length(local.flow), FASTEST_FLOW) + STEEPNESS_IN_FOAM * local.foam;
    var turbulence: Turbulence;
    for (var index = 0u; index < copies_of(FIRST_CARRIED_CASCADE); index++) {
        let copy = copy_of(index, 2u);
        // Each wave bends the next, which hides how few they are.
        var bend = 2.4 * floor(frame.bodies.flow_cycles + 0.5 * f32(index)) + f32(index);
        var heading = FIRST_CYCLES;
        for (var i = 0; i < WAVE_COUNT; i++) {
            // A whole number of cycles fits the anchor's grid, so the pattern holds still when the anchor moves.
            let k = round(heading) * (TAU / ANCHOR_GRID);
            let radians = vec2(dot(k, across), dot(k, down));
            let resolved = exp(-0.25 * dot(radians, radians));
            let phase = dot(k, place - copy.shift) + bend + TAU * f32(1 + i / 3) * fract(frame.bodies.flow_cycles);
            turbulence.slope += sqrt(copy.share) * resolved * steepness * cos(phase) * normalize(k);
            let variance = 0.25 * copy.share * steepness * steepness;
            turbulence.variances += variance * vec2(resolved * resolved, 1.0 - resolved * resolved);
            bend += 1.3 * sin(phase);
            heading = WAVE_RATIO * GOLDEN_TURN * heading;
        }
    }
    return turbulence;
}
