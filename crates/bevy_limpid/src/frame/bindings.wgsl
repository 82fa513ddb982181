// What a view's passes can read. `gpu/slots.rs` numbers the bindings, and `view/` fills the uniforms.
// Positions are in metres from an anchor near the camera, at the still level of the view's home, which is the body
// nearest to it, unless they are "from the eye".

#import limpid::bodies::records::{Body, Shore}
#import limpid::fields::sampling::{Cascade, Warp}
#import limpid::light::sky::SkyLight
#import limpid::ripples::records::RippleLevel
#import limpid::spray::records::Burst
#import limpid::weather::records::Air

// Where the lens is.
const IN_AIR: u32 = 0u;
const AT_WATERLINE: u32 = 1u;
const IN_WATER: u32 = 2u;

// Bits of `View::features`.
const SCREEN_RAYS: u32 = 1u;
const MIRROR: u32 = 2u;
const CEILING: u32 = 4u;
const CAUSTICS: u32 = 8u;
const SHAFTS: u32 = 16u;
const LAMPS: u32 = 32u;
// There are transparent things beyond the surface, and some of them are glass or multiply what is behind them.
const BEYOND: u32 = 64u;
const FILTERS: u32 = 128u;
const WAVE_SHADOWS: u32 = 256u;
const BOTH_SIDES: u32 = 512u;
const CONTACT_FOAM: u32 = 1024u;
// Nothing may twinkle.
const STEADY: u32 = 8192u;
// Lines of sight can pass through the sides of the home: the lens is in a lake or a river, or outside a glass tank.
const OPEN_SIDES: u32 = 16384u;

// The layers of `patterns`. Those of stylised bodies follow.
const LACE: u32 = 0u;
const WEATHER_PATTERNS: u32 = 1u;
// The generated ones, where any view is of the mobile or the VR tier.
const PAINTED_PATTERNS: u32 = 2u;

struct Probe {
    // To its box, which is 1 wide and centred on the origin.
    box_from_eye: mat4x4f,
    falloff: vec3f,
    // Half the size of what it shows, in the same units. Zero where that is far away.
    walls: vec3f,
    centre: vec3f,
}

// A point or spot light, with no shadows.
struct PlainLamp {
    // From the eye, m.
    position: vec3f,
    range: f32,
    // Candelas.
    intensity: vec3f,
    radius: f32,
    // A spot fades by the direction to it along this, plus the offset.
    axis: vec3f,
    offset: f32,
}

struct View {
    clip_from_eye: mat4x4f,
    eye_from_clip: mat4x4f,
    // Without TAA's jitter: for this frame, and for the last.
    steady_clip_from_eye: mat4x4f,
    last_clip_from_eye: mat4x4f,
    // Corner and size, in pixels.
    viewport: vec4f,
    eye: vec3f,
    // In the game's own units.
    eye_in_world: vec3f,
    units_per_metre: f32,
    // Its place on the sea, m.
    anchor: vec2f,
    exposure: f32,
    forward: vec3f,
    is_orthographic: u32,
    // The size of a pixel: rad in perspective, m in an orthographic view.
    pixel: f32,
    lens: u32,
    // Of the eye under the water, m.
    depth: f32,
    // See `inner_values.wgsl`.
    debug: u32,
    features: u32,
    // How far beyond the surface its transparent things are taken to be, m.
    layer_distance: f32,
    // The middles of the maps of relief and of ceilings.
    focus: vec2f,
    ceiling_centre: vec2f,
    mirror_from_eye: mat4x4f,
    eye_from_mirror: mat4x4f,
    dry_count: u32,
    probe_count: u32,
    probes: array<Probe, 8>,
    lamps: array<PlainLamp, 8>,
    lamp_count: u32,
    // Like `Sea::slow_cycle`, but it stands still in a headset.
    pattern_cycle: f32,
    // What the mesh measures its distances from.
    mesh_centre: vec2f,
    // See `vantages.rs`: two places, and the weight of each.
    vantages: array<vec4f, 2>,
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
    air: Air,
    ripples: array<RippleLevel, 4>,
    // Of the ripples too short for any cascade: variance of the slope along x, along z, and their covariance.
    capillary_covariance: vec3f,
    chop: f32,
    // The home's medium. Its coefficients are per metre.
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
    // No water rises or falls farther than this, m.
    reach: f32,
    // The clock, in cycles of 512 s.
    slow_cycle: f32,
    // Extinction at the still level, 1/m, and the height over which it falls by e, m.
    mist_density: f32,
    mist_height: f32,
    // How far the mist has drifted, in tiles of its pattern.
    mist_drift: vec2f,
    // The first layer of this frame's displacement, and of the last frame's.
    displacement_layers: vec2u,
    // No ripple or wake is higher than this, m. It is zero where there are none.
    ripple_reach: f32,
    // The rows of `bodies` that are in view.
    body_count: u32,
    // The anchor's place among the duckweed, m, and the share of the water that it covers.
    duckweed_anchor: vec2f,
    duckweed: f32,
}

// A Gerstner wave. Its phases are at the anchor, rad.
struct Trochoid {
    direction: vec2f,
    wavenumber: f32,
    amplitude: f32,
    phase: f32,
    last_phase: f32,
    padding: vec2f,
}

