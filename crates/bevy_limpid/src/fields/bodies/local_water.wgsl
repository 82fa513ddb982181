// The local water: what one body is like at one point. The twin of `limpid_core`'s `query/local_water.rs`.
// A pass calls `enter`, and later code reads `local`. Before that call, the water is the reference body's open water.

#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::influence::controlled
#import limpid::fields::bodies::still::{Field, IS_COAST, field_at, floor_at, has_map, is_ocean}
#import limpid::fields::surf::curl::{Curl, curl_in_mesh, with_curl}
#import limpid::fields::surf::surge::{Surge, scaled_surge, surge_at}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{
    AUTHORED_BUDGET, BREAKING_BUDGET, CHOP_BUDGET, DISPLACING_CASCADES, FETCH_OCTAVES, FETCH_PER_FLOW, LAPPING_HEIGHT,
    LAST_SURF_CASCADE, SLOSH_GAINS, WAVELET_CASCADE,
}
#import limpid::maths::footprint::{Footprint, footprint_of}
#import limpid::maths::numbers::TAU

// How much of the surf is worked out: none, its height, or its slope and foam too.
const NO_SURF: u32 = 0u;
const SURF_HEIGHT: u32 = 1u;
const WHOLE_SURF: u32 = 2u;

// Walls keep the wind off the water, and leave this share of the finest ripples. Set by eye.
const WALLED_RIPPLES: f32 = 0.1;
// They raise the wavelets' cascade to this RMS slope, which focuses light on a pool's floor, but by at most this gain.
const WALLED_SLOPE: vec2f = vec2(0.13, 2.2);

// `Floor` and `Field` in `still.wgsl` describe the fields that have no comment here.
struct LocalWater {
    is_entered: bool,
    body: u32,
    // The body that a river is blending into.
    host: u32,
    blend: f32,
    edge: f32,
    is_on_step: bool,
    level: f32,
    level_slope: vec2f,
    depth: f32,
    depth_slope: vec2f,
    flow: vec2f,
    foam: f32,
    // The weights of the four cascades that move the mesh, and of the two that only tilt its normals.
    gains: vec4f,
    ripples: vec2f,
    // The weight of the wavelets, which only inland water has.
    wavelets: f32,
    // The range of its Gerstner waves in `trochoids`, and the weights of the long and the short ones.
    trochoids: vec2u,
    authored: vec2f,
    surge: Surge,
}

var<private> local: LocalWater;
// The effect of gusts on the ripples: a factor on their height, and the angle by which they are turned, rad.
var<private> ruffling: vec2f = vec2(1.0, 0.0);

// Whether `enter` has run. Without water maps it is constant, so the compiler removes the code that reads `local`.
fn is_entered() -> bool {
#ifdef WATER_MAPS
    return local.is_entered;
#else
    return false;
#endif
}

// The cascades' weights at a fetch, in octaves from 1 m. `half` is 0 for the first four, and 1 for the last two and the
// wavelets.
fn grown(fetch: f32, half: u32) -> vec4f {
    let below = min(u32(fetch), FETCH_OCTAVES - 2u);
    return mix(
        frame.bodies.growth[2u * below + half],
        frame.bodies.growth[2u * below + 2u + half],
        saturate(fetch - f32(below)),
    );
}

// One body's water, before any host or influence changes it.
fn own_water(body: u32, place: vec2f, blur: f32, detail: u32) -> LocalWater {
    let bed = floor_at(body, place);
    var field: Field;
    // Far from a coast's water map, its field has no effect.
    if !IS_COAST || bed.inside > 0.0 {
        field = field_at(body, place);
    }
    var own = LocalWater(
        true, body, body, field.blend, bed.edge, field.is_on_step, field.level, field.level_slope, bed.depth,
        bed.depth_slope, field.flow, field.foam,
        vec4(1.0), vec2(1.0), 0.0, bodies[body].trochoids, vec2(1.0), Surge(),
    );
    if !has_map(body) {
        return own;
    }
    if is_ocean(body) {
        own.gains = mix(own.gains, min(grown(field.fetch, 0u), vec4(1.0)), bed.inside);
        own.ripples = mix(own.ripples, min(grown(field.fetch, 1u).xy, vec2(1.0)), bed.inside);
        if detail != NO_SURF {
            own.surge = surge_at(place, bed.depth, bed.depth_slope, blur, detail == WHOLE_SURF);
        }
    } else {
        // Running water raises its own ripples, as a longer fetch would.
        let fetch = min(max(field.fetch, log2(1.0 + FETCH_PER_FLOW * length(field.flow))), bodies[body].longest_fetch);
        let least = SLOSH_GAINS * bodies[body].slosh;
        let covariance = frame.waves.cascades[WAVELET_CASCADE].slope_covariance;
        let steepest = min(WALLED_SLOPE.x * inverseSqrt(covariance.x + covariance.y + 1e-12), WALLED_SLOPE.y);
        let short = max(grown(fetch, 1u).xyz, vec3(steepest * bodies[body].slosh, 0.0, least.y));
        own.gains = max(grown(fetch, 0u), vec4(0.0, 0.0, 0.0, least.x));
        own.ripples = short.xy * vec2(1.0, mix(1.0, WALLED_RIPPLES, bodies[body].slosh));
        own.wavelets = min(short.z, CHOP_BUDGET * max(bed.depth + LAPPING_HEIGHT, 0.0) / frame.bodies.wavelet_deviation);
    }
    // The surf's trains replace the waves of their bands, and the depth limits the rest.
    let has_trains = own.surge.has_trains;
    let room = max(bed.depth + LAPPING_HEIGHT, 0.0);
    let budgets = vec4(vec2(BREAKING_BUDGET), mix(CHOP_BUDGET, BREAKING_BUDGET, has_trains.y), CHOP_BUDGET);
    own.gains = min(
        own.gains * (1.0 - vec4(has_trains.xxy, 0.0)) + vec4(own.surge.left.xxy, 0.0),
        budgets * room / frame.bodies.deviations,
    );
    own.authored.x = 1.0 - has_trains.z + own.surge.left.z;
    own.authored = min(own.authored, AUTHORED_BUDGET * room / max(bodies[body].amplitudes, vec2(1e-6)));
    return own;
}

