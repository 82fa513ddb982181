// Draws the sheets of waterfalls: clear at the lip, then white in ropes, which tear apart. The pattern is tied to the time
// at which water left the lip, so it falls and stretches with that water. Sizes and shares are set by eye.

#import limpid::effects::sprites::sprite::lit_spray
#import limpid::effects::waterfalls::jets::{break_up_of, flight_of, heading_of, jet_between, jets}
#import limpid::effects::waterfalls::shared::SHEET_QUADS
#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::patterns::bindings::patterns
#import limpid::fields::patterns::shared::FROTH
#import limpid::fields::waves::bindings::anisotropic
#import limpid::maths::fresnel::reflectance_from_air
#import limpid::maths::numbers::{HALF_LIMIT, TAU}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::shading::sky::reflection::sky_toward
#import limpid::view::screen::toward_eye
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// The layers, in the order that they are drawn.
const MIRRORED: u32 = 0u;
const INNER: u32 = 1u;
// The sheet fades in over the river for this many metres before the lip.
const LEAD: f32 = 0.6;
// A reflection is drawn this far above the pool, m, clear of its waves.
const POOL_TOPS: f32 = 0.35;
// A pool's waves scatter the rest of it.
const ROUGH_POOL: f32 = 0.4;
// The share of the sun's light that reaches the shaded side of a rope, through it and off its neighbours.
const BOUNCED_LIGHT: vec3f = vec3(0.2, 0.27, 0.27);

struct Varyings {
    @builtin(position) position: vec4f,
    // Under MSAA a pixel's centre can lie far outside a small triangle, where its values would be nonsense.
    @location(0) @interpolate(perspective, centroid) point: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    // Metres along the lip, seconds since leaving it, metres fallen, and metres inside the sheet's side.
    @location(2) place: vec4f,
    // Its thickness, m, the fall after which it has broken up, m, its opacity, and the share of it that is reflected.
    @location(3) @interpolate(perspective, centroid) body: vec4f,
    // The radiance of white water in the shade, and what the sun adds.
    @location(4) @interpolate(perspective, centroid) shaded: vec3f,
    @location(5) @interpolate(perspective, centroid) sunlit: vec3f,
    // Its layer, and its body's row.
    @location(6) @interpolate(flat) kind: vec2u,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
    let triangle = corner / 3u;
    let count = jets[0].count;
    let strip = triangle / (2u * SHEET_QUADS);
    let layer = strip / count;
    let step = (vec2(corner % 3u + triangle % 2u) >> vec2(0u, 1u)) & vec2(1u);
    let row = f32(triangle / 2u % SHEET_QUADS + step.y) - 1.0;
    let jet = jet_between(strip % count, f32(step.x));
    let speed = length(jet.velocity) + 0.1;
    let age = select(1.03 * jet.seconds * pow(max(row, 1e-6) / f32(SHEET_QUADS - 1u), 1.15), -LEAD / speed * f32(layer != INNER), row < 0.0);

    // The sheet is thrown in ropes, and its sides curl back to meet its inner face.
    let ropes = sin(1.9 * jet.along + 1.3 * sin(0.83 * jet.along)) + 0.6 * sin(4.3 * jet.along);
    let side = exp(-jet.inside / (0.15 + jet.thickness));
    let inner = select(0.6 * side, 1.0 - 0.4 * side, layer == INNER) * select(saturate(6.0 * age), 1.0, layer == INNER);
    let flight = flight_of(jet, age, (1.0 + 0.05 * ropes) * mix(1.0, 0.62, inner));
    let heading = heading_of(jet);
    var out: Varyings;
    out.point = jet.lip + flight[0] + vec3(0.0, 0.02 - 0.8 * inner * jet.thickness, 0.0);
    let onward = normalize(flight[1] + 1e-3 * heading);
    out.normal = heading * -onward.y + vec3(0.0, dot(onward, heading), 0.0);
    out.place = vec4(jet.along, age, -flight[0].y, jet.inside);
    out.body = vec4(jet.thickness * speed / (length(flight[1]) + 0.1), break_up_of(jet), f32(row >= 0.0), 1.0);
    out.shaded = lit_spray(out.point, 1.0, 0.0);
    out.sunlit = lit_spray(out.point + 0.3 * out.normal, 1.0, 1.0) - out.shaded;
    out.kind = vec2(layer, jet.body);

    var shown = out.point;
    if layer == MIRRORED {
        // Where the line of sight to its mirror image comes down to the pool.
        let pool = jet.lip.y - jet.drop;
        let below = vec3(shown.x, min(2.0 * pool - shown.y, pool), shown.z);
        shown = below * saturate((pool + POOL_TOPS) / min(below.y, -1e-3));
        out.body.w = ROUGH_POOL * reflectance_from_air(toward_eye(below).y) * saturate(-2.0 * (pool + POOL_TOPS));
    }
    out.position = select(vec4(2.0, 2.0, 0.0, 1.0), view.clip_from_eye * vec4(shown, 1.0), jet.span > 0.0);
    return out;
}

