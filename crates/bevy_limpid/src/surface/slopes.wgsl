// The slopes of the water within one pixel. Slopes that the pixel cannot resolve become roughness, so that their total
// variance is the same at every distance (Bruneton, Neyret and Holzschuch 2010). The fades were set by eye.

#import limpid::fields::bodies::bindings::trochoids
#import limpid::fields::bodies::current::{carried, copies_of, is_flowing}
#import limpid::fields::bodies::local_water::{
    authored_gain, gain_of, is_entered, local, ruffling, trochoid_range, unrolled,
}
#import limpid::fields::bodies::statistics::capillary_covariance
#import limpid::fields::waves::bindings::{anisotropic, slopes}
#import limpid::fields::waves::cascade::{cascade_uv, to_tiles}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{CASCADE_SIZE, DISPLACING_CASCADES}
#import limpid::maths::filters::{filtered_to, splined}
#import limpid::maths::footprint::Footprint
#import limpid::surface::displacement::{cascade_in_mesh, trochoid_in_mesh}
#import limpid::surface::stirring::stirring
#import limpid::surface::turbulence::{churn_in, turbulence_in}
#import limpid::view::view::is_plain

// Covariances are the variance along x, the variance along z and the covariance of the two.
struct Slopes {
    // The slope of the waves that the mesh follows, and its covariance. Only these waves can hide each other.
    mesh_slope: vec2f,
    mesh_covariance: vec3f,
    // What shorter waves add to it, and the covariance of that over many pixels.
    bump_slope: vec2f,
    bump_covariance: vec3f,
    // The covariance of the slopes within the pixel.
    roughness: vec3f,
    // The compression that breaks crests, and its greatest recent value, in standard deviations.
    breaking: f32,
    memory: f32,
    // The shares of the compression's variance that are drawn, and that lie within the pixel.
    breaking_resolved: f32,
    breaking_unresolved: f32,
}

// Slopes are filtered to this share of a pixel. The mips' own wide filter prevents shimmer. Set by eye.
const SHARPENING: f32 = 0.8;
// `FINEST` is the finest cascade that is read. A copy of it, shrunk by `CAPILLARY_SHRINK`, stands in for shorter
// ripples, and draws `CAPILLARY_SHARE` of their variance. The shrink is a whole number, so that the copy holds still
// when the anchor moves. Set by eye.
#ifdef MOBILE
const FINEST: u32 = 4u;
const CAPILLARY_SHRINK: f32 = 5.0;
const CAPILLARY_SHARE: f32 = 0.55;
#else
const FINEST: u32 = 5u;
const CAPILLARY_SHRINK: f32 = 3.0;
const CAPILLARY_SHARE: f32 = 0.85;
#endif
// Each cascade's mean memory of breaking, from a simulation of a process in its band.
const MEAN_MEMORY = array(0.64, 0.92, 1.24, 1.56, 0.0, 0.0);
// The memory of breaking varies by this share of the compression's variance. Set by eye.
const MEMORY_VARIANCE: f32 = 0.4;
// Waves run every way, so only about this share of their compression acts along the slope.
const CROWDING_SHARE: f32 = 0.75;
// Crowding shrinks the surface to no less than this share, which keeps a folding crest from standing on end.
const TIGHTEST_CROWDING: f32 = 0.4;
// How much unresolved crowding roughens the water at a grazing angle. Set by eye.
const GRAZING_ROUGHENING: f32 = 2.5;
// Ripples gather on the crests and windward faces of longer waves (Keller and Wright 1975). Their height grows by these
// powers of e for each standard deviation of those waves' compression, and of their slope up the wind. Set by eye.
const GATHERING: vec2f = vec2(0.33, 0.09);
// They are even in a pixel of this size, m. So far off, their patches would only shimmer.
const COARSEST_GATHERING: f32 = 0.65;
// Short waves have sharp crests and flat troughs: their slopes grow by this power of e for each standard deviation of
// their own height. Set by eye.
const PEAKING: f32 = 0.4;
// With cells this large, m, the mesh follows no wave, and the waves that queries have are not peaked.
const NO_MESH: f32 = 1e6;
// A cascade with less slope variance than this is too faint to show, and is not read.
const FAINTEST_VARIANCE: f32 = 1e-8;

