// Questions put to Bevy's atmosphere. Radiance is in cd/m².

#import bevy_pbr::atmosphere::bindings::atmosphere
#import bevy_pbr::atmosphere::functions::{direction_world_to_atmosphere, sample_sky_view_lut, sample_transmittance_lut}

// A point of the world, from the planet's centre. Like Bevy's camera, it stays a metre above the ground.
fn from_planet(point: vec3f) -> vec3f {
    let local = (atmosphere.world_to_atmosphere * vec4(point, 1.0)).xyz;
    return select(
        local,
        normalize(local) * (atmosphere.inner_radius + 1.0),
        length(local) < atmosphere.inner_radius + 1.0,
    );
}

// The sky in a direction, or at the horizon if that is the planet's ground. `radius` is the camera's.
fn sky_radiance(radius: f32, direction: vec3f) -> vec3f {
    let local = direction_world_to_atmosphere(direction);
    let dip = sqrt(max(2.0 * (radius - atmosphere.inner_radius), 0.0) / radius);
    // Any closer than 4 mrad, and the table's filter takes in some of the ground.
    return sample_sky_view_lut(radius, vec3(local.x, max(local.y, 0.004 - dip), local.z));
}

// The share of a sun's light that reaches the planet's surface under the camera.
fn sunlight_at_sea_level(eye: vec3f, toward_sun: vec3f, angular_size: f32) -> vec3f {
    let radius = atmosphere.inner_radius + 1.0;
    let cosine = dot(toward_sun, normalize(from_planet(eye)));
    return sample_transmittance_lut(radius, max(cosine, 0.0)) * saturate(0.5 + cosine / max(angular_size, 1e-6));
}
