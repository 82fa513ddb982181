// Reads Bevy's atmosphere. Radiance is in cd/m².

#import bevy_pbr::atmosphere::bindings::atmosphere
#import bevy_pbr::atmosphere::functions::{direction_world_to_atmosphere, sample_sky_view_lut, sample_transmittance_lut}

// Any closer to the horizon than this, rad, and the filter of Bevy's table takes in some of the ground.
const HORIZON_MARGIN: f32 = 0.004;

// A point of the world, measured from the planet's centre. As Bevy does with its camera, it is kept a metre above the
// ground.
fn from_planet(point: vec3f) -> vec3f {
    let local = (atmosphere.world_to_atmosphere * vec4(point, 1.0)).xyz;
    return select(
        local,
        normalize(local) * (atmosphere.inner_radius + 1.0),
        length(local) < atmosphere.inner_radius + 1.0,
    );
}

// The sky in a direction, or at the horizon if the direction is below that. `radius` is the camera's distance from the
// planet's centre.
fn sky_radiance(radius: f32, direction: vec3f) -> vec3f {
    let local = direction_world_to_atmosphere(direction);
    let dip = sqrt(max(2.0 * (radius - atmosphere.inner_radius), 0.0) / radius);
    return sample_sky_view_lut(radius, vec3(local.x, max(local.y, HORIZON_MARGIN - dip), local.z));
}

// The share of a sun's light that reaches the planet's surface under the camera.
fn sunlight_at_sea_level(eye: vec3f, toward_sun: vec3f, angular_size: f32) -> vec3f {
    let radius = atmosphere.inner_radius + 1.0;
    let cosine = dot(toward_sun, normalize(from_planet(eye)));
    return sample_transmittance_lut(radius, max(cosine, 0.0)) * saturate(0.5 + cosine / max(angular_size, 1e-6));
}
