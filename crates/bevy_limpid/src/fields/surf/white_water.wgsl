// The foam of the surf. It needs no memory: a wave's phase says how long ago its face went by. All is tuned by eye.

#import limpid::fields::surf::trains::TrainSum
#import limpid::maths::breakers::{Breaker, front_of, lumps}
#import limpid::maths::numbers::TAU

struct WhiteWater {
    // From 0 to 1: the tumbling face of a broken wave, and all the foam, that included.
    roller: f32,
    foam: f32,
    // How far the water has been carried from rest, m.
    drag: vec2f,
}

// Seconds, for a wave 1 m high: how long the sheet behind a roller takes to open into lace.
const SHEET_SECONDS: f32 = 1.5;

fn white_water(swell: TrainSum, wave: Breaker, depth: f32, depth_slope: vec2f, place: vec2f, blur: f32) -> WhiteWater {
    let period = TAU / swell.angular_frequency;
    let wavelength = TAU / swell.wavenumber;
    // Three sizes of unevenness: about 40 m, 8 m and 1.5 m.
    let patches = vec2(lumps(0.045 * place), lumps(0.037 * place.yx + 5.0));
    // Linear theory's excursion, which has no bound as the depth goes.
    let excursion = -swell.height.y / max(swell.wavenumber * depth, 0.45);
    var drag = swell.wave_vector / swell.wavenumber * excursion + 2.5 * patches * saturate(20.0 * swell.excess * sqrt(swell.variance));
    // How much waves break here as a rule, and how steep the bed is.
    let usual = smoothstep(0.3, 0.9, 2.83 * sqrt(swell.variance) * swell.excess / max(depth, 0.01));
    let climb = max(length(depth_slope), 0.04);
    if wave.breaking < 0.15 && usual < 0.02 && climb < 0.12 && depth > 0.35 {
        return WhiteWater(0.0, 0.0, drag);
    }
    let tongues = lumps(0.23 * place + 2.0 * patches);
    let fingers = lumps(1.3 * place.yx + 3.0 * tongues) * saturate(1.5 - 2.0 * blur);

    // Metres behind the steepest of the face. Foam starts at the crest, and spills down to the toe as breaking sets in.
    let behind = (wave.age - round(wave.age)) * wavelength;
    let toe = wavelength * mix(-0.03, 0.035, wave.breaking) + (0.15 + wave.amplitude) * (1.2 * tongues + 0.5 * fingers);
    let width = 0.1 + 0.5 * wave.amplitude + blur;
    let has_passed = smoothstep(-width, width, behind + toe);
    let strength = smoothstep(0.25, 0.8, wave.breaking + 0.15 * tongues * saturate(4.0 * wave.breaking));
    let roller = strength * has_passed * exp(
        -max(behind, 0.0) / ((1.0 + 5.0 * wave.amplitude) * (1.0 + 0.5 * tongues)),
    );

    let seconds = select(wave.age, max(wave.age - 1.0, 0.0), wave.age > 0.5) * period;
    let sheet = exp(
        -seconds / (SHEET_SECONDS * (1.0 + 0.35 * tongues + 0.4 * patches.y) * sqrt(2.0 * wave.amplitude + 0.1)),
    );
    let trail = 0.75 * strength * has_passed * sheet * saturate(5.0 - 10.0 * wave.age * f32(wave.age < 0.5));
    // What earlier waves have left, which thins until the next one comes.
    let lace = usual * usual * (1.0 + 0.6 * patches.x + 0.3 * tongues)
        * mix(mix(0.3, 0.08, sqrt(wave.age)), 0.3, has_passed * f32(wave.age > 0.5));
    // Rocks and cliffs are ringed with what the waves have dashed against them.
    let dashed = smoothstep(0.12, 0.3, climb) * exp(
        -max(depth, 0.0) / (min(climb, 0.5) * 14.0 * sqrt(swell.variance) + 1e-3),
    );
    let wash = dashed * (1.0 + 0.4 * tongues) * mix(0.7, 0.35, sqrt(wave.age * (1.0 - wave.age)) * 2.0)
        * smoothstep(0.02, 0.15, sqrt(swell.variance));
    var foam = 1.0 - (1.0 - roller) * (1.0 - trail) * (1.0 - lace) * (1.0 - wash);

    let ashore = 1.0 - smoothstep(-0.05, 0.35, depth);
    if ashore > 0.0 {
        let front = front_of(wave.age, length(swell.height) * swell.excess);
        // The swash's front is a line of bubbles, which burst as it drains.
        let fringe = exp(-max(front + depth, 0.0) / (climb * (0.35 + blur)));
        let fresh = 1.0 - smoothstep(0.15, 0.75, wave.age);
        let vigour = smoothstep(0.0, 0.06, sqrt(swell.variance) * swell.excess);
        foam = mix(foam, max(roller, vigour * (mix(0.1, 0.6, fresh * fresh) + fringe * mix(0.2, 0.6, fresh))), ashore);
        drag += swell.wave_vector / swell.wavenumber * front * 1.2 * ashore;
    }
    return WhiteWater(roller, min(foam, 1.0), drag);
}
