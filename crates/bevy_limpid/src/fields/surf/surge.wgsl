// The surf's height, slope and foam at one point. While the sea changes there are two surfs, which add up by weight.

#import limpid::fields::surf::curl::{Curl, Face, STEEPEST_FACE, curl_of, face_behind, gathering, with_curl}
#import limpid::fields::surf::trains::{TrainSum, heading_of, incoming_of, speed_of, trains_at}
#import limpid::fields::surf::white_water::white_water
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker, highest_swash, slipping}
#import limpid::maths::constants::FELT_DEPTH_MARGIN
#import limpid::maths::numbers::TAU
#import limpid::view::view::view

// The greatest standard deviation of the surf's height, over the depth. Set by eye.
const MOST_DEVIATION: f32 = 0.2;
// Motion vectors extrapolate over at most this long, s, so that a jump in time does not give wild ones.
const LONGEST_FRAME: f32 = 0.1;

struct Surge {
    // See `TrainSum` in `trains.wgsl`.
    has_trains: vec3f,
    left: vec3f,
    // How much of it is left, once it has been scaled.
    share: f32,
    // Above the still level, m: now, and in the last frame.
    heights: vec2f,
    slope: vec2f,
    // The standard deviation of the height, m, and the covariance of the slope.
    deviation: f32,
    covariance: vec3f,
    // See `WhiteWater` in `white_water.wgsl`.
    roller: f32,
    foam: f32,
    drag: vec2f,
    // The velocity of its heaped foam, m/s, which is never backwards.
    onward: vec2f,
    face: Face,
    // How much light shines through a steep wave, from 0 to 1, and the thickness of the water that it crosses, m.
    sheer: f32,
    thickness: f32,
    curl: Curl,
    // See `gathering` in `curl.wgsl`.
    slide: vec2f,
    // The run-up of the present wave, and of a typical one, m.
    swash: vec2f,
    // The share of a period since the last wave's face went by, and that period, s.
    age: f32,
    period: f32,
}

fn scaled_surge(surge: Surge, share: f32) -> Surge {
    var scaled = surge;
    scaled.share *= share;
    scaled.heights *= share;
    scaled.slope *= share;
    scaled.deviation *= share;
    scaled.covariance *= share * share;
    scaled.roller *= share;
    scaled.foam *= share;
    scaled.drag *= share;
    scaled.swash *= share;
    scaled.sheer *= share;
    scaled.face.height *= share;
    scaled.curl = with_curl(Curl(), surge.curl, share);
    return scaled;
}

// A roller's lumps are too regular to shade in full, and most of all on a large one. Its froth does that. Set by eye.
fn shaded_height(wave: Breaker) -> f32 {
    return wave.height - wave.lumps * saturate(0.4 + 0.6 * wave.amplitude);
}

// The slope of a breaker along a unit vector, by a finite difference from its `height` here.
fn slope_along(
    axis: vec2f, trains: TrainSum, height: f32, depth: f32, depth_slope: vec2f, spot: vec2f, blur: f32,
) -> f32 {
    const STEP: f32 = 0.03;
    let step = STEP * axis;
    var moved = incoming_of(trains);
    moved.height += mat2x2(trains.along_x, trains.along_z) * step;
    let there = breaker(moved, depth + dot(depth_slope, step), spot + step, blur);
    return clamp((shaded_height(there) - height) / STEP, -STEEPEST_FACE, STEEPEST_FACE);
}

fn slope_of(trains: TrainSum, here: Breaker, depth: f32, depth_slope: vec2f, spot: vec2f, blur: f32) -> vec2f {
#ifdef MOBILE
    // One finite difference, along the direction of travel. Along the crest, linear theory is close enough.
    let growth = vec2(-trains.height.y, trains.height.x) * mat2x2(trains.along_x, trains.along_z);
    let axis = growth * inverseSqrt(dot(growth, growth) + 1e-20);
    let crest = vec2(-axis.y, axis.x);
    let linear = vec2(trains.along_x.x, trains.along_z.x) * here.amplitude / max(length(trains.height), 1e-9);
    return axis * slope_along(axis, trains, shaded_height(here), depth, depth_slope, spot, blur) + crest * dot(crest, linear);
#else
    return vec2(
        slope_along(vec2(1.0, 0.0), trains, shaded_height(here), depth, depth_slope, spot, blur),
        slope_along(vec2(0.0, 1.0), trains, shaded_height(here), depth, depth_slope, spot, blur),
    );
#endif
}

// Detail finer than `blur` metres is left out. Slopes and foam are worked out only if `is_whole`.
fn surge_at(place: vec2f, depth: f32, depth_slope: vec2f, blur: f32, is_whole: bool) -> Surge {
    var surge: Surge;
    surge.share = 1.0;
    let count = frame.surf.count;
    for (var i = 0u; i < count; i++) {
        let weight = frame.surf.surfs[i].weight;
        let trains = trains_at(i, place, depth);
        surge.has_trains += weight * trains.has_trains;
        surge.left += weight * trains.left;
        if trains.variance >= 1e-10 {
            let spot = place + frame.surf.grids[i].anchor;
            let here = breaker(incoming_of(trains), trains.depth, spot, blur);
            let deviation = min(sqrt(trains.variance), MOST_DEVIATION * max(depth, 0.0));
            var last = here.height;
#ifdef MOTION
            var earlier = incoming_of(trains);
            earlier.height -= trains.rate * clamp(view.frame_seconds, -LONGEST_FRAME, LONGEST_FRAME);
            last = breaker(earlier, trains.depth, spot, blur).height;
#endif
            surge.heights += weight * vec2(here.height, last);
            surge.deviation += weight * deviation;
            surge.swash += weight * vec2(
                highest_swash(length(trains.height) * trains.excess),
                highest_swash(sqrt(2.0 * trains.variance) * trains.excess),
            );
            surge.age += weight * here.age;
            surge.period += weight * TAU / trains.angular_frequency;
            surge.slide += weight * gathering(trains, here);
            var slope = vec2(0.0);
            if is_whole {
                let felt_slope = select(depth_slope, vec2(0.0), depth > FELT_DEPTH_MARGIN * max(trains.depth, 0.0));
                let white = white_water(trains, here, trains.depth, felt_slope, spot, blur);
                let steepness = deviation * trains.wave_vector;
                slope = slope_of(trains, here, trains.depth, felt_slope, spot, blur);
                surge.slope += weight * slope;
                surge.covariance += weight * steepness.xyx * steepness.xyy;
                surge.roller += weight * white.roller;
                surge.foam += weight * white.foam;
                surge.drag += weight * white.drag;
                surge.face = face_behind(trains, here, weight, surge.face);
                // It is thinnest at the crest.
                let drop = 0.5 - 0.5 * here.round.x;
                surge.sheer += weight * smoothstep(0.3, 0.9, here.lean) * (1.0 - here.broken) * saturate(1.0 - 1.25 * drop)
                    * saturate(abs(here.round.y) * 4.0 * here.amplitude / here.width);
                surge.thickness += weight * here.width * (0.3 + 2.5 * sqrt(max(drop, 0.0)) + 6.0 * drop * drop);
            }
            let curl = curl_of(trains, here, slope, spot);
            surge.curl = with_curl(surge.curl, curl, weight);
            let speed = speed_of(trains) - slipping(here, speed_of(trains)) * (1.0 - curl.share);
            surge.onward += weight * max(speed, 0.05) * heading_of(trains);
        }
    }
    return surge;
}
