// The white water that the surf throws up. Each sprite starts at a random place and moves to the nearest face of a
// wave, which it then rides, or to the nearest cliff. Sizes and shares are set by eye.

#import limpid::effects::spray::cliffs::{Foot, burst_on_cliff, foot_for}
#import limpid::effects::spray::faces::{Sounding, sounding_at}
#import limpid::effects::spray::white_water::{Piece, sprite_of}
#import limpid::effects::sprites::shapes::{BILLOW, CLOT, PUFF, color_of}
#import limpid::effects::sprites::sprite::{FAINTEST_SPRITE, Sprite, no_sprite, scattered_start, zoom}
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::bodies::still::is_ocean
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::lumps
#import limpid::maths::lip::{fallen_at, flight, lip_share}
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::shading::sky::bindings::sky
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// A sprite's lives in one slow cycle of the clock. Each lasts 1 s.
const LIVES: f32 = SLOW_CYCLE_SECONDS;
// The sprites' parts, each up to its share of them: bursts on cliffs, the veil, billows, and then strands.
const PARTS: vec3f = vec3(0.22, 0.42, 0.78);
// An offshore wind of this speed, m/s, blows a whole veil off a lip.
const VEILING_WIND: f32 = 6.0;

// How high the splash-up is where a lip has landed, from 0 to 1.
fn splash_up(face: Sounding) -> f32 {
    return face.wave.plunging * smoothstep(0.85, 1.6, face.wave.progress)
        * (1.0 - smoothstep(2.2, 5.0, face.wave.progress));
}

// The mist that a crest leaves behind as it is thrown. `piece` lies on the crest.
fn veil(on_crest: Piece, face: Sounding, spent: f32, luck: vec4f) -> Piece {
    var piece = on_crest;
    let height = 2.0 * face.wave.amplitude;
    let blown = saturate(-dot(frame.wind.velocity, face.heading) / VEILING_WIND);
    let thrown = face.wave.plunging * smoothstep(-0.5, 0.4, face.wave.progress)
        * (1.0 - smoothstep(2.0, 4.5, face.wave.progress));
    let drift = 0.25 * frame.wind.velocity - 0.45 * face.speed * face.heading;
    let rise = height * (0.15 + 0.65 * luck.x) * (0.4 + 0.6 * blown);
    piece.height = rise * spent * (2.0 - spent);
    piece.point += vec3(drift.x * spent, piece.height, drift.y * spent);
    piece.radius *= 0.6 + 2.2 * spent;
    piece.smear = 0.4 * vec3(drift.x * sqrt(spent), rise, drift.y * sqrt(spent));
    piece.opacity *= max(thrown * (0.2 + 0.8 * blown), 0.2 * face.wave.broken) * (1.0 - spent) * (1.0 - spent)
        * select(0.45, 0.8, luck.w < 0.3);
    piece.detail = vec4(select(PUFF, CLOT, luck.w < 0.3), luck.yz, 0.55 + 0.3 * spent);
    return piece;
}

fn is_on_lip(face: Sounding, is_strand: bool) -> bool {
    return is_strand && face.wave.plunging > 0.5 && face.wave.progress < 0.95;
}

// The drops that a lip's edge frays into. `piece` lies on the crest.
fn fringe(on_crest: Piece, face: Sounding, spent: f32, luck: vec4f) -> Piece {
    var piece = on_crest;
    let progress = face.wave.progress - 0.18;
    let tip = 2.0 * face.wave.amplitude * lip_share(progress) * flight(fallen_at(progress) * mix(0.85, 1.05, luck.x));
    piece.point += vec3(face.heading.x * tip.x, tip.y, face.heading.y * tip.x);
    piece.height = face.wave.amplitude;
    piece.radius *= 0.55 + 0.5 * saturate(progress);
    piece.opacity *= smoothstep(-0.2, 0.2, progress) * saturate(8.0 * (0.95 - face.wave.progress))
        * saturate(4.0 - 4.0 * spent) * saturate(4.0 * face.wave.plunging - 2.0);
    piece.detail = vec4(CLOT, luck.yz, 0.25 + 0.3 * spent);
    return piece;
}

