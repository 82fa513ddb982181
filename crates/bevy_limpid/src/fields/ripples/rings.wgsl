// The rings that spread from a heap of water (Cauchy 1827, Poisson 1816). An object that moves takes a heap from where it
// was and leaves one where it is, and those of its whole way add up to Kelvin's wake.

#import limpid::fields::bodies::still::field_at
#import limpid::fields::ripples::shared::{RING_FOURS, RIPPLE_CELLS}
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::LIST
#import limpid::gpu::words::texel_of_words

const GRAVITY: f32 = 9.81;
// The two windows share out the waves between these wavenumbers, rad/m.
const CROSSOVER: vec2f = vec2(3.0, 5.5);

@group(1) @binding(LIST) var list: texture_2d<u32>;

struct Ring {
    @builtin(position) position: vec4f,
    // From the window's least corner, m.
    @location(0) place: vec2f,
    // Where the water was displaced before, and after.
    @location(1) @interpolate(flat) centres: vec4f,
    // The ellipse's axis and radii.
    @location(2) @interpolate(flat) ellipse: vec4f,
    // The volumes before and after, m³; the age, s; and the foam.
    @location(3) @interpolate(flat) amounts: vec4f,
    // How far it shows, m; the share that is left; and the window.
    @location(4) @interpolate(flat) bounds: vec3f,
}

fn row(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(list, texel_of_words(index), 0));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ring {
    let first = RING_FOURS * (index / 6u);
    var ring = Ring(vec4(0.0), vec2(0.0), row(first), row(first + 1u), row(first + 2u), row(first + 3u).xyz);
    let window = frame.ripples.levels[u32(ring.bounds.z)];
    ring.centres += field_at(0u, window.corner + ring.centres.zw).flow.xyxy * ring.amounts.z;
    let corner = (vec2(0x16u, 0x34u) >> vec2(index % 6u)) & vec2(1u);
    ring.place = ring.centres.zw + (2.0 * vec2f(corner) - 1.0) * ring.bounds.x;
    ring.position = vec4(vec2(1.0, -1.0) * (2.0 * ring.place / (window.cell * f32(RIPPLE_CELLS)) - 1.0), 0.0, 1.0);
    return ring;
}

// The square of the ellipse's radius as a wave that travels this way feels it, m².
fn squared_radius(ellipse: vec4f, direction: vec2f) -> f32 {
    let scaled = ellipse.zw * vec2(dot(direction, ellipse.xy), direction.y * ellipse.x - direction.x * ellipse.y);
    return dot(scaled, scaled);
}

// The height and the slopes from a heap of 1 m³, by stationary phase (Lamb 1932, §255).
fn spread(ring: Ring, offset: vec2f) -> vec3f {
    let age = ring.amounts.z;
    let distance = max(length(offset), 1e-3);
    let outward = offset / distance;
    let k = GRAVITY * age * age / (4.0 * distance * distance);
    let fine = smoothstep(CROSSOVER.x, CROSSOVER.y, k);
    let band = select(1.0 - fine, fine * saturate(3.0 - k / 12.0), ring.bounds.z == 0.0);
    let amplitude = band * 0.225 * k / distance * exp(-k * k * squared_radius(ring.ellipse, outward) / 8.0);
    let rings = amplitude * vec3(cos(k * distance), k * sin(k * distance) * outward);

    // Until it has had time to fall, the heap itself is there. It lies in the window that is as coarse as it is.
    let area = ring.ellipse.z * ring.ellipse.w;
    let across = squared_radius(vec4(ring.ellipse.xy, 1.0 / ring.ellipse.zw), outward);
    let standing = exp(-0.75 * GRAVITY * age * age / ring.ellipse.w) * f32((ring.ellipse.w < 0.4) == (ring.bounds.z == 0.0));
    let heap = standing * 0.637 / area * exp(-2.0 * across * distance * distance);
    return rings * (1.0 - standing) + heap * vec3(1.0, -4.0 * across * offset);
}

@fragment
fn fragment(ring: Ring) -> @location(0) vec4f {
    let offset = ring.place - ring.centres.zw;
    let from_middle = 2.0 * ring.position.xy / f32(RIPPLE_CELLS) - 1.0;
    let fade = ring.bounds.y * (1.0 - smoothstep(0.75, 1.0, length(offset) / ring.bounds.x))
        * (1.0 - smoothstep(0.7, 0.97, max(abs(from_middle.x), abs(from_middle.y))));
    let waves = ring.amounts.y * spread(ring, offset) - ring.amounts.x * spread(ring, ring.place - ring.centres.xy);
    // Eddies widen a trail as it ages. Tuned by eye.
    let radii = ring.ellipse.zw + 0.14 * ring.amounts.z;
    let inside = saturate(2.0 - 1.7 * squared_radius(vec4(ring.ellipse.xy, 1.0 / radii), offset));
    return fade * vec4(waves, 0.85 * ring.amounts.w * inside * exp(-ring.amounts.z / select(5.0, 0.8, ring.bounds.z == 0.0)));
}
