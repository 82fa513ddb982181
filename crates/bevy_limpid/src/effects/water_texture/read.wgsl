// Reads the water texture, which `layout.wgsl` describes. Places are in metres from the anchor.

#import limpid::effects::water_texture::layout::{
    HEADER_ENTERING, HEADER_EYE, HEADER_MEDIUM, HEADER_SKYLIGHT, HEADER_SQUARES, HEADER_SUN, HEADER_WORLD, LEVELS,
    cell_of_level, first_place,
}
#import limpid::effects::water_texture::shared::{FINEST_SPAN, LEVEL_COLUMNS, LEVEL_ROWS}
#import limpid::maths::medium::{Medium, glow}
#import limpid::maths::open_water::{
    LEVEL_RISE, blurred_sun, blurred_window, gathered_glow, skylight_glow, upwelling_share,
}

// One layer's words, interpolated. The first word is read both as a float and as a pair.
struct Reading {
    height: f32,
    first: vec2f,
    second: vec2f,
    last: vec4f,
    is_inside: bool,
}

fn texels_in(water: texture_2d_array<u32>) -> u32 {
    return textureDimensions(water).x / LEVEL_COLUMNS;
}

fn header_at(water: texture_2d_array<u32>, index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(water, vec2i(vec2(index, LEVEL_ROWS * texels_in(water))), 0, 0));
}

// From a point of the game's world.
fn in_metres(water: texture_2d_array<u32>, point: vec3f) -> vec3f {
    let world = header_at(water, HEADER_WORLD);
    return (point - world.xyz) / select(1.0, world.w, world.w > 0.0) + header_at(water, HEADER_EYE).xyz;
}

fn medium_in(water: texture_2d_array<u32>) -> Medium {
    return Medium(
        header_at(water, HEADER_MEDIUM).rgb,
        header_at(water, HEADER_MEDIUM + 1u).rgb,
        header_at(water, HEADER_MEDIUM + 2u).rgb,
    );
}

// `span` is the side of the first square, m. Towards its edge a square blends into the next.
fn read_squares(water: texture_2d_array<u32>, place: vec2f, span: f32, layer: i32) -> Reading {
    let texels = texels_in(water);
    let centre = header_at(water, HEADER_SQUARES).xy;
    let offset = abs(place - centre) / (span * (0.5 - 2.0 / f32(texels)));
    let exact = max(log2(max(max(offset.x, offset.y), 1e-3)) + 1.0, 0.0);
    let blend = saturate(5.0 * fract(exact) - 4.0);
    var sum: Reading;
    sum.is_inside = exact < f32(LEVELS);
    for (var tap = 0u; tap < select(4u, 8u, blend > 0.0); tap++) {
        let level = min(u32(exact) + tap / 4u, LEVELS - 1u);
        let cell = cell_of_level(span, texels, level);
        let at = clamp((place - first_place(centre, cell, texels)) / cell, vec2(0.0), vec2(f32(texels) - 1.001));
        let far = vec2(tap % 2u, tap / 2u % 2u);
        let weights = select(1.0 - fract(at), fract(at), far == vec2(1u));
        let weight = weights.x * weights.y * select(1.0 - blend, blend, tap >= 4u);
        let texel = vec2(level % LEVEL_COLUMNS, level / LEVEL_COLUMNS) * texels + vec2u(at) + far;
        let words = textureLoad(water, vec2i(texel), layer, 0);
        sum.height += weight * bitcast<f32>(words.x);
        sum.first += weight * unpack2x16float(words.x);
        sum.second += weight * unpack2x16float(words.y);
        sum.last += weight * vec4(unpack2x16float(words.z), unpack2x16float(words.w));
    }
    return sum;
}

// Waves move water sideways, so this finds where the water that is now over a place rests.
fn resting_place(water: texture_2d_array<u32>, place: vec2f) -> vec2f {
    var rest = place;
    for (var i = 0; i < 4; i++) {
        rest = place - read_squares(water, rest, FINEST_SPAN, 0).second;
    }
    return rest;
}

// The radiance of open water along a ray from a depth, m. All the suns count as the first.
fn glow_along(water: texture_2d_array<u32>, depth: f32, ray: vec3f) -> vec3f {
    let medium = medium_in(water);
    let entering = header_at(water, HEADER_ENTERING);
    let skylight = header_at(water, HEADER_SKYLIGHT).rgb;
    let sunlight = max(entering.rgb - skylight, vec3(0.0));
    let sun = header_at(water, HEADER_SUN).xyz;
    let source = skylight_glow(medium, ray) * skylight + glow(medium, dot(ray, sun)) * sunlight;
    let underside = blurred_window(ray) * skylight + blurred_sun(ray, sun) * sunlight
        + upwelling_share(medium, abs(ray.y), entering.a) * entering.rgb;
    let from_surface = exp(-medium.attenuation * depth / max(ray.y, LEVEL_RISE)) * f32(ray.y >= LEVEL_RISE);
    return source * gathered_glow(medium, depth, ray.y, entering.a) + from_surface * underside;
}