// On the mobile path, the sums from `slopes_at_vertex`. The first column is the slope along x and z, the crowding and
// the breaking. The second starts with the memory of breaking.
var<private> from_vertices: mat2x4f;

// The share of a cascade's slopes that the vertices read. Slopes need more vertices to a wave than heights do.
fn cascade_in_vertices(index: u32, cell: f32) -> f32 {
#ifdef MOBILE
    return f32(index < DISPLACING_CASCADES)
        * saturate(2.0 - 6.0 * cell / frame.waves.cascades[index].shortest_wavelength);
#else
    return 0.0;
#endif
}

// The share of a band's variance that a filter passes, given its length and width in the band's shortest waves.
// A fit to a simulation of the mips and the sampler.
fn share_passed(filter_size: vec2f) -> f32 {
    let squared = filter_size * filter_size;
    return 1.0 / (1.0 + 0.83 * squared.x + dot(squared * squared, vec2(0.095, 12.7)));
}

// One cascade's slopes, compression and memory, filtered to the pixel, which is `width` metres wide.
fn cascade_in(pixel: Footprint, index: u32, width: f32) -> vec4f {
    let cascade = frame.waves.cascades[index];
    let texels_per_metre = length(cascade.axis) * f32(CASCADE_SIZE);
    let splined_share = select(
        0.0,
        saturate(2.0 - 2.0 * width * texels_per_metre),
        index < DISPLACING_CASCADES && cascade.is_splined != 0u && !is_plain,
    );
    let sides = SHARPENING * mat2x2(to_tiles(cascade, pixel.across), to_tiles(cascade, pixel.down));
    var sum = vec4(0.0);
    for (var turn = 0u; turn < copies_of(index); turn++) {
        let copy = carried(turn, copies_of(index), cascade.shortest_wavelength);
        let uv = cascade_uv(cascade, frame.waves.warp, pixel.centre - copy.shift);
        var texel = vec4(0.0);
        if splined_share < 1.0 {
            texel = filtered_to(slopes, anisotropic, uv, index, sides, SHARPENING * pixel.long * texels_per_metre);
        }
        if splined_share > 0.0 {
            texel = mix(texel, splined(slopes, anisotropic, uv, index), splined_share);
        }
        sum += copy.share * vec4(texel.xyz, texel.w - MEAN_MEMORY[index]);
    }
    return sum;
}

fn slopes_at_vertex(rest: vec2f, cell: f32) -> mat2x4f {
    var sums = mat2x4(vec4(local.level_slope + local.surge.slope, 0.0, 0.0), vec4(0.0));
    for (var i = 0u; i < DISPLACING_CASCADES; i++) {
        let cascade = frame.waves.cascades[i];
        let share = cascade_in_vertices(i, cell) * gain_of(i);
        if share * share * (cascade.slope_covariance.x + cascade.slope_covariance.y) >= FAINTEST_VARIANCE {
            let texel = share * cascade_in(Footprint(rest, vec2(0.0), vec2(0.0), 0.0, 0.0), i, 0.0);
            let crowding = CROWDING_SHARE * frame.waves.chop * texel.z;
            sums[0] += vec4(texel.xy, crowding, cascade.breaking_per_compression * texel.z);
            sums[1].x += cascade.breaking_share * texel.w;
        }
    }
    return sums;
}

// A factor whose mean square is 1, from a Gaussian `power` that has this variance.
fn lognormal(power: f32, variance: f32) -> f32 {
    return exp(min(power, 1.2) - variance);
}

// The share of the ripples' gathering and peaking that a pixel shows.
fn unevenness(pixel: Footprint) -> f32 {
    return saturate(1.3 - 1.3 / COARSEST_GATHERING * sqrt(pixel.long * pixel.short));
}

// The factor on the ripples' height that the longer waves in `so_far` set.
fn gathered(so_far: Slopes, pixel: Footprint) -> f32 {
    let powers = GATHERING * unevenness(pixel);
    let downwind = frame.wind.velocity / (length(frame.wind.velocity) + 1e-3);
    let covariance = so_far.mesh_covariance + so_far.bump_covariance;
    let variance = dot(downwind.xyx * downwind.xyy * vec3(1.0, 1.0, 2.0), covariance);
    let per_slope = powers.y * inverseSqrt(variance + so_far.roughness.x + so_far.roughness.y + 1e-4);
    return lognormal(
        powers.x * so_far.breaking + per_slope * dot(so_far.mesh_slope + so_far.bump_slope, downwind),
        powers.x * powers.x * so_far.breaking_resolved + per_slope * per_slope * variance,
    );
}

