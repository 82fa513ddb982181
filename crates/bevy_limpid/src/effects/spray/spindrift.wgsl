// The white water of the open sea: billows that tumble on whitecaps, and the spray that a gale tears off them. Sprites
// start everywhere, but each shows only while the crest that it left, which travels on with it, is breaking. Sizes and
// shares are set by eye.

#import limpid::effects::spray::crests::{Crest, crest_at}
#import limpid::effects::spray::shared::{SPINDRIFT_WINDS, TUMBLING_SPRITES, TUMBLING_WINDS}
#import limpid::effects::spray::white_water::{Piece, sprite_of}
#import limpid::effects::sprites::shapes::{BILLOW, CLOT, DROP, PUFF, color_of}
#import limpid::effects::sprites::sprite::{FAINTEST_SPRITE, SHUTTER, Sprite, flown, no_sprite, scattered_start}
#import limpid::fields::bodies::bindings::bodies
#import limpid::fields::bodies::local_water::{NO_SURF, enter, is_entered, local}
#import limpid::fields::bodies::look::is_stylized
#import limpid::gpu::frame::frame
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::surface::displacement::displacement_at
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// A sprite's lives in one slow cycle of the clock. Each lasts 1.6 s.
const LIVES: f32 = 320.0;
const LIFE: f32 = SLOW_CYCLE_SECONDS / LIVES;
// The speed of the waves that make most whitecaps, m/s.
const CREST_SPEED: f32 = 5.0;
// The share of the spindrift that is puffs of mist. The rest is drops.
const PUFF_SHARE: f32 = 0.55;
// Waves finer than a mesh with cells of this size, m, are left out of a sprite's place.
const CELL: f32 = 1.0;

// `overshoot` is how far the crest is past breaking, in standard deviations.
fn tumbling(overshoot: f32, spent: f32, luck: vec4f, wind: f32) -> Piece {
    var piece: Piece;
    let size = 0.016 * wind * (0.6 + 0.5 * saturate(overshoot));
    let is_clot = luck.x > 0.7;
    piece.radius = size * (0.6 + 0.9 * luck.w);
    piece.height = size * select(0.2, 6.0 * spent * (1.0 - spent), is_clot);
    piece.point.y = piece.height;
    piece.opacity = smoothstep(-0.1, 0.35, overshoot) * smoothstep(TUMBLING_WINDS.x, TUMBLING_WINDS.y, wind)
        * saturate(8.0 * spent) * saturate(5.0 - 5.0 * spent);
    piece.detail = vec4(select(BILLOW, CLOT, is_clot), luck.yz, 0.15 + 0.5 * saturate(0.6 - overshoot));
    return piece;
}

fn blown(overshoot: f32, spent: f32, luck: vec4f, wind: f32, is_puff: bool) -> Piece {
    var piece: Piece;
    let age = spent * LIFE;
    let downwind = vec3(frame.wind.velocity.x, 0.0, frame.wind.velocity.y) / wind;
    let launch = CREST_SPEED * downwind + vec3(0.0, 1.5 + 0.16 * wind * luck.x * luck.x, 0.0) + 1.5 * (luck.yzw - 0.5);
    let flight = flown(launch, select(0.9, 0.6, is_puff), select(1.0, 0.15, is_puff), age);
    piece.point = flight[0] - CREST_SPEED * downwind * age;
    piece.height = flight[0].y;
    piece.radius = select(0.012 + 0.02 * luck.w, (0.12 + 0.4 * age) * (0.4 + 1.3 * luck.w * luck.w), is_puff);
    let fading = saturate(10.0 * age) * (1.0 - spent);
    piece.opacity = smoothstep(-0.75, 0.05, overshoot) * smoothstep(SPINDRIFT_WINDS.x, SPINDRIFT_WINDS.y, wind)
        * select(0.5 * sqrt(fading), 0.3 * fading * fading, is_puff);
    // The wind shears a puff, and stretches it downwind.
    piece.smear = select(SHUTTER * flight[1], 0.0035 * age * wind * wind * downwind, is_puff);
    piece.detail = vec4(select(DROP, PUFF, is_puff), luck.xy, 0.0);
    return piece;
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    let index = corner / 3u;
    let lives = view.slow_cycle * LIVES + random(index).x;
    let chance = random(paired(index, u32(lives) % u32(LIVES)));
    let luck = random(paired(index + 65536u, u32(lives) % u32(LIVES)));
    let spent = fract(lives);
    let start = scattered_start(index, chance.xy);
    let wind = max(length(frame.wind.velocity), 1.0);

    var place = start.place + frame.wind.velocity / wind * CREST_SPEED * spent * LIFE;
    enter(0u, place, 0.0, NO_SURF);
    var crest: Crest;
    for (var step = 0; step < 2; step++) {
        place += crest.uphill;
        crest = crest_at(place);
    }
    // These cascades have about this share of the compression's deviation.
    let overshoot = crest.breaking - 0.9 * frame.whitecaps.breaking_threshold;
    var piece: Piece;
    if index < TUMBLING_SPRITES {
        piece = tumbling(overshoot, spent, luck, wind);
        piece.opacity *= min(bodies[0].overrides.foam, 1.0) * f32(!is_stylized(0u));
    } else {
        piece = blown(overshoot, spent, luck, wind, chance.z < PUFF_SHARE);
    }
    piece.opacity *= start.fade;
    if piece.opacity < FAINTEST_SPRITE || (is_entered() && (local.edge <= 0.0 || local.depth <= 0.0)) {
        return no_sprite();
    }
    piece.point += vec3(place.x, local.level, place.y) + displacement_at(place, CELL, 0u) - view.eye;
    piece.radius *= sqrt(start.spread);
    piece.unshaded = saturate(0.55 + luck.y);
    return sprite_of(piece, corner);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return color_of(in) * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
}
