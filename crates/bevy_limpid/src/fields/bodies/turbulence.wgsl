// The boils and ripples that running water makes with no wind. They tilt only the normals. All is tuned by eye.

#import limpid::fields::bodies::current::{FIRST_CARRIED, copies_of, copy_of}
#import limpid::fields::bodies::local_water::local
#import limpid::gpu::frame::frame
#import limpid::maths::numbers::{GOLDEN_TURN, TAU}
#import limpid::view::shared::ANCHOR_GRID

struct Turbulence {
    slope: vec2f,
    // Of the slope along any one direction: what is drawn, and what lies within the pixel.
    variances: vec2f,
}

// `across` and `down` are the sides of the pixel, m.
fn turbulence_at(place: vec2f, across: vec2f, down: vec2f) -> Turbulence {
    let steepness = 0.012 * min(length(local.flow), 3.0) + 0.07 * local.foam;
    var turbulence: Turbulence;
    for (var index = 0u; index < copies_of(FIRST_CARRIED); index++) {
        let copy = copy_of(index, 2u);
        // Each wave bends the next, which hides how few they are.
        var bend = 2.4 * floor(frame.bodies.flow_cycles + 0.5 * f32(index)) + f32(index);
        var heading = vec2(23.0, 9.0);
        for (var i = 0; i < 10; i++) {
            // Whole cycles in the anchor's 64 m grid.
            let k = round(heading) * (TAU / ANCHOR_GRID);
            let radians = vec2(dot(k, across), dot(k, down));
            let resolved = exp(-0.25 * dot(radians, radians));
            let phase = dot(k, place - copy.shift) + bend + TAU * f32(1 + i / 3) * fract(frame.bodies.flow_cycles);
            turbulence.slope += sqrt(copy.share) * resolved * steepness * cos(phase) * normalize(k);
            let variance = 0.25 * copy.share * steepness * steepness;
            turbulence.variances += variance * vec2(resolved * resolved, 1.0 - resolved * resolved);
            bend += 1.3 * sin(phase);
            heading = 1.33 * GOLDEN_TURN * heading;
        }
    }
    return turbulence;
}
