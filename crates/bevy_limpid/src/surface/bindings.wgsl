// What the surface's pass is given. `surface/uniform.rs` fills it.
// Positions are in metres from an anchor near the camera, at the still level, unless they are "from the eye".

#import limpid::fields::sampling::{Cascade, Warp}
#import limpid::light::sky::SkyLight

struct View {
    clip_from_eye: mat4x4f,
    eye_from_clip: mat4x4f,
    // Without TAA's jitter: for this frame, and for the last.
    steady_clip_from_eye: mat4x4f,
    last_clip_from_eye: mat4x4f,
    // Corner and size, in pixels.
    viewport: vec4f,
    eye: vec3f,
    // The eye's height above the crests, from which the mesh measures distance.
    clearance: f32,
    eye_in_world: vec3f,
    exposure: f32,
    forward: vec3f,
    is_orthographic: u32,
    // The size of a pixel: rad in perspective, m in an orthographic view.
    pixel: f32,
}

// Two copies of the streaks' pattern, on courses either side of the wind's.
struct Streaks {
    // Each one's first axis, in tiles per metre.
    axes: vec4f,
    anchors: vec4f,
    blend: f32,
    strength: f32,
}

struct Sea {
    cascades: array<Cascade, 6>,
    warp: Warp,
    streaks: Streaks,
    // Of the ripples too short for any cascade: variance of the slope along x, along z, and their covariance.
    capillary_covariance: vec3f,
    chop: f32,
    // The medium's coefficients are per metre.
    absorption: vec3f,
    // The most that the slopes' sampler stretches its footprint.
    anisotropy: f32,
    scattering: vec3f,
    // Standard deviation of the height, m.
    height_deviation: f32,
    backscattering: vec3f,
    // Standard deviation of the slope along any one direction.
    slope_deviation: f32,
    // In standard deviations of the squeeze.
    breaking_threshold: f32,
    whitecap_cover: f32,
    trochoid_count: u32,
    // The first layer of this frame's displacement, and of the last frame's.
    displacement_layers: vec2u,
}

// A Gerstner wave. Its phases are at the anchor, rad.
struct Trochoid {
    direction: vec2f,
    wavenumber: f32,
    amplitude: f32,
    phase: f32,
    last_phase: f32,
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var<uniform> sea: Sea;
@group(1) @binding(2) var<uniform> sky: SkyLight;
@group(1) @binding(3) var<storage> trochoids: array<Trochoid>;
@group(1) @binding(4) var displacement: texture_2d_array<f32>;
@group(1) @binding(5) var slopes: texture_2d_array<f32>;
@group(1) @binding(6) var lace: texture_2d<f32>;
@group(1) @binding(7) var sky_map: texture_2d<f32>;
@group(1) @binding(8) var sky_cube: texture_cube<f32>;
@group(1) @binding(9) var background: texture_2d<f32>;
#ifdef MULTISAMPLED
@group(1) @binding(10) var background_depth: texture_depth_multisampled_2d;
#else
@group(1) @binding(10) var background_depth: texture_depth_2d;
#endif
@group(1) @binding(11) var repeating: sampler;
@group(1) @binding(12) var anisotropic: sampler;
@group(1) @binding(13) var clamping: sampler;

// The unit vector from a point towards the camera.
fn toward_eye(from_eye: vec3f) -> vec3f {
    return select(-normalize(from_eye), -view.forward, view.is_orthographic != 0u);
}
