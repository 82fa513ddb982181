// Evaluates a view's sky, whatever it is made of, and sums the light that it and the suns give.

#import bevy_pbr::atmosphere::bindings::lights
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::clamping
#import limpid::gpu::shared::SOURCE
#import limpid::maths::fresnel::{REFRACTIVE_INDEX, reflectance_from_air, refracted_cosine}
#import limpid::maths::numbers::{HALF_LIMIT, PI, TAU}
#import limpid::maths::sky::{NO_LIGHT, SKY_COSINE, SUN_CONE_COSINE, brightest, sky_map_direction, sky_map_uv}
#import limpid::shading::sky::atmosphere::{from_planet, sky_radiance, sunlight_at_sea_level}
#import limpid::shading::sky::bindings::{LARGEST_HALF, sky_cube, sky_maps}
#import limpid::shading::sky::clouds::cloud_toward
#import limpid::shading::sky::shared::{SkyLight, SkySource, Sun}
#import limpid::view::view::view

// The real sun's angular radius, rad.
const SUN_RADIUS: f32 = 0.00465;
// The share of an even sky's light that level water lets in.
const DIFFUSE_TRANSMITTANCE: f32 = 0.934;
// Cloud starts to blur the sun once it lets through less than this share of its light, and widens its radius by up to
// this much, rad. Set by eye.
const OVERCAST_SUNLIGHT: f32 = 0.25;
const OVERCAST_RADIUS: f32 = 0.45;

@group(1) @binding(SOURCE) var<uniform> source: SkySource;

fn sun_of(direction: vec3f, radius: f32, illuminance: vec3f, light: u32) -> Sun {
    let height = max(direction.y, 0.0);
    let refracted = vec3(direction.x / REFRACTIVE_INDEX, refracted_cosine(height), direction.z / REFRACTIVE_INDEX);
    // Under a low sun, the wave faces that lean towards it take most of its light. The factor is set by eye.
    let cosine = sqrt(height * height + 1.5 * frame.waves.slope_deviation * frame.waves.slope_deviation);
    var sun: Sun;
    sun.direction = direction;
    sun.radius = radius;
    sun.illuminance = illuminance;
    sun.light = light;
    sun.refracted = refracted;
    sun.entering = illuminance * height * (1.0 - reflectance_from_air(cosine));
    return sun;
}

fn cube_radiance(direction: vec3f) -> vec3f {
    return min(textureSampleLevel(sky_cube, clamping, source.cube_from_world * direction, 0.0).rgb, vec3(LARGEST_HALF))
        * source.cube_scale;
}

// A texel of a map of the upper sky that is `size` texels wide, given the radiance of any cube map there.
fn sky_with_cube(texel: vec2f, size: f32, cube: vec3f) -> vec3f {
    let direction = sky_map_direction(texel / size);
    var radiance = source.backdrop + cube;
#ifdef ATMOSPHERE
    radiance += f32(source.is_probe == 0u) * view.exposure
        * sky_radiance(length(from_planet(view.eye_in_world)), direction);
#endif
    if frame.cloud.cover > 0.0 && source.is_probe == 0u {
        let cloud = cloud_toward(direction, 2.0 / size, 0.5);
        radiance = cloud.rgb + (1.0 - cloud.a) * radiance;
    }
    return min(radiance, vec3(HALF_LIMIT));
}

// The map's irradiance on a level surface, in the air and just under the water. The sum is split into `shares` parts,
// and this is part `index`.
fn irradiance_share(index: u32, shares: u32) -> mat2x3f {
    // A golden-angle spiral over a disc, lifted to the hemisphere, weights directions by their cosine.
    const SAMPLES: u32 = 256u;
    var sums: mat2x3f;
    for (var i = index; i < SAMPLES; i += shares) {
        let area = (f32(i) + 0.5) / f32(SAMPLES);
        let angle = TAU * fract(0.381966 * f32(i));
        let direction = vec3(sqrt(area) * cos(angle), sqrt(1.0 - area), sqrt(area) * sin(angle));
        let light = textureSampleLevel(sky_maps, clamping, sky_map_uv(direction), 0, 3.0).rgb * PI / f32(SAMPLES);
        sums += mat2x3(light, light * (1.0 - reflectance_from_air(direction.y)));
    }
    return sums;
}

// Builds the `SkyLight`. `sums` is the total of all the parts from `irradiance_share`.
fn gathered_light(sums: mat2x3f, cube_sun: Sun) -> SkyLight {
    var sky: SkyLight;
    sky.cube_sun = cube_sun;
    // Ambient light counts as an even sky that cannot be seen. The cloud's part of it is already in the map.
    let ambient = PI * max(lights.ambient_color.rgb - frame.cloud.ambient, vec3(0.0)) * view.exposure;
    sky.irradiance = sums[0] + ambient;
    sky.transmitted = sums[1] + DIFFUSE_TRANSMITTANCE * ambient;
    sky.cube_from_world = source.cube_from_world;
    sky.cube_scale = source.cube_scale;

    // The little sun that gets through thick cloud is a broad glow of the cloud's colour, which gives a sheen and no
    // glints.
    let overcast = select(0.0, 1.0 - smoothstep(0.0, OVERCAST_SUNLIGHT, frame.cloud.sunlight), frame.cloud.cover > 0.0);
    let least_radius = SUN_RADIUS + OVERCAST_RADIUS * overcast;
    let cloud_tint = sky.irradiance / max(brightest(sky.irradiance), 1e-20);
    // FXC cannot write by a running index to an array that is inside a local struct.
    var suns = sky.suns;
    var count = 0u;
    var is_cube_sun_shown = source.cube_scale > 0.0 && brightest(sky.cube_sun.illuminance) > 0.0;
    let total = lights.n_directional_lights;
    for (var i = 0u; i < total; i++) {
        let direction = lights.directional_lights[i].direction_to_light;
        let size = lights.directional_lights[i].sun_disk_angular_size;
        var illuminance = lights.directional_lights[i].color.rgb * view.exposure;
#ifdef ATMOSPHERE
        illuminance *= sunlight_at_sea_level(view.eye_in_world, direction, size);
#endif
        illuminance = mix(illuminance, illuminance.g * cloud_tint, overcast);
        if brightest(illuminance) > 0.0 && direction.y > -SUN_RADIUS {
            suns[count] = sun_of(direction, max(0.5 * size, least_radius), illuminance, i);
            count++;
            // Games aim a light at their skybox's sun. The two count as one sun, and the light is kept, since it has
            // shadows.
            is_cube_sun_shown = is_cube_sun_shown && dot(direction, sky.cube_sun.direction) < SUN_CONE_COSINE;
        }
    }
    if is_cube_sun_shown {
        suns[count] = sun_of(sky.cube_sun.direction, least_radius, sky.cube_sun.illuminance, NO_LIGHT);
        count++;
    }
    sky.suns = suns;
    sky.sun_count = count;

    var entering = sky.transmitted;
    var slanted = (brightest(entering) + 1e-20) / SKY_COSINE;
    var level = brightest(entering) + 1e-20;
    for (var i = 0u; i < count; i++) {
        entering += suns[i].entering;
        level += brightest(suns[i].entering);
        slanted += brightest(suns[i].entering) / suns[i].refracted.y;
    }
    sky.entering = entering;
    sky.mean_cosine = level / slanted;
    return sky;
}
