// The air between the camera and the water, as Bevy puts it on everything else: its atmosphere and its distance fog.

#ifdef DISTANCE_FOG
#import bevy_pbr::fog::{atmospheric_fog, exponential_fog, exponential_squared_fog, linear_fog}
#import bevy_pbr::mesh_view_bindings::{fog, lights}
#import bevy_pbr::mesh_view_types::{FOG_MODE_EXPONENTIAL, FOG_MODE_EXPONENTIAL_SQUARED, FOG_MODE_LINEAR}
#endif
#import limpid::gpu::samplers::{clamping, repeating}
#import limpid::maths::haze_layout::haze_uv
#import limpid::maths::sky::{AIR_EXTINCTION, sky_map_uv}
#import limpid::shading::sky::bindings::{haze_map, sky_maps}
#import limpid::view::view::view

// Removing haze divides by no less than this, so that what it all but hid does not turn into noise.
const LEAST_KEPT: f32 = 0.02;

// What reaches the camera is `added` + `kept` × what leaves the water.
struct Haze {
    added: vec3f,
    kept: vec3f,
}

fn atmosphere_before(from_eye: vec3f) -> Haze {
#ifndef ATMOSPHERE
    return Haze(vec3(0.0), vec3(1.0));
#else ifdef MOBILE
    // Uniform air, with the colour of the sky at the horizon.
    let kept = exp(-AIR_EXTINCTION * length(from_eye));
    let horizon = sky_map_uv(normalize(vec3(from_eye.x, 0.0, from_eye.z) + vec3(0.0, 0.01 * length(from_eye), 0.0)));
    return Haze((1.0 - kept) * textureSampleLevel(sky_maps, clamping, horizon, 0, 0.0).rgb, kept);
#else
    let uv = haze_uv(from_eye.xz);
    return Haze(
        textureSampleLevel(haze_map, repeating, uv, 0, 0.0).rgb,
        textureSampleLevel(haze_map, repeating, uv, 1, 0.0).rgb,
    );
#endif
}

fn fogged(radiance: vec3f, from_eye: vec3f) -> vec3f {
#ifdef DISTANCE_FOG
    let distance = length(from_eye) * view.units_per_metre;
    var sunlit = vec3(0.0);
    let count = lights.n_directional_lights;
    for (var i = 0u; i < count && fog.directional_light_color.a > 0.0; i++) {
        let alignment = max(dot(normalize(from_eye), lights.directional_lights[i].direction_to_light), 1e-6);
        sunlit += pow(alignment, fog.directional_light_exponent) * lights.directional_lights[i].color.rgb
            * view.exposure;
    }
    let color = vec4(radiance, 1.0);
    if fog.mode == FOG_MODE_LINEAR {
        return linear_fog(fog, color, distance, sunlit).rgb;
    } else if fog.mode == FOG_MODE_EXPONENTIAL {
        return exponential_fog(fog, color, distance, sunlit).rgb;
    } else if fog.mode == FOG_MODE_EXPONENTIAL_SQUARED {
        return exponential_squared_fog(fog, color, distance, sunlit).rgb;
    }
    return atmospheric_fog(fog, color, distance, sunlit).rgb;
#else
    return radiance;
#endif
}

fn through_air(radiance: vec3f, from_eye: vec3f) -> vec3f {
    let haze = atmosphere_before(from_eye);
    return haze.added + haze.kept * fogged(radiance, from_eye);
}

// Removes a haze and the distance fog from a colour.
fn without_haze(radiance: vec3f, haze: Haze, from_eye: vec3f) -> vec3f {
    let fog_added = fogged(vec3(0.0), from_eye);
    let kept = haze.kept * (fogged(vec3(1.0), from_eye) - fog_added);
    return max(radiance - haze.added - haze.kept * fog_added, vec3(0.0)) / max(kept, vec3(LEAST_KEPT));
}

// Removes the atmosphere and the fog from an opaque object that Bevy drew.
fn without_air(radiance: vec3f, from_eye: vec3f) -> vec3f {
    return without_haze(radiance, atmosphere_before(from_eye), from_eye);
}

// Removes the fog from a transparent object, on which Bevy puts no atmosphere.
fn without_fog(radiance: vec3f, from_eye: vec3f) -> vec3f {
    return without_haze(radiance, Haze(vec3(0.0), vec3(1.0)), from_eye);
}
