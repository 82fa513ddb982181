// The foam of the surf. It needs no memory: a wave's phase says how long ago its face went by.
// Every factor here was set by eye, and the main ones are named.

#import limpid::fields::surf::trains::{TrainSum, heading_of, speed_of}
#import limpid::maths::breakers::{Breaker, front_of, lumps}
#import limpid::maths::constants::{FLATTEST_SWASH, GRAVITY, SWASH_FLOW_DEPTH}
#import limpid::maths::numbers::TAU

struct WhiteWater {
    // Cover from 0 to 1: of the roller, which is the tumbling face of a broken wave, and of all foam together.
    roller: f32,
    foam: f32,
    // How far the water has been carried from rest, m.
    drag: vec2f,
}

// How long the blanket of foam behind a roller takes to open into lace, s, for a wave 1 m high.
const BLANKET_SECONDS: f32 = 2.2;
// The cover of that blanket when it is fresh.
const BLANKET_COVER: f32 = 0.75;
// The cover of the lace in the surf zone, just after a wave and just before the next.
const FRESH_LACE: f32 = 0.3;
const OLD_LACE: f32 = 0.08;
// The wave height over the depth at which that lace starts, and at which it is complete.
const LACE_HEIGHTS: vec2f = vec2(0.4, 1.0);
// The bed's slope at which waves start to dash into foam against it, and at which they do so fully.
const CLIFF_SLOPES: vec2f = vec2(0.12, 0.3);
// The swash's foam starts at this depth, m.
const SHORE_DEPTH: f32 = 0.35;
// The RMS wave height over the standard deviation of the surface: 2√2.
const HEIGHT_PER_DEVIATION: f32 = 2.83;

// How far the water at a place has been carried from rest, m. Its rate of change gives the velocity that queries do.
fn drag_of(trains: TrainSum, wave: Breaker, depth: f32, front: f32) -> vec2f {
    let orbit = wave.swept * GRAVITY / (speed_of(trains) * trains.angular_frequency);
    let stretched = saturate((SWASH_FLOW_DEPTH - depth) / (SWASH_FLOW_DEPTH + front));
    let swash = front * stretched / max(trains.bed_slope, FLATTEST_SWASH);
    return heading_of(trains) * (orbit * smoothstep(0.0, SWASH_FLOW_DEPTH, depth) + swash);
}

fn white_water(trains: TrainSum, wave: Breaker, depth: f32, depth_slope: vec2f, place: vec2f, blur: f32) -> WhiteWater {
    let period = TAU / trains.angular_frequency;
    let wavelength = TAU / trains.wavenumber;
    var front = 0.0;
    if depth < SWASH_FLOW_DEPTH {
        front = front_of(wave.age, length(trains.height) * trains.excess);
    }
    var drag = drag_of(trains, wave, depth, front);
    let rest = place - drag;
    // The foam varies at three scales: `patches` of about 40 m, `tongues` of 8 m and `fingers` of 1.5 m.
    let patches = vec2(lumps(0.045 * rest), lumps(0.037 * rest.yx + 5.0));
    drag += 2.5 * patches * saturate(20.0 * trains.excess * sqrt(trains.variance));
    // How much a typical wave breaks here. The floor prevents division by zero at the waterline.
    let typical = HEIGHT_PER_DEVIATION * sqrt(trains.variance) * trains.excess / max(depth, 0.01);
    let usual = smoothstep(LACE_HEIGHTS.x, LACE_HEIGHTS.y, typical);
    // The bed's slope. The floor keeps the swash's fringe from vanishing on a flat beach.
    let climb = max(length(depth_slope), 0.04);
    if wave.breaking < 0.15 && usual < 0.02 && climb < CLIFF_SLOPES.x && depth > SHORE_DEPTH {
        return WhiteWater(0.0, 0.0, drag);
    }
    let tongues = lumps(0.23 * rest + 2.0 * patches);
    let fingers = lumps(1.3 * rest.yx + 3.0 * tongues) * saturate(1.5 - 2.0 * blur);

    // The distance behind the steepest part of the face, m. Foam spills from the crest to the toe as breaking sets in.
    let behind = (wave.age - round(wave.age)) * wavelength;
    let toe = mix(-0.8 * wave.width, 1.1 * wave.width + wave.amplitude, wave.broken)
        + (0.15 + wave.amplitude) * (1.2 * tongues + 0.5 * fingers);
    let width = 0.1 + 0.5 * wave.amplitude + blur;
    let has_passed = smoothstep(-width, width, behind + toe);
    let strength = smoothstep(0.25, 0.8, wave.broken + 0.15 * tongues * saturate(4.0 * wave.broken));
    let roller = strength * has_passed * exp(
        -max(behind, 0.0) / ((1.0 + 5.0 * wave.amplitude) * (1.0 + 0.5 * tongues)),
    );

    let seconds = select(wave.age, max(wave.age - 1.0, 0.0), wave.age > 0.5) * period;
    let blanket = exp(
        -seconds / (BLANKET_SECONDS * (1.0 + 0.35 * tongues + 0.4 * patches.y) * sqrt(2.0 * wave.amplitude + 0.1)),
    );
    let trail = BLANKET_COVER * strength * has_passed * blanket * saturate(5.0 - 10.0 * wave.age * f32(wave.age < 0.5));
    // The lace that earlier waves have left thins until the next one comes.
    let lace = usual * usual * max(1.0 + 0.8 * patches.x + 0.5 * tongues, 0.0)
        * mix(mix(FRESH_LACE, OLD_LACE, sqrt(wave.age)), FRESH_LACE, has_passed * f32(wave.age > 0.5));
    // Rocks and cliffs are ringed with the foam of waves that dash against them.
    let dashed = smoothstep(CLIFF_SLOPES.x, CLIFF_SLOPES.y, climb) * exp(
        -max(depth, 0.0) / (min(climb, 0.5) * 14.0 * sqrt(trains.variance) + 1e-3),
    );
    let wash = dashed * (1.0 + 0.4 * tongues) * mix(0.7, 0.35, sqrt(wave.age * (1.0 - wave.age)) * 2.0)
        * smoothstep(0.02, 0.15, sqrt(trains.variance));
    var foam = 1.0 - (1.0 - roller) * (1.0 - trail) * (1.0 - lace) * (1.0 - wash);

    let ashore = 1.0 - smoothstep(-0.05, SHORE_DEPTH, depth);
    if ashore > 0.0 {
        // The swash's front is a line of bubbles, which burst as it drains.
        let fringe = exp(-max(front + depth, 0.0) / (climb * (0.35 + blur)));
        let fresh = 1.0 - smoothstep(0.15, 0.75, wave.age);
        let vigour = smoothstep(0.0, 0.06, sqrt(trains.variance) * trains.excess);
        foam = mix(foam, max(roller, vigour * (mix(0.1, 0.6, fresh * fresh) + fringe * mix(0.2, 0.6, fresh))), ashore);
    }
    return WhiteWater(max(roller, wash * wash), min(foam, 1.0), drag);
}
