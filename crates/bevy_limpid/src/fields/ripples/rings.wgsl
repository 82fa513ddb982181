// The mobile path's ripples: the rings that spread from a heap of water (Cauchy 1827, Poisson 1816). A moving object
// removes a heap where it was and adds one where it is, and the rings along its track add up to Kelvin's wake.
// The fades, and the other factors that have no name, were set by eye.

#import limpid::fields::bodies::still::field_at
#import limpid::fields::ripples::shared::{RING_FOURS, RIPPLE_CELLS}
#import limpid::gpu::frame::frame
#import limpid::gpu::shared::LIST
#import limpid::gpu::words::texel_of_words
#import limpid::maths::constants::GRAVITY

// Waves pass from the coarse window to the fine one between these wavenumbers, rad/m. Set by eye.
const CROSSOVER: vec2f = vec2(3.0, 5.5);
// 1 / (π√2), from the stationary-phase integral.
const RING_GAIN: f32 = 0.225;
// 2 / π, which gives the Gaussian heap a volume of 1.
const HEAP_GAIN: f32 = 0.637;
// A heap with a smaller radius than this, m, is drawn in the fine window. Set by eye.
const FINE_RADIUS: f32 = 0.4;
// Eddies widen a trail of foam at this speed, m/s. Set by eye.
const FOAM_SPREADING: f32 = 0.14;
// Foam fades by a factor of e in this many seconds, in the fine window and in the coarse one. Set by eye.
const FOAM_SECONDS: vec2f = vec2(0.8, 5.0);

@group(1) @binding(LIST) var list: texture_2d<u32>;

struct Ring {
    @builtin(position) position: vec4f,
    // From the window's minimum corner, m.
    @location(0) place: vec2f,
    // Where the water was displaced before, and after.
    @location(1) @interpolate(flat) centres: vec4f,
    // The ellipse's axis and radii.
    @location(2) @interpolate(flat) ellipse: vec4f,
    // The volumes before and after, m³; the age, s; and the foam.
    @location(3) @interpolate(flat) amounts: vec4f,
    // The radius within which it shows, m; its fade with age; and its window: 0 is the fine one.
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

// The square of the ellipse's half width along a direction, m².
fn squared_radius(ellipse: vec4f, direction: vec2f) -> f32 {
    let scaled = ellipse.zw * vec2(dot(direction, ellipse.xy), direction.y * ellipse.x - direction.x * ellipse.y);
    return dot(scaled, scaled);
}

// The height and the slopes from a heap of 1 m³, by stationary phase (Lamb 1932, §255).
fn spread(ring: Ring, offset: vec2f) -> vec3f {
    let age = ring.amounts.z;
    // The floor prevents division by zero at the centre.
    let distance = max(length(offset), 1e-3);
    let outward = offset / distance;
    let k = GRAVITY * age * age / (4.0 * distance * distance);
    let fine = smoothstep(CROSSOVER.x, CROSSOVER.y, k);
    let band = select(1.0 - fine, fine * saturate(3.0 - k / 12.0), ring.bounds.z == 0.0);
    let amplitude = band * RING_GAIN * k / distance * exp(-k * k * squared_radius(ring.ellipse, outward) / 8.0);
    let rings = amplitude * vec3(cos(k * distance), k * sin(k * distance) * outward);

    // The heap itself shows until it has had time to fall. It is drawn in the one window that suits its size.
    let area = ring.ellipse.z * ring.ellipse.w;
    let across = squared_radius(vec4(ring.ellipse.xy, 1.0 / ring.ellipse.zw), outward);
    let standing = exp(-0.75 * GRAVITY * age * age / ring.ellipse.w)
        * f32((ring.ellipse.w < FINE_RADIUS) == (ring.bounds.z == 0.0));
    let heap = standing * HEAP_GAIN / area * exp(-2.0 * across * distance * distance);
    return rings * (1.0 - standing) + heap * vec3(1.0, -4.0 * across * offset);
}

@fragment
fn fragment(ring: Ring) -> @location(0) vec4f {
    let offset = ring.place - ring.centres.zw;
    let from_middle = 2.0 * ring.position.xy / f32(RIPPLE_CELLS) - 1.0;
    let fade = ring.bounds.y * (1.0 - smoothstep(0.75, 1.0, length(offset) / ring.bounds.x))
        * (1.0 - smoothstep(0.7, 0.97, max(abs(from_middle.x), abs(from_middle.y))));
    let waves = ring.amounts.y * spread(ring, offset) - ring.amounts.x * spread(ring, ring.place - ring.centres.xy);
    let radii = ring.ellipse.zw + FOAM_SPREADING * ring.amounts.z;
    let inside = saturate(2.0 - 1.7 * squared_radius(vec4(ring.ellipse.xy, 1.0 / radii), offset));
    let life = select(FOAM_SECONDS.y, FOAM_SECONDS.x, ring.bounds.z == 0.0);
    return fade * vec4(waves, 0.85 * ring.amounts.w * inside * exp(-ring.amounts.z / life));
}
