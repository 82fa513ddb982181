// The layout of the sky map, and the constants that hold for any sky.

// The light index of a sun that is only part of the sky's image, and so casts no shadows.
const NO_LIGHT: u32 = 0xffffffffu;

// The mean cosine of an even sky's light, once it is under water.
const SKY_COSINE: f32 = 0.86;

// Clear air's extinction at sea level in red, green and blue, 1/m.
const AIR_EXTINCTION: vec3f = vec3(1.0e-5, 1.8e-5, 3.7e-5);

// The map holds the upper sky in stereographic projection, which keeps shapes and is finest at the horizon.
fn sky_map_uv(direction: vec3f) -> vec2f {
    return 0.5 + 0.5 * direction.xz / (1.0 + abs(direction.y));
}

fn sky_map_direction(uv: vec2f) -> vec3f {
    let unbounded = 2.0 * uv - 1.0;
    let point = unbounded / max(length(unbounded), 1.0);
    let squared = dot(point, point);
    return vec3(2.0 * point.x, 1.0 - squared, 2.0 * point.y) / (1.0 + squared);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// A cube map's sun is drawn as glitter, so it is cut out of the reflection, within 5° of its direction.
const SUN_CONE_COSINE: f32 = 0.9962;

// Limits the radiance in that cone to `ceiling`.
fn without_sun(radiance: vec3f, direction: vec3f, sun: vec3f, ceiling: f32) -> vec3f {
    let is_sun = dot(direction, sun) > SUN_CONE_COSINE && brightest(radiance) > ceiling;
    return radiance * select(1.0, ceiling / brightest(radiance), is_sun);
}
