// The profile of waves in shallow water, and of their swash. The twin of `limpid_core`'s `query/breakers.rs`.
// That crate's `shared.rs` describes the constants.

#import limpid::maths::constants::{
    BREAKER_INDEX, BREAKER_LEAN, BREAKING_RANGE, BREAKING_SHARPNESS, BROAD_LUMP_BEND, BROAD_LUMP_WAVE, FINE_LUMP_BEND,
    FINE_LUMP_WAVE, HIGHEST_RUN_UP, LEAN_RANGE, LUMP_BENDS, LUMP_WEIGHTS, MOST_RELATIVE_HEIGHT, ROLLER_EDGE,
    ROLLER_LUMPS, ROLLER_PHASE, RUN_UP_GAIN, SHOALED_HEIGHT, SHOALED_SHARPNESS, STEEP_SHARPNESS, SWASH_DEPTH,
    SWASH_THICKNESS, SWASH_WEDGE,
}
#import limpid::maths::numbers::TAU

struct Breaker {
    // Above the still level, m.
    height: f32,
    // How hard it is breaking, from 0 to 1.
    breaking: f32,
    // The share of a period since its face went by.
    age: f32,
    // Half its height, m.
    amplitude: f32,
}

// How high a wave runs up the beach, m.
fn highest_swash(amplitude: f32) -> f32 {
    return HIGHEST_RUN_UP * (1.0 - exp(-RUN_UP_GAIN * amplitude));
}

// The share of a period since a wave's face went by. `from_face` is the phase from the face, as a unit complex number.
fn age_of(from_face: vec2f) -> f32 {
    return fract(-atan2(from_face.y, from_face.x) / TAU);
}

// The height of the swash's front above the still level, m. The power, set by eye, makes it rise faster than it drains.
// The floor keeps `pow` from taking the logarithm of zero.
fn front_of(age: f32, amplitude: f32) -> f32 {
    let climbed = pow(max(age, 1e-9), 0.75);
    return 4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude);
}

// Noise from −1 to 1, with features a metre or two wide.
fn lumps(place: vec2f) -> f32 {
    return LUMP_WEIGHTS.x * sin(dot(place, BROAD_LUMP_WAVE) + LUMP_BENDS.x * sin(dot(place, BROAD_LUMP_BEND)))
        + LUMP_WEIGHTS.y * sin(dot(place, FINE_LUMP_WAVE) + LUMP_BENDS.y * sin(dot(place, FINE_LUMP_BEND)));
}

// Shapes a linear wave into a breaker. `height` is complex, m: its angle is 0 on a crest and grows towards the shore.
// `excess` is the wave's height a little way offshore over what breaking has left of it. Detail finer than `blur`
// metres is left out, by fades that were set by eye.
fn breaker(height: vec2f, excess: f32, wavenumber: f32, depth: f32, place: vec2f, blur: f32) -> Breaker {
    // The floors prevent division by zero in calm water and at the waterline.
    let amplitude = max(length(height), 1e-9);
    let ratio = min(2.0 * amplitude / max(depth, 1e-4), MOST_RELATIVE_HEIGHT);
    let breaking = smoothstep(BREAKING_RANGE.x, BREAKING_RANGE.y, ratio * excess);
    // A smooth minimum of the amplitude and the most that the depth allows.
    let squared = ratio * ratio / (BREAKER_INDEX * BREAKER_INDEX);
    let held = 0.5 * ratio * max(depth, 0.0) / sqrt(sqrt(sqrt(1.0 + squared * squared * squared * squared)));
    let natural = max(
        max(min(0.5 * wavenumber * amplitude, STEEP_SHARPNESS), SHOALED_SHARPNESS * min(ratio / SHOALED_HEIGHT, 1.0)),
        BREAKING_SHARPNESS * breaking,
    );
    let sharpness = min(natural, saturate(1.0 - 1.2 * wavenumber * blur));
    let lean = BREAKER_LEAN * smoothstep(LEAN_RANGE.x, LEAN_RANGE.y, ratio * excess);

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let phase = select(vec2(1.0, 0.0), height / amplitude, amplitude > 1e-9);
    let from_face = phase * cos(lean) + vec2(phase.y, -phase.x) * sin(lean);
    let below = vec2(1.0, 0.0) - sharpness * from_face;
    let wave = (1.0 - sharpness * sharpness) * dot(phase, below) / dot(below, below);
    let roller = breaking * smoothstep(ROLLER_EDGE, 1.0, dot(from_face, vec2(cos(ROLLER_PHASE), sin(ROLLER_PHASE))))
        * saturate(2.0 - 2.0 * blur);

    var swash = 0.0;
    if depth < SWASH_DEPTH {
        let front = front_of(age_of(from_face), amplitude * excess);
        let layer = SWASH_THICKNESS * (1.0 - exp(-SWASH_WEDGE / SWASH_THICKNESS * max(front + min(depth, 0.0), 0.0)));
        swash = select(layer * (1.0 - smoothstep(0.0, SWASH_DEPTH, depth)), min(front, layer - depth), depth < 0.0);
    }
    var profile = wave;
    if roller > 0.0 {
        profile += ROLLER_LUMPS * roller * lumps(place);
    }
    let resolved = saturate((2.5 - blur * wavenumber) / 1.5);
    return Breaker(held * profile * resolved + swash, breaking, age_of(from_face), held);
}
