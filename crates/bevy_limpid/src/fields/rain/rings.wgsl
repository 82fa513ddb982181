// Makes a tile of the rings that raindrops leave. It holds half of the drops, since `surface/ruffling.wgsl` lays
// two copies over each other.

#import limpid::fields::nearby::shared::{NEARBY_TEXELS, RAIN_LAYER}
#import limpid::fields::rain::diameter::drop_diameter
#import limpid::fields::rain::shared::RAIN_CYCLE
#import limpid::fields::rain::tile::{RAIN_TILE, RING_SECONDS}
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::OUTPUT
#import limpid::maths::numbers::TAU
#import limpid::maths::random::{paired, random}

// The cells along each side of the tile. Each is as wide as the largest ring's radius.
const CELLS: u32 = 8u;
// More rings than this in a cell cannot be told apart, so past 35 mm/h they grow steeper instead.
const MOST_RINGS: f32 = 48.0;
// The least group velocity of any ripple, m/s, which leaves a ring calm in the middle. That ripple is 4.4 cm long.
const SLOWEST_GROUP: f32 = 0.178;
// A ring's slope over the cube of the drop's diameter, 1/mm³, and the most for any drop. Set by eye.
const SLOPE_PER_VOLUME: f32 = 0.065;
const STEEPEST_RING: f32 = 1.2;
// The golden ratio's fraction, which staggers the rings' ages evenly.
const GOLDEN_FRACTION: f32 = 0.618034;

@group(1) @binding(OUTPUT) var output: texture_storage_2d_array<rgba16float, write>;

// The slope along the radius, m, at an age, s, for a drop of some diameter, mm. The profile was set by eye.
fn ring_slope(radius: f32, age: f32, diameter: f32) -> f32 {
    let outward = radius - SLOWEST_GROUP * age;
    let width = 0.018 + 0.075 * age;
    let envelope = smoothstep(-0.018, 0.008, outward) * (1.0 - smoothstep(0.1 * width, width, outward));
    let fading = (1.0 - age / RING_SECONDS) * inverseSqrt(1.0 + radius / 0.012);
    // Crests outrun the group, and shorter ones lead.
    let phase = TAU * (outward / 0.036 + outward * outward / (0.07 * width) - 2.2 * age);
    return min(SLOPE_PER_VOLUME * diameter * diameter * diameter, STEEPEST_RING) * envelope * fading * sin(phase);
}

@compute @workgroup_size(8, 8, 1)
fn make_rings(@builtin(global_invocation_id) id: vec3u) {
    let side = RAIN_TILE / f32(CELLS);
    let place = (vec2f(id.xy) + 0.5) / f32(NEARBY_TEXELS) * f32(CELLS);
    let wanted = 0.5 * frame.rain.drop_rate * side * side * RING_SECONDS;
    let rings = min(wanted, MOST_RINGS);
    var slope = vec2(0.0);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let cell = vec2i(place) + vec2(neighbour % 3, neighbour / 3) - 1;
        let wrapped = vec2u(cell) % CELLS;
        for (var slot = 0u; f32(slot) < rings; slot++) {
            let key = (slot * CELLS + wrapped.y) * CELLS + wrapped.x;
            let lives = frame.rain.seconds / RING_SECONDS + fract(GOLDEN_FRACTION * f32(key));
            let chance = random(paired(key, u32(lives) % u32(round(RAIN_CYCLE / RING_SECONDS))));
            let offset = (place - vec2f(cell) - chance.xy) * side;
            let radius = length(offset);
            if chance.z < rings - f32(slot) && radius < side {
                let diameter = drop_diameter(chance.w);
                slope += offset / max(radius, 1e-4) * ring_slope(radius, fract(lives) * RING_SECONDS, diameter);
            }
        }
    }
    slope *= sqrt(sqrt(wanted / rings));
    textureStore(output, id.xy, RAIN_LAYER, vec4(slope, dot(slope, slope), 0.0));
}
