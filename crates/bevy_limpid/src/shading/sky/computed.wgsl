// Makes a view's `SkyLight` and its map of the upper sky, in compute shaders.

#import limpid::gpu::shared::{OUTPUT, SCRATCH}
#import limpid::maths::sky::{NO_LIGHT, SUN_CONE_COSINE, brightest, sky_map_direction, without_sun}
#import limpid::shading::sky::shared::SkyLight
#import limpid::shading::sky::source::{
    SUN_RADIUS, cube_radiance, gathered_light, irradiance_share, sky_with_cube, source, sun_of,
}

const LANES: u32 = 64u;
// A cube map's brightest spot is a sun if it is this many times brighter than the sky's mean. Set by eye.
const SUN_CONTRAST: f32 = 16.0;

@group(1) @binding(SCRATCH) var<storage, read_write> sky: SkyLight;
@group(1) @binding(OUTPUT) var map_out: texture_storage_2d_array<rgba16float, write>;

var<workgroup> partial: array<array<vec4f, 2>, LANES>;

// Sums two vectors over the workgroup.
fn total(lane: u32, first: vec4f, second: vec4f) -> array<vec4f, 2> {
    workgroupBarrier();
    partial[lane] = array(first, second);
    workgroupBarrier();
    var sum: array<vec4f, 2>;
    for (var i = 0u; i < LANES; i++) {
        sum = array(sum[0] + partial[i][0], sum[1] + partial[i][1]);
    }
    return sum;
}

@compute @workgroup_size(LANES)
fn find_sun(@builtin(local_invocation_index) lane: u32) {
    // Samples are at most 0.6° apart, so one lands on the sun or its glare.
    const STEPS: u32 = 384u;
    var peak = vec4(0.0, 1.0, 0.0, 0.0);
    var sum = vec2(0.0);
    for (var i = lane; i < STEPS * STEPS; i += LANES) {
        let direction = sky_map_direction((vec2f(vec2(i % STEPS, i / STEPS)) + 0.5) / f32(STEPS));
        if direction.y > 1e-3 {
            let radiance = brightest(cube_radiance(direction));
            peak = select(peak, vec4(direction, radiance), radiance > peak.w);
            sum += vec2(log(radiance + 1e-20), 1.0);
        }
    }
    partial[lane][0] = peak;
    workgroupBarrier();
    for (var i = 0u; i < LANES; i++) {
        let other = partial[i][0];
        peak = select(peak, other, other.w > peak.w || (other.w == peak.w && i == 0u));
    }
    // The sky's geometric mean, which the sun hardly affects.
    let mean = total(lane, vec4(sum, 0.0, 0.0), vec4(0.0))[0];
    let ceiling = SUN_CONTRAST * exp(mean.x / mean.y);

    // The light above that limit, within a cone round the peak, gives the sun's illuminance and direction.
    const SIDE: u32 = 128u;
    let reach = tan(acos(SUN_CONE_COSINE));
    let right = normalize(cross(peak.xyz, vec3(1.0, 1e-3, 0.0)));
    var excess = vec3(0.0);
    var moment = vec3(0.0);
    for (var i = lane; i < SIDE * SIDE; i += LANES) {
        let offset = reach * ((vec2f(vec2(i % SIDE, i / SIDE)) + 0.5) * 2.0 / f32(SIDE) - 1.0);
        let direction = normalize(peak.xyz + offset.x * right + offset.y * cross(peak.xyz, right));
        let radiance = cube_radiance(direction);
        let removed = radiance - without_sun(radiance, direction, peak.xyz, ceiling);
        excess += removed;
        moment += direction * brightest(removed);
    }
    let sums = total(lane, vec4(excess, 0.0), vec4(moment, 0.0));
    if lane == 0u {
        let solid_angle = 4.0 * reach * reach / f32(SIDE * SIDE);
        let direction = select(peak.xyz, normalize(sums[1].xyz), length(sums[1].xyz) > 0.0);
        sky.cube_sun = sun_of(direction, SUN_RADIUS, sums[0].rgb * solid_angle, NO_LIGHT);
        sky.cube_ceiling = ceiling;
    }
}

@compute @workgroup_size(8, 8, 1)
fn draw_map(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(map_out));
    let ceiling = select(sky.cube_ceiling, 1e30, source.is_probe != 0u);
    var cube = vec3(0.0);
    for (var i = 0u; i < 4u && source.cube_scale > 0.0; i++) {
        let direction = sky_map_direction((vec2f(id.xy) + 0.25 + 0.5 * vec2f(vec2(i % 2u, i / 2u))) / size);
        cube += 0.25 * without_sun(cube_radiance(direction), direction, sky.cube_sun.direction, ceiling);
    }
    textureStore(map_out, id.xy, 0u, vec4(sky_with_cube(vec2f(id.xy) + 0.5, size.x, cube), 1.0));
}

@compute @workgroup_size(LANES)
fn sum_light(@builtin(local_invocation_index) lane: u32) {
    let share = irradiance_share(lane, LANES);
    let sums = total(lane, vec4(share[0], 0.0), vec4(share[1], 0.0));
    if lane == 0u {
        var light = gathered_light(mat2x3(sums[0].rgb, sums[1].rgb), sky.cube_sun);
        light.cube_ceiling = sky.cube_ceiling;
        sky = light;
    }
}
