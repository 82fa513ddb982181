// The air between the camera and the water, as Bevy's atmosphere puts it on everything else.

#ifdef ATMOSPHERE
#import bevy_pbr::atmosphere::bindings::{atmosphere, settings}
#import bevy_pbr::atmosphere::functions::{sample_aerial_view_lut, sample_transmittance_lut_segment}
#import limpid::light::atmosphere::{from_planet, sky_radiance}
#import limpid::surface::bindings::{toward_eye, view}
#endif

// What reaches the camera is `added` + `kept` × what leaves the water.
struct Haze {
    added: vec3f,
    kept: vec3f,
}

fn haze_at(from_eye: vec3f, clip: vec4f) -> Haze {
#ifdef ATMOSPHERE
    let eye = from_planet(view.eye_in_world);
    let radius = length(eye);
    let direction = -toward_eye(from_eye);
    let cosine = dot(direction, eye) / radius;
    // This sea is flat, but a real one ends at the horizon, which is why that is sharp from a deck.
    let distance = min(length(from_eye), sqrt(2.0 * atmosphere.inner_radius * max(view.eye.y, 2.0)) + abs(view.eye.y));
    let uv = saturate(0.5 + vec2(0.5, -0.5) * clip.xy / max(clip.w, 1e-3));
    var added = sample_aerial_view_lut(uv, distance);
    let kept = saturate(sample_transmittance_lut_segment(radius, cosine, distance));
    if distance > settings.aerial_view_lut_max_distance {
        // Past the end of Bevy's table, the air glows as it does at the horizon.
        let kept_so_far = sample_transmittance_lut_segment(radius, cosine, settings.aerial_view_lut_max_distance);
        added += sky_radiance(radius, direction) * saturate(kept_so_far - kept);
    }
    return Haze(added * view.exposure, kept);
#else
    return Haze(vec3(0.0), vec3(1.0));
#endif
}
