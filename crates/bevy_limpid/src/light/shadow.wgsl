// Bevy's shadow maps, as they fall on the water.

#import bevy_pbr::atmosphere::bindings::lights
#import bevy_pbr::mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT
#import limpid::light::sky::NO_LIGHT
#import limpid::surface::bindings::view

@group(0) @binding(20) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(21) var shadow_comparison: sampler_comparison;

// The share of a directional light that reaches a point. Water casts no shadow on itself, so there is no bias.
fn unshadowed(light: u32, from_eye: vec3f) -> f32 {
    if light == NO_LIGHT || (lights.directional_lights[light].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) == 0u {
        return 1.0;
    }
    let depth = dot(from_eye, view.forward);
    let count = lights.directional_lights[light].num_cascades;
    var cascade = 0u;
    while cascade < count && depth >= lights.directional_lights[light].cascades[cascade].far_bound {
        cascade++;
    }
    if cascade == count {
        return 1.0;
    }
    let clip = lights.directional_lights[light].cascades[cascade].clip_from_world * vec4(view.eye_in_world + from_eye, 1.0);
    if any(abs(clip.xy) > vec2(1.0)) {
        return 1.0;
    }
    let layer = lights.directional_lights[light].depth_texture_base_index + cascade;
    return textureSampleCompareLevel(shadow_maps, shadow_comparison, 0.5 + vec2(0.5, -0.5) * clip.xy, layer, saturate(clip.z));
}
