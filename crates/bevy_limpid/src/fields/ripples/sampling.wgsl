// Reads the ripples' maps: the height, m; the slope along x and z; and the foam.
// Places are where the water now is, not where it rests, so that a wake stays with its boat in any sea.
// The fades, and the other factors that have no name, were set by eye.

#import limpid::fields::nearby::bindings::nearby
#import limpid::fields::nearby::shared::FIRST_RIPPLE_LAYER
#import limpid::fields::ripples::shared::{RIPPLE_CELLS, RIPPLE_LEVELS}
#import limpid::fields::waves::bindings::anisotropic
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::filters::splined

// The ripples' first layer in `nearby`.
#ifdef MOBILE
const RIPPLE_LAYERS: u32 = 0u;
#else
const RIPPLE_LAYERS: u32 = FIRST_RIPPLE_LAYER;
#endif

// The weight of each level's foam. Coarse levels hold old foam, which is thin. Set by eye.
const FOAM_WEIGHTS: vec4f = vec4(0.9, 0.85, 0.75, 0.8);
// This many levels are fine enough to hold fresh foam and to cast caustics.
const FINE_LEVELS: u32 = 2u;
// A refracted ray turns by this share of the slope: 1 less the inverse of the refractive index.
const RAY_BENDING: f32 = 0.25;
// A level's caustics wash out beyond a path of about this many of its cells. Set by eye.
const FOCUS_CELLS: f32 = 60.0;
// The most that the caustics change the light, as a share of its mean. Set by eye.
const CAUSTIC_CONTRAST: f32 = 0.9;

struct Ripples {
    // The part of the slope that the mesh follows, and the rest.
    mesh_slope: vec2f,
    bump_slope: vec2f,
    foam: f32,
    // From 0 to 1: foam that is still heaped up, and the smooth lane that a hull leaves.
    froth: f32,
    slick: f32,
}

fn level_holds(level: u32, place: vec2f) -> bool {
    let offset = place - frame.ripples.levels[level].corner;
    return all(offset > vec2(0.0)) && all(offset < vec2(frame.ripples.levels[level].cell * f32(RIPPLE_CELLS)));
}

// From 0 well inside a level to 1 at its edge. `maps.wgsl` fades the level out by this. An idle level's cell is zero,
// which the floor guards against.
fn beyond_level(level: u32, place: vec2f) -> f32 {
    let it = frame.ripples.levels[level];
    let from_middle = (place - it.corner) / (max(it.cell, 1e-6) * f32(RIPPLE_CELLS)) - 0.5;
    return smoothstep(0.36, 0.48, sqrt(length(min(from_middle * from_middle, vec2(1.0)))));
}

fn ripple_uv(level: u32, place: vec2f) -> vec2f {
    let it = frame.ripples.levels[level];
    return ((place - it.corner) / it.cell + vec2f(it.first_texel)) / f32(RIPPLE_CELLS);
}

// The share of a level that a mesh with cells of this size, m, can follow. `mesh/lod.rs` counts the rest as error.
fn level_in_mesh(level: u32, cell: f32) -> f32 {
    return saturate(1.5 - 0.5 * cell / frame.ripples.levels[level].cell);
}

fn ripple_height(place: vec2f, cell: f32) -> f32 {
    if frame.ripples.reach == 0.0 {
        return 0.0;
    }
    var sum = 0.0;
    for (var level = 0u; level < RIPPLE_LEVELS; level++) {
        if level_holds(level, place) && level_in_mesh(level, cell) > 0.0 {
            let texel = splined(nearby, repeating, ripple_uv(level, place), RIPPLE_LAYERS + level);
            sum += level_in_mesh(level, cell) * texel.x;
        }
    }
    // A soft limit. The clamp keeps `tanh` from overflowing on some GPUs.
    return frame.ripples.reach * tanh(clamp(sum / frame.ripples.reach, -5.0, 5.0));
}

// `sides` are those of the pixel, and `cell` that of the mesh, m.
fn ripples_in(place: vec2f, sides: mat2x2f, cell: f32) -> Ripples {
    var ripples: Ripples;
    let longest = max(length(sides[0]), length(sides[1]));
    for (var level = 0u; level < RIPPLE_LEVELS && frame.ripples.reach > 0.0; level++) {
        if !level_holds(level, place) {
            continue;
        }
        let size = frame.ripples.levels[level].cell;
        let uv = ripple_uv(level, place);
#ifdef MOBILE
        // There are no mips, so waves fade as pixels outgrow them.
        var texel = textureSampleLevel(nearby, repeating, uv, level, 0.0);
        texel = vec4(texel.xyz * saturate(1.5 - 0.25 * longest / size), texel.w);
#else
        let tiles = sides * (1.0 / (size * f32(RIPPLE_CELLS)));
        var texel = splined(nearby, repeating, uv, RIPPLE_LAYERS + level);
        if longest > size {
            let filtered = textureSampleGrad(nearby, anisotropic, uv, RIPPLE_LAYERS + level, tiles[0], tiles[1]);
            texel = mix(texel, filtered, saturate(longest / size - 1.0));
        }
#endif
        ripples.mesh_slope += level_in_mesh(level, cell) * texel.yz;
        ripples.bump_slope += (1.0 - level_in_mesh(level, cell)) * texel.yz;
        // The coarsest level's foam shows only beyond the level before it.
        let foam = texel.w * select(1.0, beyond_level(RIPPLE_LEVELS - 2u, place), level == RIPPLE_LEVELS - 1u);
        ripples.foam = max(ripples.foam, foam * FOAM_WEIGHTS[level]);
        ripples.froth = max(ripples.froth, texel.w * f32(level < FINE_LEVELS));
        ripples.slick = max(ripples.slick, saturate(6.0 * foam) * f32(level >= FINE_LEVELS));
    }
    return ripples;
}

// The ripples' caustics: the light `path` metres along a ray that enters the water at `entry`, over its mean.
// Crests focus light in proportion to their curvature. `blur` is in metres.
fn ripple_caustic(entry: vec2f, path: f32, blur: f32) -> f32 {
    var focus = 0.0;
    for (var level = 0u; level < FINE_LEVELS && frame.ripples.reach > 0.0; level++) {
        let size = frame.ripples.levels[level].cell;
        if level_holds(level, entry) {
            let uv = ripple_uv(level, entry);
            let layer = RIPPLE_LAYERS + level;
            let step = vec2(0.5 / f32(RIPPLE_CELLS), 0.0);
            let mip = log2(max((blur + 0.01 * path) / size, 1.0));
            let curvature = textureSampleLevel(nearby, repeating, uv + step, layer, mip).y
                - textureSampleLevel(nearby, repeating, uv - step, layer, mip).y
                + textureSampleLevel(nearby, repeating, uv + step.yx, layer, mip).z
                - textureSampleLevel(nearby, repeating, uv - step.yx, layer, mip).z;
            // Far past the focus, the pattern washes out.
            focus -= RAY_BENDING * path * curvature / size / (1.0 + pow(path / (FOCUS_CELLS * size), 2.0));
        }
    }
    // An odd function, so that the mean stays 1.
    return 1.0 + CAUSTIC_CONTRAST * focus * inverseSqrt(0.6 + focus * focus);
}
