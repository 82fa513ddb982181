// Bevy's shadow maps, as they fall on the water and into it. Water casts no shadow on itself, so there is no bias.

#import bevy_pbr::mesh_view_bindings::{
    directional_shadow_textures, directional_shadow_textures_comparison_sampler, lights,
}
#import bevy_pbr::mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT
#import limpid::maths::numbers::on_circle
#import limpid::maths::sky::NO_LIGHT
#import limpid::shading::sky::shared::Sun
#import limpid::view::screen::in_world
#import limpid::view::view::view

// A shadow in the water is blurred by this much for each metre of depth, m. Set by eye.
const WATER_SHADOW_BLUR: f32 = 0.1;

// The shadow map that covers a point.
struct ShadowMap {
    // Negative where there is none.
    layer: i32,
    // The point's texture coordinate and depth, and how they change with each metre of offset.
    place: vec3f,
    per_metre: mat3x3f,
    // The side of one texel, m.
    texel: f32,
}

fn casts_shadows(light: u32) -> bool {
    // This is read even for no light: Mesa 26's lavapipe can crash in a loop whose condition is the first to read a
    // buffer.
    let flags = lights.directional_lights[select(light, 0u, light == NO_LIGHT)].flags;
    return light != NO_LIGHT && (flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
}

fn shadow_map_at(light: u32, from_eye: vec3f) -> ShadowMap {
    var map: ShadowMap;
    map.layer = -1;
    if !casts_shadows(light) {
        return map;
    }
    let depth = dot(from_eye, view.forward) * view.units_per_metre;
    // The loop has no early exit, so that neighbouring pixels stay in step and share each read of the matrices.
    let count = lights.directional_lights[light].num_cascades;
    for (var cascade = 0u; cascade < count; cascade++) {
        if map.layer < 0 && depth < lights.directional_lights[light].cascades[cascade].far_bound {
            let matrix = lights.directional_lights[light].cascades[cascade].clip_from_world;
            let flip = vec3(0.5, -0.5, 1.0);
            map.layer = i32(lights.directional_lights[light].depth_texture_base_index + cascade);
            map.place = (matrix * in_world(from_eye)).xyz * flip + vec3(0.5, 0.5, 0.0);
            map.per_metre = mat3x3(matrix[0].xyz * flip, matrix[1].xyz * flip, matrix[2].xyz * flip)
                * view.units_per_metre;
            map.texel = lights.directional_lights[light].cascades[cascade].texel_size / view.units_per_metre;
        }
    }
    return map;
}

// The share of the light that reaches an offset, m, from the map's point.
fn lit_at(map: ShadowMap, offset: vec3f) -> f32 {
    let place = map.place + map.per_metre * offset;
    return textureSampleCompareLevel(
        directional_shadow_textures,
        directional_shadow_textures_comparison_sampler,
        place.xy,
        map.layer,
        clamp(place.z, 1e-6, 0.9999),
    );
}

// How far towards the light the first object lies, m. Negative if nothing is in the way.
fn blocker_distance(map: ShadowMap, offset: vec3f, toward_light: vec3f) -> f32 {
    let place = map.place + map.per_metre * offset;
    let texel = vec2i(clamp(place.xy, vec2(0.0), vec2(0.9999)) * vec2f(textureDimensions(directional_shadow_textures)));
    let blocker = textureLoad(directional_shadow_textures, texel, map.layer, 0);
    // Bevy clamps casters that are nearer the light than the map's near plane onto it. Those count as far away.
    return select((blocker - place.z) / (map.per_metre * toward_light).z, 1e4, blocker >= 1.0);
}

// The offset from a point `depth` metres under water to where a sun's light entered the water on its way there.
fn to_entry(sun: Sun, depth: f32) -> vec3f {
    return sun.refracted * depth / sun.refracted.y;
}

// The share of a sun that reaches the surface at the map's point.
fn sunlit_surface(map: ShadowMap, random: f32) -> f32 {
    return mean_of_taps(map, vec3(0.0), vec2(map.texel, 0.0), random);
}

// The share of a sun that reaches the water along `ray`, under the map's point. Most of the water's own light comes
// from the first `reach` metres, so the shadow is averaged over them.
fn sunlit_water(map: ShadowMap, sun: Sun, ray: vec3f, reach: f32, random: f32) -> f32 {
    return mean_of_taps(map, reach * (ray + to_entry(sun, -ray.y)), vec2(0.0, WATER_SHADOW_BLUR * reach), random);
}

// The mean of three taps on a spiral round the offset `way`, m. Its radius starts at `radii.x`, and grows by `radii.y`.
fn mean_of_taps(map: ShadowMap, way: vec3f, radii: vec2f, random: f32) -> f32 {
    if map.layer < 0 {
        return 1.0;
    }
    var turn = on_circle(random);
    var lit = 0.0;
    for (var i = 0.0; i < 3.0; i += 1.0) {
        let share = (i + random) * (i + random) / 9.0;
        lit += lit_at(map, way * share + vec3(turn.x, 0.0, turn.y) * (radii.x + radii.y * share));
        turn = mat2x2(-0.5, 0.866, -0.866, -0.5) * turn;
    }
    return lit / 3.0;
}