// The pixels that hold anything, for things out of the water and in it: their least corner taken from 65,535, and
// their greatest plus one. Both grow from zero.
struct Bounds {
    boxes: array<vec4u, 2>,
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var<uniform> sea: Sea;
@group(1) @binding(2) var<uniform> sky: SkyLight;
@group(1) @binding(5) var<uniform> bounds: Bounds;
@group(1) @binding(6) var repeating: sampler;
@group(1) @binding(7) var anisotropic: sampler;
@group(1) @binding(8) var clamping: sampler;
// In WebGL2, a depth texture reads as zero through anything else.
@group(1) @binding(35) var nearest: sampler;
@group(1) @binding(9) var displacement: texture_2d_array<f32>;
@group(1) @binding(10) var slopes: texture_2d_array<f32>;
@group(1) @binding(11) var patterns: texture_2d_array<f32>;
@group(1) @binding(12) var caustics: texture_2d_array<f32>;
// See `fields/nearby.wgsl`.
@group(1) @binding(13) var nearby: texture_2d_array<f32>;
// The sky, then each probe.
@group(1) @binding(14) var sky_maps: texture_2d_array<f32>;
@group(1) @binding(15) var sky_cube: texture_cube<f32>;
@group(1) @binding(16) var haze_map: texture_2d_array<f32>;
@group(1) @binding(17) var ceilings: texture_2d_array<f32>;
// The depth of the nearest water along the camera's axis, m: negative if that is its underside, and zero if there is
// none.
@group(1) @binding(18) var mask: texture_2d<f32>;
@group(1) @binding(19) var view_color: texture_2d<f32>;
// `survey/scene.wgsl` describes these two.
@group(1) @binding(21) var scene_color: texture_2d<f32>;
@group(1) @binding(23) var pyramid: texture_2d_array<f32>;
@group(1) @binding(24) var froxels: texture_3d<f32>;
@group(1) @binding(25) var mirror_color: texture_2d<f32>;
// The transparent things beyond the surface: their light and cover, premultiplied; and what their tints let through.
@group(1) @binding(27) var layer: texture_2d<f32>;
@group(1) @binding(28) var filters: texture_2d<f32>;
// See `surface/samples.wgsl`.
@group(1) @binding(22) var sample_depth: texture_depth_2d;
@group(1) @binding(30) var footprints: texture_2d<f32>;
@group(1) @binding(31) var<uniform> shore: Shore;

// Three words for each pixel: two for `surface/samples.wgsl`, and one for `survey/scene.wgsl`.
#ifdef WRITES_PIXELS
@group(1) @binding(36) var pixels: texture_storage_2d_array<r32uint, read_write>;

fn pixel_word(texel: vec2u, index: u32) -> u32 {
    return textureLoad(pixels, texel + vec2u(view.viewport.xy), index).r;
}

fn set_pixel_word(texel: vec2u, index: u32, word: u32) {
    textureStore(pixels, texel + vec2u(view.viewport.xy), index, vec4(word));
}
#else
@group(1) @binding(29) var pixels: texture_2d_array<u32>;

fn pixel_word(texel: vec2u, index: u32) -> u32 {
    return textureLoad(pixels, texel + vec2u(view.viewport.xy), index, 0).r;
}
#endif

// The first of `bodies` is the home. `gpu/lists.rs` fills these lists.
#ifdef FORWARD
@group(1) @binding(3) var<uniform> trochoids: array<Trochoid, 512>;
@group(1) @binding(4) var view_words: texture_2d<u32>;
@group(1) @binding(26) var mirror_depth: texture_2d<f32>;
@group(1) @binding(32) var<uniform> bodies: array<Body, 32>;
@group(1) @binding(33) var charts: texture_2d<u32>;
@group(1) @binding(34) var<uniform> bursts: array<Burst, 96>;
#ifdef MULTISAMPLED
@group(1) @binding(20) var view_depth: texture_multisampled_2d<f32>;
#else
@group(1) @binding(20) var view_depth: texture_2d<f32>;
#endif

fn texel_of_words(index: u32) -> vec2i {
    return vec2i(vec2(index % 2048u, index / 2048u));
}

fn chart_words(index: u32) -> vec4u {
    return textureLoad(charts, texel_of_words(index), 0);
}

fn word_at(index: u32) -> u32 {
    return chart_words(index / 4u)[index % 4u];
}

fn view_words_at(index: u32) -> vec4u {
    return textureLoad(view_words, texel_of_words(index), 0);
}

fn mirror_depth_at(texel: vec2i) -> f32 {
    return textureSampleLevel(mirror_depth, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(mirror_depth)), 0.0).r;
}
#else
@group(1) @binding(3) var<storage> trochoids: array<Trochoid>;
@group(1) @binding(4) var<storage> view_words: array<vec4u>;
@group(1) @binding(26) var mirror_depth: texture_depth_2d;
@group(1) @binding(32) var<storage> bodies: array<Body>;
@group(1) @binding(33) var<storage> charts: array<vec4u>;
@group(1) @binding(34) var<storage> bursts: array<Burst>;
#ifdef MULTISAMPLED
@group(1) @binding(20) var view_depth: texture_depth_multisampled_2d;
#else
@group(1) @binding(20) var view_depth: texture_depth_2d;
#endif

fn chart_words(index: u32) -> vec4u {
    return charts[index];
}

fn word_at(index: u32) -> u32 {
    return charts[index / 4u][index % 4u];
}

fn view_words_at(index: u32) -> vec4u {
    return view_words[index];
}

fn mirror_depth_at(texel: vec2i) -> f32 {
    return textureLoad(mirror_depth, texel, 0);
}
#endif

// Set by a shader that is only for views with none of the rarer things, so that their code folds away.
// `WaterView::is_plain` lists them.
var<private> is_plain: bool;

fn has(feature: u32) -> bool {
    return (view.features & feature) != 0u && !(is_plain && (feature & (MIRROR | LAMPS | BEYOND)) != 0u);
}

fn sun_count() -> u32 {
    return select(sky.sun_count, min(sky.sun_count, 1u), is_plain);
}

fn has_mist() -> bool {
    return !is_plain && sea.mist_density > 0.0;
}
