// The shape of waves in shallow water, and of their swash. The twin of `limpid_core`'s `query/breakers.rs`.

#import limpid::maths::numbers::TAU

// No wave is higher than this share of the depth, which leaves room for the chop that rides on it.
const HIGHEST: f32 = 0.68;
// The swash's sheet thickens by this much for each metre that its front has climbed past a place, up to a limit, m.
const WEDGE: f32 = 0.35;
const THICKEST_SHEET: f32 = 0.14;
// The sheet merges with the sea by this depth, m.
const SWASH_DEPTH: f32 = 0.4;

struct Breaker {
    // Above the still level, m.
    height: f32,
    // From 0 to 1: how hard it is breaking, and the share of a period since its face went by.
    breaking: f32,
    age: f32,
    // Half its height, m.
    amplitude: f32,
}

// How high a wave runs up, m. The gain gives about the mean run-up of Stockdon et al. 2006.
fn highest_swash(amplitude: f32) -> f32 {
    return 3.0 * (1.0 - exp(-0.8 * amplitude));
}

// The share of a period since a wave's face went by, from the phase as a point of the unit circle.
fn age_of(from_face: vec2f) -> f32 {
    return fract(-atan2(from_face.y, from_face.x) / TAU);
}

// How far above the still level the swash's front is, m.
fn front_of(age: f32, amplitude: f32) -> f32 {
    let climbed = pow(max(age, 1e-9), 0.75);
    return 4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude);
}

// From −1 to 1, over a metre or two.
fn lumps(place: vec2f) -> f32 {
    return 0.55 * sin(dot(place, vec2(1.3, 2.1)) + 1.7 * sin(dot(place, vec2(0.9, -0.7))))
        + 0.45 * sin(dot(place, vec2(-3.9, 2.6)) + 1.9 * sin(dot(place, vec2(0.6, 1.5))));
}

// `height` is complex, m: its angle is 0 on a crest and grows towards the shore. `excess` is how far the waves are
// overdue to break. Detail finer than `blur` metres is left out.
fn breaker(height: vec2f, excess: f32, wavenumber: f32, depth: f32, place: vec2f, blur: f32) -> Breaker {
    let amplitude = max(length(height), 1e-9);
    let ratio = min(2.0 * amplitude / max(depth, 1e-4), 50.0);
    let breaking = smoothstep(0.48, 0.68, ratio * excess);
    let squared = ratio * ratio / (HIGHEST * HIGHEST);
    let held = 0.5 * ratio * max(depth, 0.0) / sqrt(sqrt(sqrt(1.0 + squared * squared * squared * squared)));
    let natural = max(max(min(0.5 * wavenumber * amplitude, 0.3), 0.62 * min(ratio / 0.7, 1.0)), 0.86 * breaking);
    let sharpness = min(natural, saturate(1.0 - 1.2 * wavenumber * blur));
    let lean = 1.15 * smoothstep(0.25, 0.8, ratio * excess);

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let phase = select(vec2(1.0, 0.0), height / amplitude, amplitude > 1e-9);
    let from_face = phase * cos(lean) + vec2(phase.y, -phase.x) * sin(lean);
    let below = vec2(1.0, 0.0) - sharpness * from_face;
    let wave = (1.0 - sharpness * sharpness) * dot(phase, below) / dot(below, below);
    let roller = breaking * smoothstep(0.6, 1.0, dot(from_face, vec2(cos(-0.25), sin(-0.25))))
        * saturate(2.0 - 2.0 * blur);

    var swash = 0.0;
    if depth < SWASH_DEPTH {
        let front = front_of(age_of(from_face), amplitude * excess);
        let sheet = THICKEST_SHEET * (1.0 - exp(-WEDGE / THICKEST_SHEET * max(front + min(depth, 0.0), 0.0)));
        swash = select(sheet * (1.0 - smoothstep(0.0, SWASH_DEPTH, depth)), min(front, sheet - depth), depth < 0.0);
    }
    var shape = wave;
    if roller > 0.0 {
        shape += 0.22 * roller * lumps(place);
    }
    return Breaker(held * shape * saturate((2.5 - blur * wavenumber) / 1.5) + swash, breaking, age_of(from_face), held);
}