// Blends a river into its host.
fn joined(river: LocalWater, host: LocalWater) -> LocalWater {
    let blend = abs(river.blend);
    var both = river;
    both.host = host.body;
    both.level = mix(river.level, host.level, blend);
    both.level_slope = mix(river.level_slope, host.level_slope, blend);
    both.depth += both.level - river.level;
    both.flow = mix(river.flow, host.flow, blend);
    both.foam = mix(river.foam, host.foam, blend);
    both.gains = mix(river.gains, host.gains, blend);
    both.ripples = mix(river.ripples, host.ripples, blend);
    both.wavelets = mix(river.wavelets, host.wavelets, blend);
    both.surge = scaled_surge(host.surge, blend);
    both.trochoids = select(river.trochoids, host.trochoids, blend > 0.5);
    both.authored = select(river.authored, host.authored, blend > 0.5) * abs(2.0 * blend - 1.0);
    return both;
}

// Sets `local`. `place` is where the water rests, and `blur` the finest detail wanted, m.
fn enter(body: u32, place: vec2f, blur: f32, detail: u32) {
    enter_untouched(body, place, blur, detail);
    apply_influences(place);
}

// Sets `local`, without the influences.
fn enter_untouched(body: u32, place: vec2f, blur: f32, detail: u32) {
#ifdef COAST
    local = own_water(0u, place, blur, detail);
#else ifdef WATER_MAPS
    // A loop that cannot be unrolled, so that the surf is compiled once.
    let turns = 1 + i32(any(bodies[body].hosts >= vec2(0)));
    var next = i32(body);
    for (var turn = 0; turn < turns && next >= 0; turn++) {
        let own = own_water(u32(next), place, blur, detail);
        if turn == 0 {
            local = own;
        } else {
            local = joined(local, own);
        }
        next = select(-1, select(bodies[body].hosts.x, bodies[body].hosts.y, own.blend > 0.0), own.blend != 0.0);
    }
#endif
}

fn apply_influences(place: vec2f) {
#ifdef COAST
#else ifdef WATER_MAPS
    let control = controlled(vec3(place.x, local.level, place.y), local.flow, local.foam);
    local.flow = control.flow;
    local.foam = control.foam;
    local.gains *= control.left;
    local.ripples *= control.left;
    local.wavelets *= control.left;
    local.authored *= control.left;
    local.surge = scaled_surge(local.surge, control.left);
#endif
}

// Keeps as much of a breaker's lip as a mesh with cells of this size, m, can follow, with its slope and its foam.
fn fit_curl(cell: f32) {
#ifdef WATER_MAPS
    local.surge.curl = with_curl(Curl(), local.surge.curl, curl_in_mesh(local.surge.curl, cell));
    local.surge.slope += local.surge.curl.slope;
    local.surge.roller = mix(local.surge.roller, local.surge.curl.frayed, local.surge.curl.share);
    local.surge.foam = mix(local.surge.foam, local.surge.curl.frayed, local.surge.curl.share);
#endif
}

// A breaker's face and lip are far longer than their plan, which would stretch any pattern on them. This lays the pixel
// out along them instead. A lip is about `LIP_STRETCH` times as long as its plan. Set by eye.
fn unrolled(pixel: Footprint) -> Footprint {
    const LIP_STRETCH: f32 = 8.0;
    if !is_entered() || local.surge.deviation == 0.0 {
        return pixel;
    }
    let heading = local.surge.onward / (length(local.surge.onward) + 1e-3);
    let curl = local.surge.curl;
    let stretch = mix(max(-dot(local.surge.slope, heading), 0.0), LIP_STRETCH, curl.share) * heading;
    return footprint_of(
        pixel.centre + curl.offset.xz - heading * (local.surge.heights.x + curl.offset.y),
        pixel.across + stretch * dot(heading, pixel.across),
        pixel.down + stretch * dot(heading, pixel.down),
    );
}

// A cascade's weight in the local water.
fn gain_of(cascade: u32) -> f32 {
    if !is_entered() {
        return select(ruffling.x, 1.0, cascade < DISPLACING_CASCADES);
    }
    return select(ruffling.x * local.ripples[cascade % 2u], local.gains[cascade % 4u], cascade < DISPLACING_CASCADES);
}

// The first of the local water's Gerstner waves, and the one after its last.
fn trochoid_range() -> vec2u {
    return select(vec2(0u, frame.bodies.trochoid_count), local.trochoids, is_entered());
}

// A Gerstner wave's weight in the local water.
fn authored_gain(wavenumber: f32) -> f32 {
    let is_long = wavenumber * frame.waves.cascades[LAST_SURF_CASCADE].shortest_wavelength < TAU;
    return select(1.0, select(local.authored.y, local.authored.x, is_long), is_entered());
}
