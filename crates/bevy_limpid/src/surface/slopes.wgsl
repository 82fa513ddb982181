// The shape of the water within one pixel. Slopes that the pixel cannot resolve become roughness, so that their
// total is the same at every distance (Bruneton, Neyret and Holzschuch 2010).

#import limpid::fields::bodies::bindings::trochoids
#import limpid::fields::bodies::current::{carried, copies_of, is_flowing}
#import limpid::fields::bodies::local_water::{authored_gain, gain_of, is_entered, local, trochoid_range}
#import limpid::fields::bodies::statistics::capillary_covariance
#import limpid::fields::bodies::turbulence::turbulence_at
#import limpid::fields::waves::bindings::{anisotropic, slopes}
#import limpid::fields::waves::cascade::{cascade_uv, to_tiles}
#import limpid::gpu::frame::frame
#import limpid::maths::constants::CASCADE_SIZE
#import limpid::maths::filters::{filtered_to, splined}
#import limpid::maths::footprint::Footprint
#import limpid::surface::displacement::{cascade_in_mesh, trochoid_in_mesh}
#import limpid::surface::stirring::stirring
#import limpid::view::view::is_plain

// Covariances are the variance along x, the variance along z and the covariance of the two.
struct Slopes {
    // The slope of the waves that the mesh follows, and so can hide behind each other, and its covariance.
    mesh_slope: vec2f,
    mesh_covariance: vec3f,
    // What shorter waves add to it, and the covariance of that over many pixels.
    bump_slope: vec2f,
    bump_covariance: vec3f,
    // Of the slopes within the pixel.
    roughness: vec3f,
    // The compression that breaks crests, and the most that it has been of late, in standard deviations.
    breaking: f32,
    memory: f32,
    // The share of their variance that lies within the pixel.
    breaking_unresolved: f32,
}

// The mips are made with a wide filter, so the slopes can be read a little finer than the pixel without shimmer.
const SHARPENING: f32 = 0.8;
// The finest cascade that is read; how far it is shrunk to stand in for shorter ripples, which is a whole number so that
// it holds still when the anchor moves; and the share of their variance that it then draws.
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

// What the vertices have read of the waves, on the tiers where they do: the slopes, the crowding and the breaking; and then
// the memory of breaking.
var<private> from_vertices: mat2x4f;

// The share of a cascade that the vertices read. They need more to a wave than its height does.
fn cascade_in_vertices(index: u32, cell: f32) -> f32 {
#ifdef MOBILE
    return f32(index < 4u) * saturate(2.0 - 6.0 * cell / frame.waves.cascades[index].shortest_wavelength);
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
    let splined_share = select(0.0, saturate(2.0 - 2.0 * width * texels_per_metre), index < 4u && cascade.is_splined != 0u && !is_plain);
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
    for (var i = 0u; i < 4u; i++) {
        let cascade = frame.waves.cascades[i];
        let share = cascade_in_vertices(i, cell) * gain_of(i);
        if share * share * (cascade.slope_covariance.x + cascade.slope_covariance.y) >= 1e-8 {
            let texel = share * cascade_in(Footprint(rest, vec2(0.0), vec2(0.0), 0.0, 0.0), i, 0.0);
            sums[0] += vec4(texel.xy, 0.75 * frame.waves.chop * texel.z, cascade.breaking_per_compression * texel.z);
            sums[1].x += cascade.breaking_share * texel.w;
        }
    }
    return sums;
}

// Shares one cascade out among slope and roughness, and gives the crowding that it makes.
fn add_cascade(shape: ptr<function, Slopes>, index: u32, pixel: Footprint, filter_size: vec2f, cell: f32) -> f32 {
    let cascade = frame.waves.cascades[index];
    let gain = gain_of(index);
    let covariance = gain * gain * cascade.slope_covariance;
    let in_vertices = cascade_in_vertices(index, cell);
    if in_vertices == 1.0 {
        (*shape).mesh_covariance += covariance;
        return 0.0;
    }
    let filtered = filter_size / cascade.shortest_wavelength;
    let fade = saturate(3.0 - 2.4 * filtered.y);
    let in_mesh = select(0.0, cascade_in_mesh(cascade.shortest_wavelength, cell), index < 4u);
    let breaking_share = min(gain, 1.0) * cascade.breaking_share;
    let is_drawn = fade > 0.0 && covariance.x + covariance.y >= 1e-8;
    var crowding = 0.0;
    if is_drawn {
        let texel = fade * (1.0 - in_vertices) * gain * cascade_in(pixel, index, filter_size.y);
        (*shape).mesh_slope += in_mesh * texel.xy;
        (*shape).bump_slope += (1.0 - in_mesh) * texel.xy;
        (*shape).breaking += cascade.breaking_per_compression * texel.z;
        (*shape).memory += cascade.breaking_share * texel.w;
        // Waves run every way, so only about three quarters of their compression acts along the slope.
        crowding = 0.75 * frame.waves.chop * texel.z;
    }
    let resolved = mix(select(0.0, fade * fade * share_passed(filtered), is_drawn), 1.0, in_vertices);
    (*shape).mesh_covariance += resolved * in_mesh * in_mesh * covariance;
    (*shape).bump_covariance += resolved * (1.0 - in_mesh * in_mesh) * covariance;
    (*shape).roughness += (1.0 - resolved) * covariance;
    (*shape).breaking_unresolved += (1.0 - resolved) * breaking_share * breaking_share;
    return crowding;
}

