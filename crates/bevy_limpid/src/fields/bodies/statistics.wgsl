// The sea's averages, as they are at the local water.

#import limpid::fields::bodies::local_water::{gain_of, is_entered, local, ruffling}
#import limpid::gpu::frame::frame

// On the tiers where vertices work it out. It is negative until a pixel has been given theirs.
var<private> vertex_slope_deviation: f32 = -1.0;

// Of the ripples too short for any cascade.
fn capillary_covariance() -> vec3f {
    let gain = ruffling.x * select(1.0, min(local.ripples.y, 1.0), is_entered());
    let covariance = frame.waves.capillary_covariance * gain * gain;
    // Turned with the gust.
    let mean = 0.5 * (covariance.x + covariance.y);
    let turn = vec2(cos(2.0 * ruffling.y), sin(2.0 * ruffling.y));
    let uneven = mat2x2(turn, vec2(-turn.y, turn.x)) * vec2(covariance.x - mean, covariance.z);
    return vec3(mean + uneven.x, mean - uneven.x, uneven.y);
}

// Of the height, m.
fn height_deviation() -> f32 {
    if !is_entered() {
        return frame.waves.height_deviation;
    }
    let cascades = local.gains * frame.bodies.deviations;
    return sqrt(dot(cascades, cascades) + local.surge.deviation * local.surge.deviation);
}

// Of the slope along any one direction.
fn slope_deviation() -> f32 {
#ifdef MOBILE
    return select(frame.waves.slope_deviation, vertex_slope_deviation, is_entered() && vertex_slope_deviation >= 0.0);
#else
    return summed_slope_deviation();
#endif
}

fn summed_slope_deviation() -> f32 {
    if !is_entered() {
        return frame.waves.slope_deviation;
    }
    var covariance = capillary_covariance();
    for (var i = 0u; i < 6u; i++) {
        covariance += gain_of(i) * gain_of(i) * frame.waves.cascades[i].slope_covariance;
    }
    return sqrt(0.5 * (covariance.x + covariance.y));
}
