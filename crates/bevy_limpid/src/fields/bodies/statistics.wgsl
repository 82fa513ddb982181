// The statistics of the waves in the local water.

#import limpid::fields::bodies::local_water::{gain_of, is_entered, local, ruffling}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::CASCADE_COUNT

// On the mobile path, the vertex shader works this out. It is negative until the fragment shader has copied it here.
var<private> vertex_slope_deviation: f32 = -1.0;

// The covariance of the slopes of the ripples that are too short for any cascade.
fn capillary_covariance() -> vec3f {
    let gain = ruffling.x * select(1.0, min(local.ripples.y, 1.0), is_entered());
    let covariance = frame.waves.capillary_covariance * gain * gain;
    // Rotate it by the gust's angle.
    let mean = 0.5 * (covariance.x + covariance.y);
    let turn = vec2(cos(2.0 * ruffling.y), sin(2.0 * ruffling.y));
    let uneven = mat2x2(turn, vec2(-turn.y, turn.x)) * vec2(covariance.x - mean, covariance.z);
    return vec3(mean + uneven.x, mean - uneven.x, uneven.y);
}

// The standard deviation of the height, m.
fn height_deviation() -> f32 {
    if !is_entered() {
        return frame.waves.height_deviation;
    }
    let cascades = local.gains * frame.bodies.deviations;
    return sqrt(dot(cascades, cascades) + local.surge.deviation * local.surge.deviation);
}

// The standard deviation of the slope along any one direction.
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
    for (var i = 0u; i < CASCADE_COUNT; i++) {
        covariance += gain_of(i) * gain_of(i) * frame.waves.cascades[i].slope_covariance;
    }
    return sqrt(0.5 * (covariance.x + covariance.y));
}
