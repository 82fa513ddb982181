// The spray of waterfalls: clots that tear off the sheet, billows and mist where it lands, and bubbles below. Sizes and
// shares are set by eye.

#import limpid::effects::spray::white_water::{Piece, sprite_of}
#import limpid::effects::sprites::shapes::{BILLOW, CLOT, PUFF, color_of}
#import limpid::effects::sprites::sprite::{Sprite, is_in_view, no_sprite, sprite}
#import limpid::effects::waterfalls::jets::{break_up_of, flight_of, heading_of, jet_between, jets}
#import limpid::effects::waterfalls::shared::Jet
#import limpid::fields::bodies::look::is_stylized
#import limpid::gpu::frame::frame
#import limpid::maths::medium::contrast_left
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::open_water::{daylight_at, open_water, the_medium}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::view::screen::toward_eye
#import limpid::view::shared::{IN_AIR, SLOW_CYCLE_SECONDS}
#import limpid::view::view::view

// Each jet's sprites take turns at these parts, each up to its share of them: clots, billows, strands, and then mist.
const PARTS: vec3f = vec3(0.42, 0.68, 0.86);

// How far a jet's landing throws water, m.
fn reach_of(jet: Jet) -> f32 {
    return 0.75 * pow(jet.discharge * jet.drop + 1e-4, 0.33);
}

fn clot(jet: Jet, spent: f32, luck: vec4f) -> Piece {
    let flight = flight_of(jet, spent * jet.seconds, mix(0.6, 1.2, luck.x));
    let broken = -flight[0].y / break_up_of(jet);
    let aside = vec3(-heading_of(jet).z, 0.0, heading_of(jet).x) * (luck.y - 0.5) * 0.14 * flight[0].y;
    var piece: Piece;
    piece.point = jet.lip + flight[0] + aside;
    piece.height = jet.drop + flight[0].y;
    piece.radius = (0.03 * break_up_of(jet) - 0.035 * flight[0].y) * (0.6 + 0.8 * luck.w);
    piece.smear = normalize(flight[1]) * piece.radius * 3.5;
    piece.opacity = saturate(3.0 * broken - 0.6) * saturate(1.5 * jet.span / piece.radius) * 0.6;
    piece.unshaded = saturate(1.6 * luck.x - 0.3);
    piece.detail = vec4(CLOT, luck.yz, 0.3 + 0.35 * luck.z);
    return piece;
}

// What rises from the pool. `part` is that of `PARTS`.
fn thrown_up(jet: Jet, spent: f32, luck: vec4f, part: f32) -> Piece {
    let reach = reach_of(jet);
    let heading = heading_of(jet);
    let out = heading * (1.7 * luck.x - 0.55) + vec3(-heading.z, 0.0, heading.x) * (luck.y - 0.5);
    var piece: Piece;
    piece.point = jet.lip + flight_of(jet, jet.seconds, 1.0)[0] - 0.2 * reach * heading;
    piece.opacity = saturate(8.0 * spent) * saturate(4.0 - 4.0 * spent) * saturate(6.0 * jet.span / reach);
    if part < PARTS.y {
        piece.height = reach * (0.1 + 0.55 * luck.z * luck.z) * 4.0 * spent * (1.0 - spent) * (1.0 - 0.5 * luck.x);
        piece.point += reach * out * (0.25 + 0.9 * spent);
        piece.radius = reach * (0.14 + 0.16 * luck.w) * (0.8 + 0.5 * spent);
        piece.unshaded = saturate(0.25 + 2.0 * piece.height / reach + 1.0 * (luck.y - 0.45));
        piece.detail = vec4(BILLOW, luck.yz, 0.15 + 0.55 * spent * spent);
    } else if part < PARTS.z {
        let highest = reach * (0.35 + 0.8 * luck.z * luck.z);
        piece.height = highest * 4.0 * spent * (1.0 - spent);
        piece.point += 1.5 * reach * out * spent;
        piece.radius = reach * (0.1 + 0.14 * luck.w);
        piece.smear = 0.5 * (0.5 * reach * out + vec3(0.0, highest * (1.0 - 2.0 * spent), 0.0));
        piece.unshaded = 1.0;
        piece.detail = vec4(CLOT, luck.yz, 0.25 + 0.5 * spent);
    } else {
        // The fall's own wind blows the mist out over the pool, and up.
        let drift = 0.6 * frame.wind.velocity * spent * spent;
        piece.height = reach * (0.3 + 2.2 * luck.z * spent);
        piece.point += 2.6 * reach * out * sqrt(spent) + vec3(drift.x, 0.0, drift.y);
        piece.radius = reach * (0.5 + 1.1 * spent);
        piece.opacity *= 0.3 * (1.0 - spent) * saturate(0.25 * jet.drop - 0.25) * saturate(0.8 * jet.span / reach);
        piece.unshaded = 0.3 + 0.7 * luck.z;
        piece.detail = vec4(PUFF, luck.yz, 0.0);
    }
    piece.point.y += piece.height;
    return piece;
}

