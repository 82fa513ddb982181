// Light at a smooth boundary between air and water.

// Of water, in visible light.
const REFRACTIVE_INDEX: f32 = 1.333;

// The share of unpolarised light that is reflected (Fresnel 1823). `ratio` is the far index over the near one.
fn reflectance(cosine: f32, ratio: f32) -> f32 {
    let squared = ratio * ratio - 1.0 + cosine * cosine;
    if squared <= 0.0 {
        return 1.0;
    }
    let far = sqrt(squared);
    let perpendicular = (cosine - far) / (cosine + far);
    let parallel = (ratio * ratio * cosine - far) / (ratio * ratio * cosine + far);
    return 0.5 * (perpendicular * perpendicular + parallel * parallel);
}

// A fit to `reflectance` for light that comes from the air, good to 0.22% of its value.
fn reflectance_from_air(cosine: f32) -> f32 {
    let c = saturate(cosine);
    return exp2(c * (-9.234 + c * (4.2573 + c * (-11.9882 + c * (20.0938 - 8.7431 * c)))));
}

// The cosine under water of a ray that meets the surface at this cosine in the air (Snell's law).
fn refracted_cosine(cosine: f32) -> f32 {
    return sqrt(1.0 - (1.0 - cosine * cosine) / (REFRACTIVE_INDEX * REFRACTIVE_INDEX));
}
