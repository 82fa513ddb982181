// The spray that a gale tears off breaking crests. Sprites start everywhere, but each shows only while the crest that
// it left, which travels on with it, is breaking. Sizes and shares are set by eye.

#import limpid::effects::spray::shared::SPINDRIFT_WINDS
#import limpid::effects::sprites::shapes::{DROP, PUFF, covered}
#import limpid::effects::sprites::sprite::{
    FAINTEST_SPRITE, SHUTTER, Sprite, flown, is_in_view, lit_spray, no_sprite, scattered_start, sprite,
}
#import limpid::fields::bodies::local_water::{NO_SURF, enter, gain_of, is_entered, local}
#import limpid::fields::waves::bindings::slopes
#import limpid::fields::waves::cascade::cascade_uv
#import limpid::gpu::frame::frame
#import limpid::gpu::samplers::repeating
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::surface::heights::clipmap::depth_of
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// A sprite's lives in one slow cycle of the clock. Each lasts 1.6 s.
const LIVES: f32 = 320.0;
const LIFE: f32 = SLOW_CYCLE_SECONDS / LIVES;
// The speed of the waves that make most whitecaps, m/s.
const CREST_SPEED: f32 = 5.0;
// Only the longest cascades' waves throw spray.
const BREAKING_CASCADES: u32 = 3u;
// The share of the sprites that are puffs of mist. The rest are drops.
const PUFF_SHARE: f32 = 0.55;

// The surface's compression now, and its recent maximum, in standard deviations.
fn breaking_at(place: vec2f) -> vec2f {
    var sum = vec2(0.0);
    for (var i = 0u; i < BREAKING_CASCADES; i++) {
        let cascade = frame.waves.cascades[i];
        let texel = textureSampleLevel(slopes, repeating, cascade_uv(cascade, frame.waves.warp, place), i, 0.0);
        sum += min(gain_of(i), 1.0) * vec2(
            cascade.breaking_per_compression * texel.z, cascade.breaking_share * texel.w,
        );
    }
    return sum;
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    let index = corner / 3u;
    let lives = view.slow_cycle * LIVES + random(index).x;
    let chance = random(paired(index, u32(lives) % u32(LIVES)));
    let luck = random(paired(index + 65536u, u32(lives) % u32(LIVES)));
    let age = fract(lives) * LIFE;
    let start = scattered_start(index, chance.xy);
    let wind = length(frame.wind.velocity);
    let downwind = frame.wind.velocity / max(wind, 1.0);

    let crest = start.place + downwind * CREST_SPEED * age;
    enter(0u, crest, 0.0, NO_SURF);
    let breaking = breaking_at(crest);
    let strength = smoothstep(-0.45, 0.35, breaking.x - 0.85 * frame.whitecaps.breaking_threshold)
        * smoothstep(SPINDRIFT_WINDS.x, SPINDRIFT_WINDS.y, wind)
        * start.fade;
    if strength < FAINTEST_SPRITE || (is_entered() && (local.edge <= 0.0 || local.depth <= 0.0)) {
        return no_sprite();
    }
    let is_puff = chance.z < PUFF_SHARE;
    let launch = vec3(downwind.x * CREST_SPEED, 1.5 + 4.0 * luck.x * luck.x, downwind.y * CREST_SPEED);
    let flight = flown(launch + 1.5 * (luck.yzw - 0.5), select(0.9, 0.6, is_puff), select(1.0, 0.15, is_puff), age);
    let level = vec3(crest.x - view.eye.x, local.level - view.eye.y, crest.y - view.eye.z);
    let point = vec3(start.place.x - view.eye.x, level.y + depth_of(level), start.place.y - view.eye.z) + flight[0];
    let radius = select(0.012 + 0.02 * luck.w, (0.12 + 0.4 * age) * (0.4 + 1.3 * luck.w * luck.w), is_puff)
        * sqrt(start.spread);
    if !is_in_view(point, radius) {
        return no_sprite();
    }
    let fading = saturate(10.0 * age) * (1.0 - age / LIFE);
    let opacity = strength * select(3.0 * sqrt(fading), 0.9 * fading * fading, is_puff);
    // The wind shears a puff, and stretches it downwind.
    let smear = select(SHUTTER * flight[1], 0.0035 * age * wind * wind * vec3(downwind.x, 0.0, downwind.y), is_puff);
    let detail = vec4(select(DROP, PUFF, is_puff), luck.xy, 0.0);
    let color = vec4(lit_spray(point, 0.9, 1.0), 1.0);
    return sprite(corner, point, radius, smear, -depth_of(point), color * opacity, detail);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return in.color * covered(in) * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
}