// A cloud of the bubbles that the jet drives down, which spread and rise.
fn bubbles(jet: Jet, corner: u32, spent: f32, luck: vec4f) -> Sprite {
    let reach = reach_of(jet);
    let heading = heading_of(jet);
    let depth = 1.6 * reach * (0.15 + luck.z) * 4.0 * sqrt(spent) * (1.0 - sqrt(spent));
    let out = heading * (2.6 * luck.x - 0.8) + vec3(-heading.z, 0.0, heading.x) * (luck.y - 0.5);
    let point = jet.lip + flight_of(jet, jet.seconds, 1.0)[0] + reach * spent * out - vec3(0.0, depth, 0.0);
    let radius = reach * (0.1 + 0.15 * luck.w) * (0.7 + spent);
    if !is_in_view(point, radius) {
        return no_sprite();
    }
    let medium = the_medium();
    let light = open_water(medium, view.depth, -toward_eye(point))
        + 0.25 * sky.entering * daylight_at(medium, depth) * contrast_left(medium, length(point));
    let opacity = 0.7 * saturate(8.0 * spent) * (1.0 - spent) * saturate(depth / radius);
    return sprite(corner, point, radius, vec3(0.0), radius, vec4(light, 1.0) * opacity, vec4(CLOT, luck.yz, 0.1 + 0.4 * spent));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    let count = jets[0].count;
    let index = corner / 3u % count;
    let number = paired(corner / 3u / count, jets[index].seed);
    let own = random(number);
    // At the waterline, a third of the sprites are bubbles.
    let is_wet = view.side != IN_AIR && (view.sees_both_sides == 0u || own.z < 0.33);
    // Each life is a whole share of the clock's slow cycle.
    let seconds = select(select(select(4.0, 1.0, own.y < PARTS.z), jets[index].seconds, own.y < PARTS.x), 3.0, is_wet);
    let cycle = max(round(SLOW_CYCLE_SECONDS / seconds), 1.0);
    let lives = view.slow_cycle * cycle + own.x;
    let luck = random(paired(number, u32(lives) % u32(cycle)));
    let jet = jet_between(index, fract(luck.x + 7.0 * luck.w));
    if jet.span == 0.0 || is_stylized(jet.body) {
        return no_sprite();
    }
    if is_wet {
        var drawn = bubbles(jet, corner, fract(lives), luck);
        drawn.shadow.x = -1.0;
        return drawn;
    }
    if own.y < PARTS.x {
        return sprite_of(clot(jet, fract(lives), luck), corner);
    }
    return sprite_of(thrown_up(jet, fract(lives), luck, own.y), corner);
}

// A sprite that is under water has a negative `shadow`.
@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return color_of(in) * f32(is_wet_lens(in.position.xy - view.viewport.xy) == (in.shadow.x < 0.0));
}
