// Makes the map that `haze.wgsl` reads, from Bevy's atmosphere.

#import bevy_pbr::atmosphere::bindings::{atmosphere, settings}
#import bevy_pbr::atmosphere::functions::{sample_aerial_view_lut, sample_transmittance_lut_segment}
#import limpid::gpu::shared::OUTPUT
#import limpid::maths::haze_layout::place_at
#import limpid::maths::numbers::HALF_LIMIT
#import limpid::shading::sky::atmosphere::{from_planet, sky_radiance}
#import limpid::shading::sky::clouds::cloud_haze
#import limpid::view::view::view

// The horizon is found for a camera this much higher, m, so that from a deck the sea does not fade early. Set by eye.
const HORIZON_LIFT: f32 = 60.0;

@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8, 1)
fn draw_haze(@builtin(global_invocation_id) id: vec3u) {
    let place = place_at((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output)));
    let point = vec3(place.x, -max(view.eye.y, 2.0), place.y);
    let direction = normalize(point);
    let radius = length(from_planet(view.eye_in_world));

    // The sea is flat, but Bevy's sky is that of a round planet. So the air is measured to where the ray would meet the
    // planet, and water beyond the planet's horizon fades into the sky.
    let toward_horizon = length(place) / sqrt(0.5 * atmosphere.inner_radius * (HORIZON_LIFT - point.y));
    let curving = 2.0 / (1.0 + sqrt(saturate(1.0 - toward_horizon * toward_horizon)));
    let distance = curving * length(point) / max(toward_horizon, 1.0);

    let clip = view.clip_from_eye * vec4(point, 1.0);
    var added = sample_aerial_view_lut(saturate(0.5 + vec2(0.5, -0.5) * clip.xy / max(clip.w, 1e-3)), distance);
    let beyond = sky_radiance(radius, direction);
    var kept = saturate(sample_transmittance_lut_segment(radius, direction.y, distance));
    if distance > settings.aerial_view_lut_max_distance {
        // Past the end of Bevy's table, the air glows as it does at the horizon.
        let kept_so_far = sample_transmittance_lut_segment(radius, direction.y, settings.aerial_view_lut_max_distance);
        added += beyond * saturate(kept_so_far - kept);
    }
    let lost = smoothstep(0.7, 1.05, toward_horizon);
    kept *= 1.0 - lost;
    let glow = mix(added, beyond, lost) * view.exposure + cloud_haze(direction) * (1.0 - kept);
    textureStore(output, id.xy, 0, vec4(min(glow, vec3(HALF_LIMIT)), 0.0));
    textureStore(output, id.xy, 1, vec4(kept, 0.0));
}
