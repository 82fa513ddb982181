// What the surf makes of the water at one point. While the sea changes there are two surfs, which add up by weight.

#import limpid::frame::bindings::shore
#import limpid::surf::breakers::{breaker, highest_swash}
#import limpid::surf::trains::swell_at
#import limpid::surf::white_water::white_water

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

// Detail finer than `blur` metres is left out. Unless it `is_whole`, only heights are worked out.
fn surge_at(place: vec2f, depth: f32, depth_slope: vec2f, blur: f32, is_whole: bool) -> Surge {
    var surge: Surge;
    for (var i = 0u; i < shore.surf_count; i++) {
        let weight = shore.surfs[i].weight;
        let swell = swell_at(i, place, depth);
        surge.has_trains += weight * swell.has_trains;
        surge.left += weight * swell.left;
        if swell.variance < 1e-10 {
            continue;
        }
        let spot = place + shore.surfs[i].sheet.anchor;
        let here = breaker(swell.height, swell.excess, swell.wavenumber, depth, spot, blur);
        let deviation = min(sqrt(swell.variance), 0.2 * max(depth, 0.0));
        var last = here.height;
#ifdef MOTION
        last = breaker(
            swell.height - swell.rate * shore.frame_seconds, swell.excess, swell.wavenumber, depth, spot, blur,
        ).height;
#endif
        surge.heights += weight * vec2(here.height, last);
        surge.deviation += weight * deviation;
        surge.swash += weight * vec2(
            highest_swash(length(swell.height) * swell.excess),
            highest_swash(sqrt(2.0 * swell.variance) * swell.excess),
        );
        surge.age += weight * here.age;
        surge.period += weight * 6.283185 / swell.angular_frequency;
        if is_whole {
            let step = 0.03;
            let east = breaker(
                swell.height + swell.along_x * step,
                swell.excess,
                swell.wavenumber,
                depth + depth_slope.x * step,
                spot + vec2(step, 0.0),
                blur,
            );
            let south = breaker(
                swell.height + swell.along_z * step,
                swell.excess,
                swell.wavenumber,
                depth + depth_slope.y * step,
                spot + vec2(0.0, step),
                blur,
            );
            let white = white_water(swell, here, depth, depth_slope, spot, blur);
            let steepness = deviation * swell.wave_vector;
            surge.slope += weight * clamp(
                (vec2(east.height, south.height) - here.height) / step, vec2(-2.0), vec2(2.0),
            );
            surge.covariance += weight * steepness.xyx * steepness.xyy;
            surge.roller += weight * white.roller;
            surge.foam += weight * white.foam;
            surge.drag += weight * white.drag;
        }
    }
    return surge;
}
