// The sky, as a rough surface mirrors it.

#import limpid::light::facets::{Facets, normal_of}
#import limpid::light::fresnel::reflectance_from_air
#import limpid::light::sky::{sky_map_uv, without_sun}
#import limpid::surface::bindings::{clamping, sea, sky, sky_cube, sky_map}

// The angle that one texel of the sky's map spans, at about 20° above the horizon, rad.
const MAP_TEXEL: f32 = 0.0105;

// `blur` is the standard deviation of the rays round `direction`, rad.
fn sky_toward(direction: vec3f, blur: f32) -> vec3f {
    let texels = 2.0 * blur / MAP_TEXEL;
    var radiance = textureSampleLevel(sky_map, clamping, sky_map_uv(direction), log2(max(texels, 1.0))).rgb;
#ifndef ATMOSPHERE
    // Glassy water shows more than the map holds.
    if texels < 1.0 && sky.cube_scale > 0.0 {
        let upward = vec3(direction.x, abs(direction.y), direction.z);
        let texel = min(textureSampleLevel(sky_cube, clamping, sky.cube_from_world * upward, 0.0).rgb, vec3(65504.0));
        radiance = mix(without_sun(texel * sky.cube_scale, upward, sky.cube_sun.direction, sky.cube_ceiling), radiance, texels);
    }
#endif
    return radiance;
}

// One facet's reflection of the sky, and in `a` its reflectance.
fn mirrored_by(slope: vec2f, eye: vec3f, blur: f32) -> vec4f {
    let normal = normal_of(slope);
    let cosine = max(dot(normal, eye), 0.0);
    let ray = normalize(2.0 * cosine * normal - eye);
    // A low ray meets another wave, which passes on about half of the sky above it (after Smith 1967).
    let blocked = saturate(0.5 - ray.y / max(2.0 * sea.slope_deviation, 1e-4));
    let lifted = normalize(vec3(ray.x, abs(ray.y) + blocked * sea.slope_deviation, ray.z));
    return reflectance_from_air(cosine) * vec4(sky_toward(lifted, blur) * (1.0 - 0.55 * blocked), 1.0);
}

// Reflectance and the sky both change fastest along the line of sight, so two facets, one deviation either way
// along it, stand for the pixel (Gauss-Hermite quadrature).
fn reflected_sky(facets: Facets, eye: vec3f) -> vec4f {
    let blur = length(facets.spread) * mix(0.6, 1.6, eye.y);
    return 0.5 * (mirrored_by(facets.slope + facets.spread, eye, blur) + mirrored_by(facets.slope - facets.spread, eye, blur));
}
