// Which of a rough surface's facets a viewer sees, when their slopes are Gaussian (Smith 1967).

// 1 / √(2π): the peak of a unit Gaussian.
const GAUSSIAN_PEAK: f32 = 0.3989;
// √(2 / π): the inverse Mills ratio at zero.
const MILLS_AT_ZERO: f32 = 0.798;

// The slopes in a pixel, weighted by how much of each the viewer sees.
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

// The mean of max(x, 0) for a Gaussian x. The exponent is a fit, good to 0.003 deviations.
fn mean_positive_part(mean: f32, deviation: f32) -> f32 {
    let distance = abs(mean) / deviation;
    return max(mean, 0.0) + GAUSSIAN_PEAK * deviation * exp(-distance * (1.25 + 0.33 * distance));
}

// The mean and the standard deviation of a unit Gaussian that is weighted by its distance above −clearance.
// The exponential is a fit for the inverse Mills ratio.
fn weighted_moments(clearance: f32) -> vec2f {
    let mills = MILLS_AT_ZERO * exp(-clearance * (0.72 + 0.3 * clearance));
    let shift = 1.0 / (clearance + mills);
    return vec2(shift, sqrt(1.0 + shift * (mills - shift)));
}

// The mean lean towards the eye of facets with this variance, for a line of sight whose slope is `rise` above theirs.
fn mean_lean(rise: f32, variance: f32) -> f32 {
#ifdef MOBILE
    // A fit to the desktop's formula, good to 6%.
    return variance * inverseSqrt(rise * rise + 0.68 * variance);
#else
    return sqrt(variance) * weighted_moments(rise * inverseSqrt(variance)).x;
#endif
}

// Facets show in proportion to how squarely they face the eye, so at a grazing angle those that lean towards it
// dominate. The mesh's geometry does this by itself, and this function does it for bumps and roughness.
// The columns of `covariances` are for the mesh's slopes, the bumps' and those within the pixel.
fn visible_facets(eye: vec3f, mesh_slope: vec2f, bump_slope: vec2f, covariances: mat3x3f) -> Facets {
    // The floors prevent division by zero in a view straight down, and on glassy water.
    let level = max(length(eye.xz), 1e-4);
    let toward = eye.xz / level;
    let variances = max(toward.xyx * toward.xyy * vec3(1.0, 1.0, 2.0) * covariances, vec3(1e-11));
    let deviation = sqrt(variances.y + variances.z);
    let mean_facing = max(eye.y - dot(mesh_slope, eye.xz), 0.0);
    let moments = weighted_moments(mean_facing / (deviation * level));

    // The mesh and the ripples on it each pick their own facets, and together would lean too far by this much.
    let rise = max(eye.y, 0.0) / level;
    let mesh_lean = mean_lean(rise, variances.x);
    let excess = mesh_lean + mean_lean(rise + mesh_lean, variances.y + variances.z)
        - mean_lean(rise, variances.x + variances.y + variances.z);

    let lean = deviation * moments.x - excess + (1.0 - moments.y) * dot(bump_slope, toward);
    return Facets(
        mesh_slope + bump_slope - lean * toward,
        moments.y * sqrt(variances.z) * toward,
        mean_positive_part(mean_facing, deviation * level),
    );
}
