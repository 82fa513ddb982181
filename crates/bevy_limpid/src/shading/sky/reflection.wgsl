// The sky and the reflection probes, as a rough surface mirrors them.

#import limpid::fields::bodies::statistics::slope_deviation
#import limpid::fields::weather::mist::has_mist
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::maths::facets::{Facets, normal_of}
#import limpid::maths::fresnel::reflectance_from_air
#import limpid::maths::sky::{sky_map_uv, without_sun}
#import limpid::shading::sky::bindings::{LARGEST_HALF, SKY_DISTANCE, sky, sky_cube, sky_maps}
#import limpid::shading::sky::mist::{even_mist_light, mist_depth}

// The angle that one texel of the sky's map spans, at about 20° above the horizon, rad.
const MAP_TEXEL: f32 = 0.0105;
// A ray that leaves the surface is kept this far from level, as a sine, so that it stays on its own side.
const LEAST_RISE: f32 = 0.002;
// A ray that meets another wave loses this share of the sky's light. Set by eye.
const BLOCKED_LOSS: f32 = 0.55;
// It loses less if it meets that wave at a slope under this, since Fresnel's reflectance rises to 1 at grazing.
const GRAZING_SLOPE: f32 = 0.1;

// The sky or the probes that a point sees. `blur` is the standard deviation of the rays round `direction`, rad.
fn sky_toward(from_eye: vec3f, direction: vec3f, blur: f32) -> vec3f {
    let texels = 2.0 * blur / MAP_TEXEL;
    let level = log2(max(texels, 1.0));
    var radiance = textureSampleLevel(sky_maps, clamping, sky_map_uv(direction), 0, level).rgb;
#ifndef ATMOSPHERE
#ifndef MOBILE
    // Glassy water shows finer detail than the map holds, so it reads the cube itself.
    if texels < 1.0 && sky.cube_scale > 0.0 && frame.cloud.cover == 0.0 {
        let upward = vec3(direction.x, abs(direction.y), direction.z);
        let texel = min(
            textureSampleLevel(sky_cube, clamping, sky.cube_from_world * upward, 0.0).rgb, vec3(LARGEST_HALF),
        );
        radiance = mix(
            without_sun(texel * sky.cube_scale, upward, sky.cube_sun.direction, sky.cube_ceiling),
            radiance,
            texels,
        );
    }
#endif
#endif
#ifndef MOBILE
    // Probes come largest first, so that a small one inside a large one wins.
    let count = frame.probes.count;
    for (var i = 0u; i < count; i++) {
        let probe = frame.probes.list[i];
        let place = (probe.box_from_eye * vec4(from_eye, 1.0)).xyz;
        let weights = saturate((0.5 - abs(place)) / max(probe.falloff, vec3(1e-4)));
        let weight = min(weights.x, min(weights.y, weights.z));
        if weight > 0.0 {
            var seen = direction;
            if probe.walls.x > 0.0 {
                let heading = (probe.box_from_eye * vec4(direction, 0.0)).xyz;
                let exits = (probe.walls - sign(heading) * place) / max(abs(heading), vec3(1e-9));
                seen = normalize(from_eye + direction * min(exits.x, min(exits.y, exits.z)) - probe.centre);
            }
            radiance = mix(
                radiance,
                textureSampleLevel(sky_maps, clamping, sky_map_uv(seen), i + 1u, level).rgb,
                weight,
            );
        }
    }
#endif
    if has_mist() {
        radiance = mix(even_mist_light(direction), radiance, exp(-mist_depth(0.0, direction.y, SKY_DISTANCE)));
    }
    return radiance;
}

// One facet's reflected ray, its reflectance, and the share of the sky's light that other waves let through to it.
struct Bounce {
    ray: vec3f,
    reflectance: f32,
    open: f32,
}

fn bounce_off(slope: vec2f, eye: vec3f) -> Bounce {
    let normal = normal_of(slope);
    let cosine = max(dot(normal, eye), 0.0);
    let ray = 2.0 * cosine * normal - eye;
    // A low ray meets another wave, which passes on about half of the sky above it (after Smith 1967).
    let blocked = saturate(0.5 - ray.y / max(2.0 * slope_deviation(), 1e-4));
    let lifted = vec3(ray.x, abs(ray.y) + blocked * slope_deviation(), ray.z);
    let loss = BLOCKED_LOSS * saturate((slope_deviation() + abs(ray.y)) / GRAZING_SLOPE);
    return Bounce(lifted, reflectance_from_air(cosine), 1.0 - loss * blocked);
}

// The sky's reflection, with the reflectance in `a`. Both change fastest with the slope along the line of sight, so two
// facets, one deviation either way along it, stand for the pixel (Gauss-Hermite quadrature). The blur that fills the
// gap between them is set by eye.
fn reflected_sky(from_eye: vec3f, facets: Facets, eye: vec3f) -> vec4f {
    let blur = length(facets.spread) * mix(0.6, 1.6, eye.y);
    let steeper = bounce_off(facets.slope - facets.spread, eye);
    let flatter = bounce_off(facets.slope + facets.spread, eye);
    let weights = 0.5 * vec2(steeper.reflectance * steeper.open, flatter.reflectance * flatter.open);
#ifdef MOBILE
    // One sample between the two rays. A sky changes fastest near the horizon, so the lower ray has more weight.
    let pulls = weights / (0.1 + vec2(steeper.ray.y, flatter.ray.y));
    let between = normalize(pulls.x * steeper.ray + pulls.y * flatter.ray);
    let radiance = (weights.x + weights.y) * sky_toward(from_eye, between, blur);
#else
    let radiance = weights.x * sky_toward(from_eye, normalize(steeper.ray), blur)
        + weights.y * sky_toward(from_eye, normalize(flatter.ray), blur);
#endif
    return vec4(radiance, 0.5 * (steeper.reflectance + flatter.reflectance));
}
