// Waves that burst on rocks and cliffs. Each sprite finds a steep part of the waterline, and is thrown up whenever a face
// arrives there. Sizes and shares are set by eye.

#import limpid::effects::spray::faces::Sounding
#import limpid::effects::spray::white_water::Piece
#import limpid::effects::sprites::shapes::{CLOT, PUFF}
#import limpid::effects::sprites::sprite::{Start, flown, scattered_start}
#import limpid::fields::bodies::still::floor_at
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::lumps
#import limpid::maths::constants::GRAVITY
#import limpid::maths::random::{paired, random}
#import limpid::view::view::view

// Waves start to burst on a bed of this slope, and do so fully on the second.
const BURSTING_SLOPES: vec2f = vec2(0.3, 0.7);
const TRIES: u32 = 20u;
// The wave is read at this depth, m.
const FOOT_DEPTH: f32 = 0.4;
// The highest spray reaches this many times the wave's height.
const BURST_HEIGHT: f32 = 2.8;

// The foot of a cliff. Its `start` has faded to 0 if there is none.
struct Foot {
    start: Start,
    seaward: vec2f,
    // From 0 to 1: how hard waves burst there.
    steepness: f32,
}

// A sprite tries random places until one is steep and near the waterline, and then goes down or up the slope.
fn foot_for(index: u32) -> Foot {
    var foot: Foot;
    var way = 1e4;
    var steps = 0;
    for (var turn = 0u; turn < TRIES && steps < 4; turn++) {
        if steps == 0 {
            foot.start = scattered_start(index, random(paired(index, turn + 1u)).xy);
        } else {
            foot.start.place -= foot.seaward * way;
        }
        let bed = floor_at(0u, foot.start.place);
        let slope = max(length(bed.depth_slope), 1e-3);
        way = (bed.depth - FOOT_DEPTH) / slope;
        foot.seaward = bed.depth_slope / slope;
        foot.steepness = smoothstep(BURSTING_SLOPES.x, BURSTING_SLOPES.y, slope);
        steps = select(0, steps + 1, foot.steepness > 0.0 && abs(way) < 6.0);
    }
    foot.start.fade *= f32(steps == 4 && abs(way) < 1.0);
    return foot;
}

fn burst_on_cliff(foot: Foot, surf: Sounding, chance: vec4f, luck: vec4f, coarseness: f32) -> Piece {
    let height = min(2.0 * surf.offshore_amplitude, 6.0);
    let age = surf.wave.age * surf.period - 0.7 * chance.w * chance.w;
    // Hollows in the rock throw some parts of a wave far higher than the rest.
    let focus = saturate(0.55 + 0.55 * lumps(0.17 * (foot.start.place + frame.surf.grids[0].anchor)));
    let fastest = sqrt(2.0 * GRAVITY * BURST_HEIGHT * height * focus * foot.steepness);
    let is_mist = luck.w < 0.35;
    let speed = fastest * mix(0.35, 1.1, luck.x);
    let spent = age / (speed * select(0.15, 0.26, is_mist) + 0.3);
    if spent <= 0.0 || spent >= 1.0 {
        return Piece();
    }
    let sideways = speed * (0.4 * (luck.yz - 0.5) - 0.05 * foot.seaward);
    let way = flown(vec3(sideways.x, speed, sideways.y), select(3.5, 0.9, is_mist), select(1.0, 0.25, is_mist), age)[0];
    // A jet reaches back to where it left the water, until it tears.
    let trailing = mix(0.8, 0.25, spent) * way;
    var piece: Piece;
    piece.height = way.y - 0.4 * trailing.y + 0.15 * height;
    piece.point = vec3(foot.start.place.x, 0.15 * height, foot.start.place.y) + way - 0.4 * trailing - view.eye;
    piece.radius = sqrt(height) * (0.35 + 0.35 * chance.z) * (0.7 + select(1.5, 3.5, is_mist) * spent) * coarseness;
    piece.smear = trailing;
    piece.opacity = smoothstep(0.3, 1.0, height) * saturate(fastest - 1.0) * saturate(15.0 * spent)
        * select(saturate(2.5 - 2.5 * spent), 0.55 * (1.0 - spent), is_mist);
    piece.unshaded = saturate(0.2 + 0.7 * luck.x + 0.4 * luck.y);
    piece.detail = vec4(select(CLOT, PUFF, is_mist), luck.yz, 0.8 * spent + 0.25 * luck.x - 0.3);
    return piece;
}