// Splits one cascade between slope and roughness, and returns its crowding: how much it compresses the surface.
fn add_cascade(total: ptr<function, Slopes>, index: u32, pixel: Footprint, filter_size: vec2f, cell: f32) -> f32 {
    let cascade = frame.waves.cascades[index];
    let gain = gain_of(index);
    let covariance = gain * gain * cascade.slope_covariance;
    let breaking_share = min(gain, 1.0) * cascade.breaking_share;
    let in_vertices = cascade_in_vertices(index, cell);
    if in_vertices == 1.0 {
        (*total).mesh_covariance += covariance;
        (*total).breaking_resolved += breaking_share * breaking_share;
        return 0.0;
    }
    let filtered = filter_size / cascade.shortest_wavelength;
    let fade = saturate(3.0 - 2.4 * filtered.y);
    let in_mesh = select(0.0, cascade_in_mesh(cascade.shortest_wavelength, cell), index < DISPLACING_CASCADES);
    let is_drawn = fade > 0.0 && covariance.x + covariance.y >= FAINTEST_VARIANCE;
    let passed = select(0.0, fade * fade * share_passed(filtered), is_drawn);
    var crowding = 0.0;
    if is_drawn {
        let texel = fade * (1.0 - in_vertices) * gain * cascade_in(pixel, index, filter_size.y);
        var peaking = 1.0;
        if index >= DISPLACING_CASCADES - u32(cell < NO_MESH) {
            let power = PEAKING * unevenness(pixel);
            peaking = lognormal(power * texel.z * inverseSqrt(covariance.x + covariance.y), power * power * passed);
        }
        (*total).mesh_slope += in_mesh * texel.xy;
        (*total).bump_slope += (1.0 - in_mesh) * peaking * texel.xy;
        (*total).breaking += cascade.breaking_per_compression * texel.z;
        (*total).memory += cascade.breaking_share * texel.w;
        crowding = CROWDING_SHARE * frame.waves.chop * texel.z;
    }
    let resolved = mix(passed, 1.0, in_vertices);
    (*total).mesh_covariance += resolved * in_mesh * in_mesh * covariance;
    (*total).bump_covariance += resolved * (1.0 - in_mesh * in_mesh) * covariance;
    (*total).roughness += (1.0 - resolved) * covariance;
    (*total).breaking_resolved += resolved * breaking_share * breaking_share;
    (*total).breaking_unresolved += (1.0 - resolved) * breaking_share * breaking_share;
    return crowding;
}

// The length and width of the filter on a pixel's slopes, m.
fn filter_for(pixel: Footprint) -> vec2f {
    return SHARPENING * vec2(pixel.long, max(pixel.short, pixel.long / frame.waves.anisotropy));
}

