// What gusts and rain do to a pixel of the surface.

#import limpid::fields::nearby::bindings::nearby
#import limpid::fields::nearby::shared::RAIN_LAYER
#import limpid::fields::occlusion::overhang::shelter_at
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{PATTERN_TEXELS, WEATHER_PATTERNS}
#import limpid::fields::rain::drops::raindrops_at
#import limpid::fields::rain::tile::RAIN_TILE
#import limpid::fields::waves::bindings::anisotropic
#import limpid::gpu::frame::frame
#import limpid::maths::filters::filtered_to
#import limpid::maths::numbers::{GOLDEN_TURN, TAU}
#import limpid::view::shared::ANCHOR_GRID
#import limpid::view::view::{is_plain, view}

// The slope variance that a gust of strength 1 adds: about that of the ripples in a fresh breeze.
const GUST_VARIANCE: f32 = 0.02;

// Slopes that are added to the waves'.
struct Ruffle {
    slope: vec2f,
    // Of both directions together: what is drawn, and what lies within the pixel.
    variances: vec2f,
}

// The variance of the wind's ripples over its mean, and the angle by which the wind has turned, rad.
// `sides` are the pixel's, m. It is linear in the map, so that the mean is the same at every distance.
fn wind_at(place: vec2f, sides: mat2x2f) -> vec2f {
    var wind = vec2(1.0, 0.0);
    for (var i = 0; i < 2; i++) {
        let reading = frame.wind.readings[i];
        if reading.w > 0.0 {
            let uv = reading.xy + place * reading.z;
            let tiles = sides * reading.z;
            let texels_long = PATTERN_TEXELS * max(length(tiles[0]), length(tiles[1]));
            let texel = filtered_to(patterns, anisotropic, uv, WEATHER_PATTERNS, tiles, texels_long).rg;
            let change = reading.w * (texel * 255.0 - 128.0) / 127.0;
            wind = vec2(wind.x * max(1.0 + change.x, 0.0), wind.y + 0.3 * change.y);
        }
    }
    return wind;
}

// The ripples under local gusts, which need no wind. Their lengths, from 30 cm to 5, are tuned by eye.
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
    let steepness = sqrt(2.0 * GUST_VARIANCE * min(strength, 4.0) / WAVES);
    var heading = vec2(190.0, 90.0);
    var bend = 0.0;
    for (var i = 0.0; i < WAVES; i += 1.0) {
        // Whole cycles in the anchor's 64 m grid, and in the clock's slow cycle.
        let k = round(heading) * (TAU / ANCHOR_GRID);
        let radians = k * sides;
        let resolved = exp(-0.25 * dot(radians, radians));
        let phase = dot(k, place) + bend - TAU * fract(view.slow_cycle * round(80.0 * sqrt(9.81 * length(k))));
        ruffle.slope += resolved * steepness * cos(phase) * normalize(k);
        ruffle.variances += 0.5 * steepness * steepness * vec2(resolved * resolved, 1.0 - resolved * resolved);
        bend += 0.7 * sin(phase);
        heading = 1.18 * GOLDEN_TURN * heading;
    }
    return ruffle;
}

// Two copies of the tile of rings, one turned by the angle of a 3-4-5 triangle so that both fit the anchor's grid.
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
