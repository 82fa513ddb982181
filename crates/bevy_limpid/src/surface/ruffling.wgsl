// The ripples that gusts and rain add to a pixel of the surface. The factors that have no name were set by eye.

#import limpid::fields::nearby::bindings::nearby
#import limpid::fields::nearby::shared::RAIN_LAYER
#import limpid::fields::occlusion::overhang::shelter_at
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{PATTERN_TEXELS, WEATHER_PATTERNS}
#import limpid::fields::rain::drops::raindrops_at
#import limpid::fields::rain::tile::RAIN_TILE
#import limpid::fields::waves::bindings::anisotropic
#import limpid::gpu::frame::frame
#import limpid::maths::constants::{GRAVITY, PAINTED_RANGE, PAINTED_ZERO}
#import limpid::maths::filters::filtered_to
#import limpid::maths::numbers::{GOLDEN_TURN, TAU}
#import limpid::view::shared::ANCHOR_GRID
#import limpid::view::view::{is_plain, view}

// The slope variance that a gust of strength 1 adds: about that of the ripples in a fresh breeze.
const GUST_VARIANCE: f32 = 0.02;
// Gusts that overlap add up to at most this strength. Set by eye.
const STRONGEST_GUST: f32 = 4.0;
// The longest gust ripple's cycles across the anchor's grid, along x and z. Each of the others is shorter than the last
// by this ratio, so they run from 30 cm to 5 cm. Set by eye.
const FIRST_CYCLES: vec2f = vec2(190.0, 90.0);
const WAVE_RATIO: f32 = 1.18;
// A wave's cycles in the clock's slow cycle, for each rad/s of its frequency: about `SLOW_CYCLE_SECONDS` / 2π.
const CYCLES_PER_FREQUENCY: f32 = 80.0;
// The most that the wind's map turns the wind, rad. Set by eye.
const MOST_VEERING: f32 = 0.3;

// Slopes that are added to the waves'.
struct Ruffle {
    slope: vec2f,
    // The slope's variance, summed over both directions: the part that is drawn, and the part within the pixel.
    variances: vec2f,
}

// The variance of the wind's ripples over its mean, and the angle by which the wind has turned, rad.
// `sides` are the pixel's, m. The result is linear in the wind's map, so the mean is the same at every distance.
fn wind_at(place: vec2f, sides: mat2x2f) -> vec2f {
    var wind = vec2(1.0, 0.0);
    for (var i = 0; i < 2; i++) {
        let reading = frame.wind.readings[i];
        if reading.w > 0.0 {
            let uv = reading.xy + place * reading.z;
            let tiles = sides * reading.z;
            let texels_long = PATTERN_TEXELS * max(length(tiles[0]), length(tiles[1]));
            let texel = filtered_to(patterns, anisotropic, uv, WEATHER_PATTERNS, tiles, texels_long).rg;
            let change = reading.w * (texel * 255.0 - PAINTED_ZERO) / PAINTED_RANGE;
            wind = vec2(wind.x * max(1.0 + change.x, 0.0), wind.y + MOST_VEERING * change.y);
        }
    }
    return wind;
}

// The ripples under local gusts, which need no wind.
fn gusts_at(place: vec2f, sides: mat2x2f) -> Ruffle {
    var strength = 0.0;
    let count = frame.wind.gust_count;
    for (var i = 0u; i < count && !is_plain; i++) {
        let gust = frame.wind.gusts[i];
        let offset = (place - gust.xy) / gust.z;
        let ragged = 1.0 + 0.25 * sin(4.0 * offset.x + 2.0 * sin(3.0 * offset.y + gust.x));
        strength += gust.w * pow(saturate(1.0 - ragged * dot(offset, offset) / 1.25), 2.0);
    }
    var ruffle: Ruffle;
    if strength == 0.0 {
        return ruffle;
    }
    const WAVES: f32 = 12.0;
    let steepness = sqrt(2.0 * GUST_VARIANCE * min(strength, STRONGEST_GUST) / WAVES);
    var heading = FIRST_CYCLES;
    var bend = 0.0;
    for (var i = 0.0; i < WAVES; i += 1.0) {
        // Whole numbers of cycles fit the anchor's grid and the clock's slow cycle, so nothing jumps when either wraps.
        let k = round(heading) * (TAU / ANCHOR_GRID);
        let radians = k * sides;
        let resolved = exp(-0.25 * dot(radians, radians));
        let cycles = round(CYCLES_PER_FREQUENCY * sqrt(GRAVITY * length(k)));
        let phase = dot(k, place) + bend - TAU * fract(view.slow_cycle * cycles);
        ruffle.slope += resolved * steepness * cos(phase) * normalize(k);
        ruffle.variances += 0.5 * steepness * steepness * vec2(resolved * resolved, 1.0 - resolved * resolved);
        bend += 0.7 * sin(phase);
        heading = WAVE_RATIO * GOLDEN_TURN * heading;
    }
    return ruffle;
}

// The rain's rings. On the desktop they are two copies of a tile. One is turned by the angle of a 3-4-5 triangle, so
// that both fit the anchor's grid.
fn rain_at(point: vec3f, place: vec2f, sides: mat2x2f) -> Ruffle {
    var ruffle: Ruffle;
    if is_plain || frame.rain.drop_rate == 0.0 {
        return ruffle;
    }
#ifdef MOBILE
    let drops = raindrops_at(place, sqrt(length(sides[0]) * length(sides[1])));
    return Ruffle(drops.xy, drops.zw);
#else
    for (var copy = 0; copy < 2; copy++) {
        let axis = select(vec2(1.0, 0.0), vec2(0.8, 0.6), copy == 1);
        let turn = mat2x2(axis, vec2(-axis.y, axis.x));
        let tiles = transpose(turn) * sides * (0.8 / RAIN_TILE);
        // A slow shear, which also fits that grid, keeps the tiles from lining up.
        let shear = 0.35 * sin(place.yx * (TAU / ANCHOR_GRID) * select(vec2(5.0, 7.0), vec2(6.0, 4.0), copy == 1));
        let uv = (place + 0.5 * shear) * turn / RAIN_TILE;
        let texel = textureSampleGrad(nearby, anisotropic, uv, RAIN_LAYER, tiles[0], tiles[1]);
        let drawn = dot(texel.xy, texel.xy);
        ruffle.slope += turn * texel.xy;
        ruffle.variances += vec2(drawn, max(texel.z - drawn, 0.0));
    }
    let exposed = 1.0 - shelter_at(point);
    return Ruffle(ruffle.slope * exposed, ruffle.variances * exposed * exposed);
#endif
}
