// The profile of waves in shallow water, and of their swash. The twin of `limpid_core`'s `query/breakers.rs`.
// That crate's `shared.rs` describes the constants.

#import limpid::maths::constants::{
    BREAKER_INDEX, BREAKER_LEAN, BREAKING_RANGE, BREAKING_SHARPNESS, BROAD_LUMP_BEND, BROAD_LUMP_WAVE, FINE_LUMP_BEND,
    FINE_LUMP_WAVE, GRAVITY, HIGHEST_RUN_UP, LANDING_PROGRESS, LEAN_RANGE, LUMP_BENDS, LUMP_WEIGHTS,
    MOST_RELATIVE_HEIGHT, PLUNGE_GROWTH, PLUNGE_ONSET, PLUNGE_SLOPES, PLUNGING_FACE, PLUNGING_INDEX,
    PLUNGING_SIMILARITY, ROLLER_EDGES, ROLLER_FACE, ROLLER_LUMPS, RUN_UP_GAIN, SHOALED_HEIGHT, SHOALED_SHARPNESS,
    SINKING_PROGRESS, SLOWEST_TROUGH, STEEP_SHARPNESS, SURGING_SIMILARITY, SWASH_DEPTH, SWASH_THICKNESS, SWASH_WEDGE,
}
#import limpid::maths::numbers::TAU

// The trains at a point, summed.
struct IncomingWave {
    // Complex height, m. Its angle is 0 on a crest and grows towards the shore.
    height: vec2f,
    // Its height a little way offshore over what breaking has left of it.
    excess: f32,
    wavenumber: f32,
    // The bed's rise over run, as breaking feels it.
    slope: f32,
}

struct Breaker {
    // Above the still level, m.
    height: f32,
    // The part of that which is the roller's lumps.
    lumps: f32,
    // From 0 to 1: how far it is past the height at which it breaks, and how far it has turned white. A plunging wave
    // does so only once its lip has landed.
    breaking: f32,
    broken: f32,
    // How much of the water is the roller, which travels with the wave.
    roller: f32,
    // How far it is the kind that plunges, and the progress of that: 0 as the lip forms, and 1 as it lands.
    plunging: f32,
    progress: f32,
    // The share of a period since its face went by.
    age: f32,
    // Half its height, m.
    amplitude: f32,
    // Its profile is a circle, and this is the place on it: (1, 0) on the crest, and (0, 1) halfway down the face.
    round: vec2f,
    // The lean of its crest, rad, and the half width of the steepest part of its face, m.
    lean: f32,
    width: f32,
    // The integral of its height over phase, m. The water's travel to and fro is in proportion to it.
    swept: f32,
}