// The froth pattern, which repeats every `width` metres along the lip and `rate` times a second.
fn falling(in: Varyings, width: f32, rate: f32) -> vec4f {
    let left = fract(view.slow_cycle * SLOW_CYCLE_SECONDS * rate) - in.place.y * rate;
    let uv = vec2(in.place.x / width, left) + 0.37 * f32(in.kind.x == INNER);
    return textureSample(patterns, anisotropic, uv, FROTH);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let fallen = max(in.place.z, 0.0);
    let inside = max(in.place.w, 0.0);
    let scale = clamp(in.body.y / 6.0, 0.25, 3.0);
    let ropes = textureSample(patterns, anisotropic, vec2(in.place.x / (9.0 * scale), 0.02 * in.place.y + 0.3), FROTH);
    let broad = falling(in, 4.5 * scale, 0.5);
    let fine = falling(in, 1.3 * scale, 1.0);
    let lumps = 0.45 * ropes.b + 0.35 * broad.b + 0.2 * fine.b;
    let grain = mix(fine.a, broad.a, 0.4);

    // Air gets in first where the sheet is thick and rough. Later the thin parts between the ropes open.
    let broken = fallen / in.body.y;
    var white = saturate(5.5 * broken + 2.4 * (lumps - 0.68) + 0.9 * (grain - 0.5) + 0.3 * exp(-4.0 * inside));
    let torn = 0.56 * sqrt(saturate(1.1 * broken)) + 0.75 * exp(-inside / (0.08 + 0.07 * fallen)) + 0.3 * exp(-40.0 * in.body.x);
    var cover = saturate((0.75 * lumps + 0.25 * grain + 0.1 - torn) * mix(9.0, 3.5, saturate(broken)));

    let eye = toward_eye(in.point);
    let facing = normalize(in.normal) * select(-1.0, 1.0, dot(in.normal, eye) > 0.0);
    let across = normalize(vec3(-in.normal.z, 0.0, in.normal.x + 1e-4));
    let bumps = (ropes.rg - 0.5) * vec2(1.0, 0.0) + (broad.rg - 0.5) + 0.7 * (fine.rg - 0.5);
    let normal = normalize(facing - mix(0.45, 1.5, white) * (bumps.x * across + 0.4 * bumps.y * cross(across, facing)));

    let sun = sky.suns[0].direction;
    let lit = saturate(0.35 + 0.8 * dot(normal, sun) + 0.8 * saturate(-dot(eye, sun)) * (1.0 - lumps));
    let open = mix(vec3(0.16, 0.24, 0.26), vec3(1.05), saturate(2.1 * lumps + 0.7 * grain - 0.95));
    let foam = (in.shaded * (0.8 + 0.2 * normal.y) + 1.1 * in.sunlit * mix(BOUNCED_LIGHT, vec3(1.0), lit)) * open;

    // Clear water tints what is behind it, glows with its first bubbles, and mirrors the sky.
    let kept = exp(-(bodies[in.kind.y].absorption + vec3(0.3, 0.12, 0.2)) * 5.0 * in.body.x);
    let mirrored = reflectance_from_air(saturate(dot(normal, eye))) + 0.03;
    let ray = reflect(-eye, normal);
    let glint = 25.0 * pow(saturate(dot(ray, sun)), 300.0) * in.sunlit;
    let reflected = sky_toward(in.point, vec3(ray.x, abs(ray.y), ray.z), 0.05) * saturate(0.8 + 2.0 * ray.y) + glint;
    let murk = saturate(1.4 - 1.4 * kept.g) * saturate(0.3 + 8.0 * fallen);
    var clear = vec4(mirrored * reflected + 0.13 * murk * kept * (in.shaded + in.sunlit), mix(murk, 1.0, mirrored));
    var color = mix(clear, vec4(foam, 1.0), white * white * (3.0 - 2.0 * white));
    if is_stylized(in.kind.y) {
        let light = select(in.shaded + 0.7 * in.sunlit, vec3(1.0), bodies[in.kind.y].style.is_unlit != 0u);
        let is_foam = saturate(20.0 * (broad.b * 0.6 + ropes.b * 0.4 + 0.25 * min(broken, 1.0) - 0.62));
        color = vec4(light * mix(bodies[in.kind.y].style.shallow_color, bodies[in.kind.y].style.foam_color, is_foam), 1.0);
        cover = saturate(20.0 * (cover - 0.1));
    }
    color *= cover * in.body.z * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
    color *= select(vec4(1.0), vec4(0.42, 0.5, 0.52, 0.8), in.kind.x == INNER);
    return min(color * in.body.w * select(1.0, 2.0 * fine.b, in.kind.x == MIRRORED), vec4(HALF_LIMIT));
}
