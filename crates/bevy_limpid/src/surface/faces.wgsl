// The faces of distant waves that are too small for the mesh.
//
// At a grazing angle a pixel spans many wavelengths of level water, so filtered slopes smear into slivers. A real wave
// stands up and hides those behind it, and the pixel sees one face. So part of the roughness is drawn as a random lean
// towards the eye, in a pattern that has the size of such faces on the screen. Every factor here was set by eye.

#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::waves::bindings::slopes
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::numbers::TAU
#import limpid::surface::slopes::{MEMORY_VARIANCE, Slopes}
#import limpid::view::view::view

// This cascade's compression serves as the noise, since it changes within a second or two.
const NOISE_CASCADE: u32 = 3u;
// The pixels that one tile of it spans, across and down.
const TILE_PIXELS: vec2f = vec2(250.0, 38.0);
// The shares of the unresolved variance that the faces draw: of the slopes, and of the breaking.
const SLOPE_SHARE: f32 = 0.12;
const BREAKING_SHARE: f32 = 0.8;
// The most slope variance that they draw.
const MOST_VARIANCE: f32 = 0.0008;

// Unit Gaussian noise, laid out by bearing and dip from each of two pattern origins. Those are recent positions of the
// eye, and stand still, so the pattern stays with the water as the camera moves.
fn face_noise(rest: vec2f) -> f32 {
    let tiles_round = round(TAU / (view.pixel * TILE_PIXELS.x));
    var sum = 0.0;
    for (var i = 0; i < 2; i++) {
        let origin = frame.mesh.pattern_origins[i];
        let offset = rest - origin.xz;
        // The floors keep the pattern from collapsing for an origin at the still level, and finite straight below one.
        let dip = max(abs(origin.y - local.level), 0.5) * inverseSqrt(dot(offset, offset) + 1e-4);
        // The cascade's waves run one way, so one copy is mirrored.
        let bearing = atan2(offset.y, offset.x) / TAU * select(1.0, -1.0, i == 1);
        let uv = vec2(bearing * tiles_round, dip / (view.pixel * TILE_PIXELS.y) + 0.4 * f32(i));
        sum += origin.w * textureSampleLevel(slopes, repeating, uv, NOISE_CASCADE, 0.0).z;
    }
    let covariance = frame.waves.cascades[NOISE_CASCADE].slope_covariance;
    return sum * inverseSqrt(max(covariance.x + covariance.y, 1e-9));
}

// Moves some of a pixel's roughness into a face's lean, and keeps the means and the total variance.
// `eye` is the unit vector to the camera, which is `distance` metres away.
fn with_faces(filtered: Slopes, rest: vec2f, eye: vec3f, distance: f32) -> Slopes {
    var result = filtered;
    let toward = eye.xz / max(length(eye.xz), 1e-4);
    let outer = toward.xyx * toward.xyy;
    let variance = max(dot(outer * vec3(1.0, 1.0, 2.0), result.roughness), 1e-9);
    // Faces show where they are steeper than the line of sight, and until the tallest is under a pixel high.
    let rise = eye.y + 0.5 * max(-dot(result.mesh_slope, eye.xz), 0.0);
    // The pattern is laid out as on level water, so the front of a tall swell would draw it into stripes.
    let dip = abs(view.eye.y - local.level) / distance;
    let unstretched = saturate(3.0 * dip / (dip + max(-dot(result.mesh_slope, eye.xz), 0.0) + 1e-6) - 0.4);
    let shown = unstretched * saturate(1.2 - 0.6 * rise * inverseSqrt(variance)) * f32(view.is_orthographic == 0u)
        * saturate(0.6 * height_deviation() / (distance * view.pixel));
    if shown > 0.02 {
        let noise = face_noise(rest);
        let drawn = shown * min(SLOPE_SHARE * variance, MOST_VARIANCE);
        result.bump_slope += toward * sqrt(drawn) * noise;
        result.bump_covariance += drawn * outer;
        result.roughness -= drawn * outer;
        let broken = shown * BREAKING_SHARE * max(result.breaking_unresolved, 0.0);
        result.breaking += sqrt(broken) * noise;
        result.memory += sqrt(MEMORY_VARIANCE * broken) * noise;
        result.breaking_unresolved -= broken;
    }
    return result;
}