fn times(a: vec2f, b: vec2f) -> vec2f {
    return a * b.x + vec2(-a.y, a.x) * b.y;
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

// The speed at which the surface's water falls behind a wave that travels at `speed`, m/s. The roller keeps up.
fn slipping(wave: Breaker, speed: f32) -> f32 {
    return speed / (1.0 + max(GRAVITY * wave.height / (speed * speed), SLOWEST_TROUGH)) * (1.0 - wave.roller);
}

// How far a wave is the kind that plunges, and the progress of that plunge. `unbroken` is the height over the depth
// that it would have if it did not break.
fn plunge(incoming: IncomingWave, unbroken: f32, depth: f32) -> vec2f {
    // In shallow water, the wavelength in deep water is 2π / k²h.
    let similarity = incoming.slope * sqrt(TAU / unbroken) / max(incoming.wavenumber * depth, 1e-4);
    return vec2(
        smoothstep(PLUNGING_SIMILARITY.x, PLUNGING_SIMILARITY.y, similarity)
            * (1.0 - smoothstep(SURGING_SIMILARITY.x, SURGING_SIMILARITY.y, similarity)),
        (1.0 - PLUNGE_ONSET / unbroken) / (PLUNGE_GROWTH * clamp(incoming.slope, PLUNGE_SLOPES.x, PLUNGE_SLOPES.y)),
    );
}

// Shapes a linear wave into a breaker. A plunging one gets its face here, and its lip in `lip.wgsl`. Detail finer than
// `blur` metres is left out, by fades that were set by eye.
fn breaker(incoming: IncomingWave, depth: f32, place: vec2f, blur: f32) -> Breaker {
    var wave: Breaker;
    // The floors prevent division by zero in calm water and at the waterline.
    let amplitude = max(length(incoming.height), 1e-9);
    let ratio = min(2.0 * amplitude / max(depth, 1e-4), MOST_RELATIVE_HEIGHT);
    let unbroken = max(ratio * incoming.excess, 1e-6);
    let plunged = plunge(incoming, unbroken, depth);
    wave.plunging = plunged.x;
    wave.progress = plunged.y;
    wave.breaking = smoothstep(BREAKING_RANGE.x, BREAKING_RANGE.y, unbroken);
    wave.broken = mix(wave.breaking, smoothstep(LANDING_PROGRESS.x, LANDING_PROGRESS.y, wave.progress), wave.plunging);
    let rearing = wave.plunging * smoothstep(BREAKING_RANGE.x, PLUNGE_ONSET, unbroken)
        * (1.0 - smoothstep(SINKING_PROGRESS.x, SINKING_PROGRESS.y, wave.progress));

    // A smooth minimum of the amplitude and the most that the depth allows.
    let reared = mix(ratio, unbroken, rearing);
    let share = reared / mix(BREAKER_INDEX, PLUNGING_INDEX, rearing);
    let fourth = share * share * share * share;
    wave.amplitude = 0.5 * reared * max(depth, 0.0) / sqrt(sqrt(sqrt(1.0 + fourth * fourth)));
    let widths = vec2(ROLLER_FACE, PLUNGING_FACE) * incoming.wavenumber * wave.amplitude;
    let sharpnesses = max((1.0 - widths) / (1.0 + widths), vec2(0.0));
    let spilling = max(
        max(
            min(0.5 * incoming.wavenumber * amplitude, STEEP_SHARPNESS),
            SHOALED_SHARPNESS * min(ratio / SHOALED_HEIGHT, 1.0),
        ),
        min(BREAKING_SHARPNESS, sharpnesses.x) * wave.breaking,
    );
    let sharpness = min(mix(spilling, sharpnesses.y, rearing), saturate(1.0 - 1.2 * incoming.wavenumber * blur));
    wave.width = 2.0 * (1.0 - sharpness) / ((1.0 + sharpness) * max(incoming.wavenumber, 1e-6));
    wave.lean = BREAKER_LEAN * smoothstep(LEAN_RANGE.x, LEAN_RANGE.y, unbroken);

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let lean = vec2(cos(wave.lean), sin(wave.lean));
    let phase = select(vec2(1.0, 0.0), incoming.height / amplitude, amplitude > 1e-9);
    let from_face = times(phase, vec2(lean.x, -lean.y));
    let below = vec2(1.0 - sharpness * from_face.x, sharpness * from_face.y);
    let round = times(from_face - vec2(sharpness, 0.0), below) / dot(below, below);
    wave.round = times(round, lean);
    wave.age = age_of(from_face);
    wave.roller = wave.broken * smoothstep(ROLLER_EDGES.x, ROLLER_EDGES.y, round.x);
    let logarithm = vec2(0.5 * log(dot(below, below)), -atan(below.y / below.x));
    wave.swept = wave.amplitude * select(
        -phase.y, (1.0 - sharpness * sharpness) / sharpness * times(logarithm, lean).y, sharpness > 0.01,
    );

    if wave.roller > 0.0 {
        wave.lumps = wave.amplitude * ROLLER_LUMPS * wave.roller * saturate(2.0 - 2.0 * blur) * lumps(place);
    }
    wave.height = wave.lumps
        + wave.amplitude * (sharpness * lean.x + wave.round.x) * saturate((2.5 - blur * incoming.wavenumber) / 1.5);
    if depth < SWASH_DEPTH {
        let front = front_of(wave.age, amplitude * incoming.excess);
        let layer = SWASH_THICKNESS * (1.0 - exp(-SWASH_WEDGE / SWASH_THICKNESS * max(front + min(depth, 0.0), 0.0)));
        wave.height += select(layer * (1.0 - smoothstep(0.0, SWASH_DEPTH, depth)), min(front, layer - depth), depth < 0.0);
    }
    return wave;
}