// The slopes of all waves in a pixel. Call `enter` and `stir` first. `cell` is the side of the mesh's cells there, m.
fn slopes_in(pixel: Footprint, cell: f32) -> Slopes {
    var total: Slopes;
    total.mesh_slope = from_vertices[0].xy;
    total.breaking = from_vertices[0].w;
    total.memory = from_vertices[1].x;
    let filter_size = filter_for(pixel);
    // Horizontal displacement crowds the water together on crests, which steepens every wave that rides there.
    var crowding = from_vertices[0].z;
    // Unrolled, since small GPUs are slow to index uniforms.
    crowding += add_cascade(&total, 0u, pixel, filter_size, cell);
    crowding += add_cascade(&total, 1u, pixel, filter_size, cell);
    crowding += add_cascade(&total, 2u, pixel, filter_size, cell);
    crowding += add_cascade(&total, 3u, pixel, filter_size, cell);
    ruffling.x *= gathered(total, pixel);
    var capillary = capillary_covariance();
    if FINEST < 5u {
        capillary += gain_of(5u) * gain_of(5u) * frame.waves.cascades[5].slope_covariance;
    }
    total.roughness += capillary;
    let fine = unrolled(pixel);
    let fine_size = filter_for(fine);
    crowding += add_cascade(&total, 4u, fine, fine_size, cell);
    if FINEST == 5u {
        crowding += add_cascade(&total, 5u, fine, fine_size, cell);
    }
    // At a grazing angle only crests show, so the crowding that the pixel cannot resolve steepens what is seen.
    let unresolved = total.roughness - capillary;
    let grazing = saturate(1.0 - 4.0 * pixel.short / pixel.long);
    total.roughness *= 1.0
        + GRAZING_ROUGHENING * frame.waves.chop * frame.waves.chop * (unresolved.x + unresolved.y) * grazing;
    // Close up, capillary ripples show too. The finest cascade, shrunk, stands in for them.
    let finest = frame.waves.cascades[FINEST];
    let capillary_fade = saturate(1.75 - 2.7 * CAPILLARY_SHRINK * fine_size.y / finest.shortest_wavelength);
    let finest_variance = finest.slope_covariance.x + finest.slope_covariance.y;
    if capillary_fade > 0.0 && finest_variance > FAINTEST_VARIANCE && !is_flowing() {
        let tiles = CAPILLARY_SHRINK * mat3x2(
            cascade_uv(finest, frame.waves.warp, fine.centre),
            to_tiles(finest, fine.across),
            to_tiles(finest, fine.down),
        );
        let texel = textureSampleGrad(
            slopes, anisotropic, tiles[0], FINEST, SHARPENING * tiles[1], SHARPENING * tiles[2],
        );
        let share = CAPILLARY_SHARE * capillary_fade * capillary_fade;
        let resolved = share * share_passed(CAPILLARY_SHRINK * fine_size / finest.shortest_wavelength);
        total.bump_slope += texel.xy * sqrt(share * (capillary.x + capillary.y) / finest_variance);
        total.bump_covariance += resolved * capillary;
        total.roughness -= resolved * capillary;
    }
    let count = trochoid_range().y;
    for (var i = trochoid_range().x; i < count && !is_plain; i++) {
        let wave = trochoids[i];
        let k = wave.wavenumber * wave.direction;
        let radians = vec2(dot(k, pixel.across), dot(k, pixel.down));
        let resolved = exp(-0.25 * dot(radians, radians));
        let phase = dot(k, pixel.centre) + wave.phase;
        let amplitude = authored_gain(wave.wavenumber) * wave.amplitude;
        let steepness = amplitude * k;
        let covariance = 0.5 * steepness.xyx * steepness.xyy;
        let in_mesh = trochoid_in_mesh(wave.wavenumber, cell);
        let slope = -resolved * sin(phase) * steepness;
        total.mesh_slope += in_mesh * slope;
        total.mesh_covariance += resolved * resolved * in_mesh * in_mesh * covariance;
        total.bump_slope += (1.0 - in_mesh) * slope;
        total.bump_covariance += resolved * resolved * (1.0 - in_mesh * in_mesh) * covariance;
        total.roughness += (1.0 - resolved * resolved) * covariance;
        crowding += resolved * cos(phase) * amplitude * wave.wavenumber;
    }
    let steepening = 1.0 / max(1.0 - crowding, TIGHTEST_CROWDING);
    total.mesh_slope *= steepening;
    total.bump_slope *= steepening;
    if is_entered() {
        total.mesh_slope += local.level_slope + local.surge.slope;
        total.mesh_covariance += local.surge.covariance;
#ifndef MOBILE
        total.bump_slope += churn_in(pixel);
#endif
    }
    total.mesh_slope += stirring.ripples.mesh_slope;
    total.mesh_covariance += stirring.ripples.mesh_slope.xyx * stirring.ripples.mesh_slope.xyy;
    total.bump_slope += stirring.ripples.bump_slope + stirring.ruffle.slope;
    total.bump_covariance += stirring.ripples.bump_slope.xyx * stirring.ripples.bump_slope.xyy
        + stirring.ruffle.variances.x * vec3(0.5, 0.5, 0.0);
    total.roughness += stirring.ruffle.variances.y * vec3(0.5, 0.5, 0.0);
    if is_flowing() {
        let turbulence = turbulence_in(pixel);
        total.bump_slope += turbulence.slope;
        total.bump_covariance += turbulence.variances.x * vec3(1.0, 1.0, 0.0);
        total.roughness += turbulence.variances.y * vec3(1.0, 1.0, 0.0);
    }
    return total;
}
