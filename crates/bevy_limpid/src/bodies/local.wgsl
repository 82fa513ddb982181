// The sea's averages, as they are at the site.

#import limpid::bodies::site::{gain_of, is_entered, site}
#import limpid::frame::bindings::{sea, shore}

// Of the ripples too short for any cascade.
fn capillary_covariance() -> vec3f {
    return sea.capillary_covariance * min(gain_of(5u) * gain_of(5u), 1.0);
}

// Of the height, m.
fn height_deviation() -> f32 {
    if !is_entered() {
        return sea.height_deviation;
    }
    let cascades = site.gains * shore.deviations;
    return sqrt(dot(cascades, cascades) + site.surge.deviation * site.surge.deviation);
}

// Of the slope along any one direction.
fn slope_deviation() -> f32 {
    if !is_entered() {
        return sea.slope_deviation;
    }
    var covariance = capillary_covariance();
    for (var i = 0u; i < 6u; i++) {
        covariance += gain_of(i) * gain_of(i) * sea.cascades[i].slope_covariance;
    }
    return sqrt(0.5 * (covariance.x + covariance.y));
}
