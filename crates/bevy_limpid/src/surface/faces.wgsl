// The faces of distant waves that are too small for the mesh.
//
// At a grazing angle a pixel spans many wavelengths of level water, so filtered slopes smear into slivers. A real wave
// stands up and hides those behind it, and the pixel sees one face. So part of the roughness is drawn as a random lean
// towards the eye, in a pattern that has the size of such faces in the picture. Its sizes and share are tuned by eye.

#import limpid::fields::bodies::local_water::local
#import limpid::fields::bodies::statistics::height_deviation
#import limpid::fields::waves::bindings::slopes
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::numbers::TAU
#import limpid::surface::slopes::Slopes
#import limpid::view::view::view

// It lends its compression as noise, which changes within a second or two.
const NOISE_CASCADE: u32 = 3u;
// The pixels that one tile of it spans, across and down.
const TILE_PIXELS: vec2f = vec2(250.0, 38.0);
// The shares of the unresolved slopes' and breaking's variance that are drawn, and the most of the slopes'.
const SLOPE_SHARE: f32 = 0.12;
const BREAKING_SHARE: f32 = 0.8;
const MOST_VARIANCE: f32 = 0.0008;

// A unit Gaussian, laid out by bearing and dip from each of two places where the eye has lately been. Those stand
// still, so the pattern stays with the water as the camera moves.
fn face_noise(rest: vec2f) -> f32 {
    let tiles_round = round(TAU / (view.pixel * TILE_PIXELS.x));
    var sum = 0.0;
    for (var i = 0; i < 2; i++) {
        let origin = frame.mesh.pattern_origins[i];
        let offset = rest - origin.xz;
        let dip = max(abs(origin.y - local.level), 0.5) * inverseSqrt(dot(offset, offset) + 1e-4);
        // The cascade's waves run one way, so one copy is mirrored.
        let bearing = atan2(offset.y, offset.x) / TAU * select(1.0, -1.0, i == 1);
        let uv = vec2(bearing * tiles_round, dip / (view.pixel * TILE_PIXELS.y) + 0.4 * f32(i));
        sum += origin.w * textureSampleLevel(slopes, repeating, uv, NOISE_CASCADE, 0.0).z;
    }
    let covariance = frame.waves.cascades[NOISE_CASCADE].slope_covariance;
    return sum * inverseSqrt(max(covariance.x + covariance.y, 1e-9));
}

// `eye` is the unit vector to the camera, which is `distance` metres away. The means stay as they were.
fn with_faces(filtered: Slopes, rest: vec2f, eye: vec3f, distance: f32) -> Slopes {
    var shape = filtered;
    let toward = eye.xz / max(length(eye.xz), 1e-4);
    let outer = toward.xyx * toward.xyy;
    let variance = max(dot(outer * vec3(1.0, 1.0, 2.0), shape.roughness), 1e-9);
    // Faces show where they are steeper than the line of sight, and until the tallest is under a pixel high.
    let rise = eye.y + 0.5 * max(-dot(shape.mesh_slope, eye.xz), 0.0);
    let shown = saturate(1.2 - 0.6 * rise * inverseSqrt(variance)) * f32(view.is_orthographic == 0u)
        * saturate(0.6 * height_deviation() / (distance * view.pixel));
    if shown > 0.02 {
        let noise = face_noise(rest);
        let drawn = shown * min(SLOPE_SHARE * variance, MOST_VARIANCE);
        shape.bump_slope += toward * sqrt(drawn) * noise;
        shape.bump_covariance += drawn * outer;
        shape.roughness -= drawn * outer;
        // `whitecaps` gives the memory 0.4 of the breaking's variance.
        let broken = shown * BREAKING_SHARE * max(shape.breaking_unresolved, 0.0);
        shape.breaking += sqrt(broken) * noise;
        shape.memory += sqrt(0.4 * broken) * noise;
        shape.breaking_unresolved -= broken;
    }
    return shape;
}
