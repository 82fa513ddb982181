// Applies an artist's departures from the physical look. At their defaults they change nothing.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::local

// At 1 the covariance would be singular.
const MOST_ANISOTROPY: f32 = 0.95;
// The slope variance that a roughness of 2 adds. Set by eye.
const ADDED_VARIANCE: f32 = 4e-4;
// The luminance of each primary of Rec. 709.
const LUMINANCE_WEIGHTS: vec3f = vec3(0.2126, 0.7152, 0.0722);

// The covariance of the slopes within a pixel that is seen from `eye`.
fn overridden_roughness(covariance: vec3f, eye: vec3f) -> vec3f {
    let gain = bodies[local.body].overrides.roughness;
    let anisotropy = clamp(bodies[local.body].overrides.anisotropy, -MOST_ANISOTROPY, MOST_ANISOTROPY);
    if gain == 1.0 && anisotropy == 0.0 {
        return covariance;
    }
    // Glassy water has no roughness to multiply, so a gain over 1 also adds some.
    let rough = gain * gain * covariance + ADDED_VARIANCE * pow(max(gain - 1.0, 0.0), 2.0) * vec3(1.0, 1.0, 0.0);
    let along = normalize(eye.xz + 1e-6);
    let across = vec2(-along.y, along.x);
    let stretch = mat2x2(along, across) * mat2x2(1.0 + anisotropy, 0.0, 0.0, 1.0 - anisotropy)
        * transpose(mat2x2(along, across));
    let stretched = stretch * mat2x2(rough.xz, rough.zy) * stretch;
    return vec3(stretched[0].x, stretched[1].y, stretched[0].y);
}

// Blends between the line of sight and the true refracted `ray`. The result always descends.
fn overridden_ray(ray: vec3f, eye: vec3f) -> vec3f {
    let bent = mix(-eye, ray, bodies[local.body].overrides.refraction);
    return normalize(vec3(bent.x, min(bent.y, -1e-3), bent.z));
}

fn overridden_reflection(reflected: vec3f) -> vec3f {
    let grey = vec3(dot(reflected, LUMINANCE_WEIGHTS));
    let overrides = bodies[local.body].overrides;
    return overrides.reflection * max(mix(grey, reflected, overrides.reflection_saturation), vec3(0.0));
}
