// Waves that burst on rocks and cliffs. Each sprite climbs the bed to the waterline, and is thrown up whenever a face
// arrives there. Sizes and shares are set by eye.

#import limpid::effects::spray::faces::Sounding
#import limpid::effects::spray::white_water::Piece
#import limpid::effects::sprites::shapes::{BILLOW, CLOT, PUFF}
#import limpid::effects::sprites::sprite::flown
#import limpid::fields::bodies::still::floor_at
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::lumps
#import limpid::maths::constants::GRAVITY
#import limpid::view::view::view

// Waves start to burst on a bed of this slope, and do so fully on the second.
const BURSTING_SLOPES: vec2f = vec2(0.3, 0.7);
// The wave is read at this depth, m.
const FOOT_DEPTH: f32 = 0.9;
// The highest spray reaches this many times the wave's height.
const BURST_HEIGHT: f32 = 3.2;

// The foot of a cliff.
struct Foot {
    place: vec2f,
    seaward: vec2f,
    // From 0 to 1: how hard waves burst there. It is 0 if no cliff was found.
    steepness: f32,
}

fn foot_near(start: vec2f) -> Foot {
    var foot = Foot(start, vec2(0.0), 0.0);
    for (var step = 0; step < 6; step++) {
        let bed = floor_at(0u, foot.place);
        let slope = max(length(bed.depth_slope), 1e-3);
        let way = (bed.depth - FOOT_DEPTH) / slope;
        foot.seaward = bed.depth_slope / slope;
        foot.steepness = smoothstep(BURSTING_SLOPES.x, BURSTING_SLOPES.y, slope) * f32(abs(way) < 1.0);
        foot.place -= foot.seaward * clamp(way, -1.0, 1.0) * f32(abs(way) < 1.0)
            + foot.seaward * sign(way) * min(abs(way), 9.0 - 1.3 * f32(step)) * f32(abs(way) >= 1.0);
    }
    return foot;
}

fn burst_on_cliff(foot: Foot, surf: Sounding, chance: vec4f, luck: vec4f, coarseness: f32) -> Piece {
    let height = min(2.0 * surf.offshore_amplitude, 6.0);
    let age = surf.wave.age * surf.period - 0.7 * chance.w * chance.w;
    // Hollows in the rock throw some parts of a wave far higher than the rest.
    let focus = saturate(0.55 + 0.55 * lumps(0.17 * (foot.place + frame.surf.grids[0].anchor)));
    let fastest = sqrt(2.0 * GRAVITY * BURST_HEIGHT * height * focus * foot.steepness);
    let kind = select(select(BILLOW, CLOT, luck.w < 0.45), PUFF, luck.w < 0.18);
    let speed = fastest * mix(select(0.6, 0.3, kind == BILLOW), select(1.15, 0.95, kind == BILLOW), luck.x);
    let spent = age / (speed * select(0.19, 0.3, kind == PUFF) + 0.3);
    if spent <= 0.0 || spent >= 1.0 {
        return Piece();
    }
    let sideways = speed * (0.3 * (luck.yz - 0.5) - 0.12 * foot.seaward);
    let flight = flown(
        vec3(sideways.x, speed, sideways.y), select(3.5, 0.8, kind == PUFF), select(1.0, 0.25, kind == PUFF), age,
    );
    var piece: Piece;
    piece.point = vec3(foot.place.x, 0.25 * height, foot.place.y) + flight[0] - view.eye;
    piece.height = flight[0].y + 0.25 * height;
    piece.radius = sqrt(height) * (0.25 + 0.3 * chance.z) * (0.6 + select(1.3, 3.0, kind == PUFF) * spent) * coarseness;
    piece.smear = flight[1] * 0.16 * f32(kind == CLOT);
    piece.opacity = smoothstep(0.3, 1.0, height) * saturate(fastest - 1.0) * saturate(15.0 * spent)
        * select(saturate(4.0 - 4.0 * spent), 0.3 * (1.0 - spent), kind == PUFF);
    piece.unshaded = saturate(0.2 + 0.7 * luck.x + 0.4 * luck.y);
    piece.detail = vec4(kind, luck.yz, 0.8 * spent * mix(spent, 1.0, luck.x));
    return piece;
}