// The billows of the roller and the splash-up, and the strands that fly out of them. `piece` lies on the surface.
fn tumbling(on_surface: Piece, face: Sounding, spent: f32, luck: vec4f, burst: f32, is_strand: bool) -> Piece {
    var piece = on_surface;
    let height = 2.0 * face.wave.amplitude;
    let splash = splash_up(face) * burst;
    let level = piece.point.y + view.eye.y;
    let highest = height * (0.2 * burst * luck.x + 1.3 * splash * saturate(0.85 - 0.8 * level / height))
        * select(luck.x, 0.6 + 0.55 * luck.x, is_strand);
    piece.height = highest * select(sqrt(spent), 4.0 * spent * (1.0 - spent), is_strand);
    piece.point.y += piece.height;
    piece.radius *= (0.75 + 0.5 * spent) * (1.0 + 0.9 * splash);
    piece.opacity *= smoothstep(0.4, 0.8, face.wave.broken) * saturate(4.0 - 4.0 * spent);
    // The heap shades its own foot, and the side that is away from the sun.
    let raised = saturate(0.45 + (level + piece.height) / (height * (0.9 + 0.5 * splash)));
    piece.unshaded = saturate(1.25 * raised + 0.3 * dot(face.heading, sky.suns[0].direction.xz) + 0.7 * (luck.y - 0.4));
    piece.detail.w = 0.55 * spent * spent + 0.2 * luck.x;
    if is_strand {
        piece.smear = vec3(0.4 * face.heading.x, 1.0 - 2.0 * spent, 0.4 * face.heading.y) * 0.6 * highest;
        piece.detail = vec4(CLOT, luck.yz, 0.2 + 0.55 * spent);
    }
    return piece;
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    if !is_ocean(0u) || is_stylized(0u) {
        return no_sprite();
    }
    let index = corner / 3u;
    let own = random(index);
    let is_on_cliff = own.y < PARTS.x;
    let is_veil = own.y < PARTS.y;
    let is_strand = own.y >= PARTS.z;
    // On a cliff a sprite keeps its place, and the waves set its time.
    let lives = select(view.slow_cycle * LIVES + own.x, 0.0, is_on_cliff);
    let chance = random(paired(index, u32(lives) % u32(LIVES)));
    let luck = random(paired(index + 65536u, u32(lives) % u32(LIVES)));
    let spent = fract(lives);
    var start = scattered_start(index, chance.xy);
    var foot: Foot;
    if is_on_cliff {
        foot = foot_for(index);
        start = foot.start;
    }
    // Some billows are left behind on the back of a bore, where they sink and fall apart.
    let trailing = f32(!is_veil && !is_strand) * saturate(1.0 - 2.5 * chance.z);
    var place = start.place;
    var strength = start.fade;
    // Waves shorten as they come in, so one step falls short or overshoots. A sprite fades out before it would jump to
    // another wave, or if it has not arrived after three. The last turn sounds its own place, before or behind the face.
    var face: Sounding;
    var here: Sounding;
    for (var step = select(0, 3, is_on_cliff); step < 4 && strength >= FAINTEST_SPRITE; step++) {
        here = sounding_at(place);
        if step < 3 {
            face = here;
            let across = 0.8 * chance.z + 0.2 * spent;
            let ahead = face.wave.width * select(mix(-0.9, 1.2, across), -0.65, is_veil || is_on_lip(face, is_strand))
                + f32(!is_veil) * splash_up(face) * face.wave.amplitude * mix(0.4, 3.0, across);
            let behind = trailing * (2.5 + 2.0 * spent) * face.wave.amplitude * face.wave.broken;
            place += face.offset + f32(step == 2) * (ahead - behind) * face.heading;
            strength *= saturate(vec3(5.0, 3.0, 1.5)[step] - vec3(6.0, 6.0, 25.0)[step] * face.share);
        }
    }
    if strength < FAINTEST_SPRITE {
        return no_sprite();
    }
    var piece: Piece;
    piece.point = vec3(place.x, here.wave.height, place.y) - view.eye;
    // Far away, one large sprite stands for many. Close up that would look like fog.
    let coarseness = clamp(sqrt(length(piece.point) / (35.0 * zoom())), 0.6, sqrt(start.spread));
    if is_on_cliff {
        piece = burst_on_cliff(foot, here, chance, luck, coarseness);
    } else {
        let height = 2.0 * face.wave.amplitude;
        piece.radius = (height + 0.3) * (0.12 + 0.16 * luck.w) * coarseness;
        piece.opacity = smoothstep(0.15, 0.45, height) * saturate(8.0 * spent);
        piece.unshaded = 1.0;
        piece.detail = vec4(BILLOW, luck.yz, 0.0);
        if is_veil {
            piece = veil(piece, face, spent, luck);
        } else if is_on_lip(face, is_strand) {
            piece = fringe(piece, face, spent, luck);
        } else {
            // It bursts higher here and there along the crest.
            let burst = 1.0 + 0.5 * lumps(0.2 * (place + frame.surf.grids[0].anchor));
            piece = tumbling(piece, face, spent, luck, burst * (1.0 - trailing), is_strand);
            piece.radius *= 1.0 - 0.45 * trailing;
            piece.unshaded = max(piece.unshaded, sqrt(trailing));
            piece.detail.w += 0.25 * trailing;
        }
    }
    piece.opacity *= strength;
    return sprite_of(piece, corner);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return color_of(in) * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
}
