// Which of a rough surface's facets a viewer sees, when their slopes are Gaussian (Smith 1967).

// The slopes in a pixel, as they are seen.
struct Facets {
    // The mean slope, and its standard deviation as a vector along the line of sight.
    slope: vec2f,
    spread: vec2f,
    // The area that faces the viewer, per unit of level area.
    facing: f32,
}

fn normal_of(slope: vec2f) -> vec3f {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

fn variance_along(covariance: vec3f, direction: vec2f) -> f32 {
    return dot(covariance, direction.xyx * direction.xyy * vec3(1.0, 1.0, 2.0));
}

// The mean of max(x, 0) for a Gaussian x. The exponent is a fit, good to 0.003 deviations.
fn mean_positive_part(mean: f32, deviation: f32) -> f32 {
    let distance = abs(mean) / deviation;
    return max(mean, 0.0) + 0.3989 * deviation * exp(-distance * (1.25 + 0.33 * distance));
}

// Facets show in proportion to how squarely they face the eye, so at a grazing angle those that lean towards it
// take over. The mesh does this by itself; bumps and roughness have to be told.
fn visible_facets(eye: vec3f, mesh_slope: vec2f, bump_slope: vec2f, bump_covariance: vec3f, roughness: vec3f) -> Facets {
    // The floors stand for a view straight down, and for glassy water.
    let level = max(length(eye.xz), 1e-4);
    let toward = eye.xz / level;
    let rough_variance = max(variance_along(roughness, toward), 0.0);
    let deviation = sqrt(max(rough_variance + variance_along(bump_covariance, toward), 1e-10));
    let mean_facing = max(eye.y - dot(mesh_slope, eye.xz), 0.0);

    // The moments of a Gaussian weighted by its distance above −clearance, with a fit for the inverse Mills ratio.
    let clearance = mean_facing / (deviation * level);
    let mills = 0.798 * exp(-clearance * (0.72 + 0.3 * clearance));
    let shift = 1.0 / (clearance + mills);
    let narrowing = sqrt(1.0 + shift * (mills - shift));
    let lean = deviation * shift + (1.0 - narrowing) * dot(bump_slope, toward);
    return Facets(
        mesh_slope + bump_slope - lean * toward,
        narrowing * sqrt(rough_variance) * toward,
        mean_positive_part(mean_facing, deviation * level),
    );
}
