// What the surf makes of the water at one point. While the sea changes there are two surfs, which add up by weight.

#import limpid::fields::surf::trains::{TrainSum, trains_at}
#import limpid::fields::surf::white_water::white_water
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker, highest_swash}
#import limpid::maths::numbers::TAU
#import limpid::view::view::view

struct Surge {
    // See `Swell` in `trains.wgsl`.
    has_trains: vec3f,
    left: vec3f,
    // Above the still level, m: now, and in the last frame.
    heights: vec2f,
    slope: vec2f,
    // Of the height, m, and the covariance of the slope.
    deviation: f32,
    covariance: vec3f,
    // See `WhiteWater`.
    roller: f32,
    foam: f32,
    drag: vec2f,
    // How high the swash is running now, and how high it runs as a rule, m; and the share of its period that has gone.
    swash: vec2f,
    age: f32,
    period: f32,
}

fn scaled_surge(surge: Surge, share: f32) -> Surge {
    var scaled = surge;
    scaled.heights *= share;
    scaled.slope *= share;
    scaled.deviation *= share;
    scaled.covariance *= share * share;
    scaled.roller *= share;
    scaled.foam *= share;
    scaled.drag *= share;
    scaled.swash *= share;
    return scaled;
}

// The slope of a breaker along a unit vector, from its `height` here and a little way on.
fn slope_along(axis: vec2f, swell: TrainSum, height: f32, depth: f32, depth_slope: vec2f, spot: vec2f, blur: f32) -> f32 {
    const STEP: f32 = 0.03;
    let step = STEP * axis;
    let moved = swell.height + mat2x2(swell.along_x, swell.along_z) * step;
    let there = breaker(moved, swell.excess, swell.wavenumber, depth + dot(depth_slope, step), spot + step, blur);
    return clamp((there.height - height) / STEP, -2.0, 2.0);
}

fn slope_of(swell: TrainSum, here: Breaker, depth: f32, depth_slope: vec2f, spot: vec2f, blur: f32) -> vec2f {
#ifdef MOBILE
    // A wave steepens the way that its phase grows. Along its crest, linear theory will do.
    let growth = vec2(-swell.height.y, swell.height.x) * mat2x2(swell.along_x, swell.along_z);
    let axis = growth * inverseSqrt(dot(growth, growth) + 1e-20);
    let crest = vec2(-axis.y, axis.x);
    let linear = vec2(swell.along_x.x, swell.along_z.x) * here.amplitude / max(length(swell.height), 1e-9);
    return axis * slope_along(axis, swell, here.height, depth, depth_slope, spot, blur) + crest * dot(crest, linear);
#else
    return vec2(
        slope_along(vec2(1.0, 0.0), swell, here.height, depth, depth_slope, spot, blur),
        slope_along(vec2(0.0, 1.0), swell, here.height, depth, depth_slope, spot, blur),
    );
#endif
}

// Detail finer than `blur` metres is left out. Unless it `is_whole`, only heights are worked out.
fn surge_at(place: vec2f, depth: f32, depth_slope: vec2f, blur: f32, is_whole: bool) -> Surge {
    var surge: Surge;
    let count = frame.surf.count;
    for (var i = 0u; i < count; i++) {
        let weight = frame.surf.surfs[i].weight;
        let swell = trains_at(i, place, depth);
        surge.has_trains += weight * swell.has_trains;
        surge.left += weight * swell.left;
        if swell.variance >= 1e-10 {
            let spot = place + frame.surf.surfs[i].grid.anchor;
            let here = breaker(swell.height, swell.excess, swell.wavenumber, depth, spot, blur);
            let deviation = min(sqrt(swell.variance), 0.2 * max(depth, 0.0));
            var last = here.height;
    #ifdef MOTION
            last = breaker(
                swell.height - swell.rate * clamp(view.frame_seconds, -0.1, 0.1), swell.excess, swell.wavenumber, depth, spot, blur,
            ).height;
    #endif
            surge.heights += weight * vec2(here.height, last);
            surge.deviation += weight * deviation;
            surge.swash += weight * vec2(
                highest_swash(length(swell.height) * swell.excess),
                highest_swash(sqrt(2.0 * swell.variance) * swell.excess),
            );
            surge.age += weight * here.age;
            surge.period += weight * TAU / swell.angular_frequency;
            if is_whole {
                let white = white_water(swell, here, depth, depth_slope, spot, blur);
                let steepness = deviation * swell.wave_vector;
                surge.slope += weight * slope_of(swell, here, depth, depth_slope, spot, blur);
                surge.covariance += weight * steepness.xyx * steepness.xyy;
                surge.roller += weight * white.roller;
                surge.foam += weight * white.foam;
                surge.drag += weight * white.drag;
            }
        }
    }
    return surge;
}