fn slopes_in(pixel: Footprint, cell: f32) -> Slopes {
    var shape: Slopes;
    var capillary = capillary_covariance();
    if FINEST < 5u {
        capillary += gain_of(5u) * gain_of(5u) * frame.waves.cascades[5].slope_covariance;
    }
    shape.mesh_slope = from_vertices[0].xy;
    shape.breaking = from_vertices[0].w;
    shape.memory = from_vertices[1].x;
    shape.roughness = capillary;
    let filter_size = SHARPENING * vec2(pixel.long, max(pixel.short, pixel.long / frame.waves.anisotropy));
    // Sideways motion crowds the water together on crests, which steepens every wave that rides there.
    var crowding = from_vertices[0].z;
    // Unrolled, since small GPUs are slow to index uniforms.
    crowding += add_cascade(&shape, 0u, pixel, filter_size, cell);
    crowding += add_cascade(&shape, 1u, pixel, filter_size, cell);
    crowding += add_cascade(&shape, 2u, pixel, filter_size, cell);
    crowding += add_cascade(&shape, 3u, pixel, filter_size, cell);
    crowding += add_cascade(&shape, 4u, pixel, filter_size, cell);
    if FINEST == 5u {
        crowding += add_cascade(&shape, 5u, pixel, filter_size, cell);
    }
    // At a grazing angle only crests show, so the crowding that the pixel cannot resolve steepens what is seen.
    let unresolved = shape.roughness - capillary;
    let grazing = saturate(1.0 - 4.0 * pixel.short / pixel.long);
    shape.roughness *= 1.0 + 2.5 * frame.waves.chop * frame.waves.chop * (unresolved.x + unresolved.y) * grazing;
    // Close up, capillary ripples show too. The finest cascade, shrunk, stands in for them.
    let finest = frame.waves.cascades[FINEST];
    let capillary_fade = saturate(1.75 - 2.7 * CAPILLARY_SHRINK * filter_size.y / finest.shortest_wavelength);
    let finest_variance = finest.slope_covariance.x + finest.slope_covariance.y;
    if capillary_fade > 0.0 && finest_variance > 1e-8 && !is_flowing() {
        let tiles = CAPILLARY_SHRINK * mat3x2(
            cascade_uv(finest, frame.waves.warp, pixel.centre),
            to_tiles(finest, pixel.across),
            to_tiles(finest, pixel.down),
        );
        let texel = textureSampleGrad(slopes, anisotropic, tiles[0], FINEST, SHARPENING * tiles[1], SHARPENING * tiles[2]);
        let share = CAPILLARY_SHARE * capillary_fade * capillary_fade;
        let resolved = share * share_passed(CAPILLARY_SHRINK * filter_size / finest.shortest_wavelength);
        shape.bump_slope += texel.xy * sqrt(
            share * (capillary.x + capillary.y) / finest_variance,
        );
        shape.bump_covariance += resolved * capillary;
        shape.roughness -= resolved * capillary;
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
        shape.mesh_slope += in_mesh * slope;
        shape.mesh_covariance += resolved * resolved * in_mesh * in_mesh * covariance;
        shape.bump_slope += (1.0 - in_mesh) * slope;
        shape.bump_covariance += resolved * resolved * (1.0 - in_mesh * in_mesh) * covariance;
        shape.roughness += (1.0 - resolved * resolved) * covariance;
        crowding += resolved * cos(phase) * amplitude * wave.wavenumber;
    }
    // The floor keeps a folding crest from standing on end.
    let steepening = 1.0 / max(1.0 - crowding, 0.4);
    shape.mesh_slope *= steepening;
    shape.bump_slope *= steepening;
    if is_entered() {
        shape.mesh_slope += local.level_slope + local.surge.slope;
        shape.mesh_covariance += local.surge.covariance;
    }
    shape.mesh_slope += stirring.ripples.mesh_slope;
    shape.mesh_covariance += stirring.ripples.mesh_slope.xyx * stirring.ripples.mesh_slope.xyy;
    shape.bump_slope += stirring.ripples.bump_slope + stirring.ruffle.slope;
    shape.bump_covariance += stirring.ripples.bump_slope.xyx * stirring.ripples.bump_slope.xyy
        + stirring.ruffle.variances.x * vec3(0.5, 0.5, 0.0);
    shape.roughness += stirring.ruffle.variances.y * vec3(0.5, 0.5, 0.0);
    if is_flowing() {
        let turbulence = turbulence_at(pixel.centre, pixel.across, pixel.down);
        shape.bump_slope += turbulence.slope;
        shape.bump_covariance += turbulence.variances.x * vec3(1.0, 1.0, 0.0);
        shape.roughness += turbulence.variances.y * vec3(1.0, 1.0, 0.0);
    }
    return shape;
}
