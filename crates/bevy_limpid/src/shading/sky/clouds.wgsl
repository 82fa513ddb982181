// One layer of cloud, seen from below: a map of its thickness, shaded as a slab. All factors are set by eye.

#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::{PATTERN_TEXELS, WEATHER_PATTERNS}
#import limpid::fields::weather::shared::CLOUD_TILE
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::medium::phase
#import limpid::view::view::view

// The height of the layer's base, and the Earth's radius, m.
const CLOUD_BASE: f32 = 1000.0;
const EARTH_RADIUS: f32 = 6.37e6;
// Haze reduces the cloud's contrast by a factor of e over this distance, m.
const HAZE_DISTANCE: f32 = 26000.0;
// The fine billows take this many different patterns on the way up the layer.
const STOREYS: f32 = 6.0;
#ifdef MOBILE
const MOST_STEPS: f32 = 6.0;
// The layer's thickness, m. It is thin here, or so few steps would show as slices.
const CLOUD_DEPTH: f32 = 130.0;
#else
const MOST_STEPS: f32 = 30.0;
const CLOUD_DEPTH: f32 = 480.0;
#endif
// A billow is shaded by comparing the cloud with that about this far towards the sun, m.
const SUNWARD_STEP: f32 = 130.0;
// Unbroken cloud has its greatest contrast in this wind, m/s.
const GLOOMIEST_WIND: f32 = 25.0;
// The tint of cloud that is lit by the blue sky alone.
const SHADE_TINT: vec3f = vec3(0.74, 0.98, 1.45);

// The cloud's thickness, spread evenly from about 0 to 1. `blur` is the finest detail wanted, m, and `share` is how far
// up the layer the place is.
fn cloud_pattern(place: vec2f, blur: f32, share: f32) -> f32 {
    let uv = frame.cloud.anchor + place / CLOUD_TILE;
    let level = log2(blur * PATTERN_TEXELS / CLOUD_TILE);
    let broad = textureSampleLevel(patterns, repeating, uv, WEATHER_PATTERNS, level).ba;
    var fine = 0.0;
    for (var i = 0.0; i < 2.0; i += 1.0) {
        let storey = floor(STOREYS * share) + i;
        let shifted = 19.0 * uv + 0.03 * broad + storey * vec2(0.37, 0.61);
        fine += (1.0 - abs(STOREYS * share - storey))
            * textureSampleLevel(patterns, repeating, shifted, WEATHER_PATTERNS, level + 4.2).a;
    }
    // The small billows distort the larger ones, which would otherwise stand as columns.
    let bent = 5.0 * uv.yx + 0.015 * broad.y + share * vec2(0.016 * fine, 0.012);
    let middle = textureSampleLevel(patterns, repeating, bent, WEATHER_PATTERNS, level + 2.3).ba;
    return 0.5 + 0.9 * (broad.x - 0.5) + 0.5 * (middle.y - 0.5) + (0.15 + 0.2 * sqrt(share)) * (fine - 0.5);
}

// How far a ray that climbs by the sine `rise` goes to reach a height above the round Earth, m.
fn distance_to_height(rise: f32, height: f32) -> f32 {
    let along = EARTH_RADIUS * max(rise, 0.0);
    return 2.0 * EARTH_RADIUS * height / (sqrt(along * along + 2.0 * EARTH_RADIUS * height) + along);
}

// The mean radiance of the cloud in a direction, after exposure. Overcast is brightest overhead (Moon and Spencer
// 1942), here with light from the sea and the air added, and what is left of the sun shows as a glow.
fn even_cloud(direction: vec3f) -> vec3f {
    let graded = mix(0.62 + 0.57 * max(direction.y, 0.0), 1.0, frame.cloud.sunlight);
    let glow = 0.8 + 2.0 * phase(dot(direction, frame.cloud.toward_sun), 0.35 + 0.2 * frame.cloud.sunlight);
    return frame.cloud.radiance * view.exposure * graded * glow;
}

// What unbroken cloud adds to the glow of the air, which the dimmed sun no longer lights.
fn cloud_haze(direction: vec3f) -> vec3f {
    return even_cloud(normalize(vec3(direction.x, 1e-4, direction.z))) * (1.0 - frame.cloud.sunlight);
}

// Premultiplied radiance and opacity, for a ray that is `width` radians wide. `stagger`, from 0 to 1, places the sample
// within each step. Varying it from pixel to pixel keeps the steps from showing as slices.
fn cloud_toward(direction: vec3f, width: f32, stagger: f32) -> vec4f {
    // A low ray crosses more of the layer.
    let steps = round(clamp(5.5 / max(direction.y, 0.01), 6.0, MOST_STEPS));
    let cover = frame.cloud.cover;
    let closed = 1.0 - frame.cloud.sunlight;
    // While any sunlight gets through, the cloud has a gap round the sun.
    let gap = 0.5 * frame.cloud.sunlight * smoothstep(0.97, 0.999, dot(direction, frame.cloud.toward_sun));
    let threshold = mix(1.2, 0.05, sqrt(cover) * (0.6 + 0.4 * cover)) - 0.5 * closed * closed + gap;
    let sunward = frame.cloud.toward_sun.xz / (frame.cloud.toward_sun.y * frame.cloud.toward_sun.y + 0.6);
    // A gale tears the cloud into light and dark.
    let gloom = mix(0.9, 2.0, saturate(length(frame.wind.velocity) / GLOOMIEST_WIND));
    // Brightness, premultiplied, and opacity.
    var sum = vec2(0.0);
    for (var i = 0.0; i < steps && sum.y < 0.98; i += 1.0) {
        let share = (i + stagger) / steps * frame.cloud.sunlight;
        let distance = distance_to_height(direction.y, CLOUD_BASE + CLOUD_DEPTH * share);
        let place = view.eye.xz + direction.xz * distance;
        // Detail much finer than a step would show as slices.
        let stride = CLOUD_DEPTH * frame.cloud.sunlight / (steps * max(direction.y, 0.05));
        let blur = max(width * distance * inverseSqrt(max(direction.y, 0.01)), 0.4 * min(stride, 300.0));
        let pattern = cloud_pattern(place, blur, share);
        let thickness = pattern - threshold - 0.5 * share * share;
        let opacity = (1.0 - sum.y)
            * (1.0 - exp(-max(thickness, 0.0) * (9.0 + 30.0 * thickness) / (steps * max(direction.y, 0.17))));
        if opacity > 0.002 {
            let lean = pattern - cloud_pattern(place + SUNWARD_STEP * sunward, blur, share + 0.1);
            let broken = mix(0.5, 1.45, exp(-6.0 * (pattern - threshold) * pow(1.0 - share, 3.0))) * exp(2.4 * lean);
            let unbroken = 0.94 * exp(gloom * (0.5 - pattern + 0.9 * lean));
            sum += opacity * vec2(mix(broken, unbroken, closed), 1.0);
        }
    }
    let detail = exp(-distance_to_height(direction.y, CLOUD_BASE) / HAZE_DISTANCE);
    let sealed = mix(sum, vec2(sum.x / max(sum.y, 1e-3) + 1.5 * f32(sum.y < 1e-3), 1.0), closed * closed);
    let hazed = mix(vec2(closed), sealed, detail);
    // What the sun does not reach is lit by the blue between the clouds.
    let shaded = frame.cloud.sunlight * saturate(1.25 - hazed.x / max(hazed.y, 1e-3));
    return vec4(even_cloud(direction) * hazed.x * mix(vec3(1.0), SHADE_TINT, shaded), hazed.y);
}
