// What a breaker's lip does to the mesh and to the shading. Every factor here is set by eye.

#import limpid::fields::surf::trains::{TrainSum, heading_of}
#import limpid::maths::breakers::{Breaker, lumps}
#import limpid::maths::lip::{LIP_ARC, LIP_TOP, bare_face, lip_profile, lip_share}
#import limpid::maths::numbers::TAU

// The mesh draws a lip wholly on cells up to the first share of its wave's height, and not at all from the second.
const LIP_CELLS: vec2f = vec2(0.45, 0.9);
// Vertices slide towards a face from this many wave heights away, until they are this many times as close there.
const GATHERING_REACH: f32 = 5.0;
const GATHERING: f32 = 6.0;
// A plunge makes this much progress while its wave travels its own height.
const PROGRESS_PER_HEIGHT: f32 = 0.6;
// No slope is steeper than this, so that none has a level normal.
const STEEPEST_FACE: f32 = 4.0;

struct Curl {
    // How far the lip moves the surface, m, and what that adds to its slope.
    offset: vec3f,
    slope: vec2f,
    // From 0 to 1: how much of the surface here is lip, and how much of the sky the lip hides from it.
    share: f32,
    covered: f32,
    // How white the lip has turned here.
    frayed: f32,
    // The wave's height, m.
    height: f32,
}

// The face that is coming towards a place.
struct Face {
    // How far off it is, and how high its crest is above the water here, m.
    distance: f32,
    height: f32,
    // How far it has turned white, from 0 to 1.
    broken: f32,
}

// How far a vertex slides towards the nearest breaking face, m, which needs far more of them than the trough does.
fn gathering(trains: TrainSum, wave: Breaker) -> vec2f {
    // The phase's own gradient, since vertices would pass each other if they went by a rough one.
    let squared = max(dot(trains.height, trains.height), 1e-12);
    let gradient = vec2(-trains.height.y, trains.height.x) * mat2x2(trains.along_x, trains.along_z) / squared;
    let wavenumber = max(length(gradient), 1e-4);
    let ahead = -TAU * (wave.age - round(wave.age)) / wavenumber;
    let share = ahead / min(GATHERING_REACH * 2.0 * wave.amplitude + 1e-3, 2.0 / wavenumber);
    let nearness = saturate(1.0 - share * share);
    let is_regular = saturate(4.0 - 6.0 * abs(wavenumber / max(trains.wavenumber, 1e-4) - 1.0));
    return -gradient / wavenumber * ahead * (1.0 - 1.0 / GATHERING) * nearness * nearness * is_regular
        * smoothstep(0.0, 0.5, wave.breaking);
}

// The progress of the plunge at the crest, from that at a place `ahead` of it, m.
fn progress_at_crest(wave: Breaker, ahead: f32, place: vec2f) -> f32 {
    let height = max(2.0 * wave.amplitude, 1e-3);
    return wave.progress - PROGRESS_PER_HEIGHT * ahead / height + 0.035 * lumps(1.5 * place / sqrt(height));
}

// Adds a share of one surf's face to those of the others.
fn face_behind(trains: TrainSum, wave: Breaker, share: f32, sum: Face) -> Face {
    let distance = (1.0 - wave.age) * TAU / max(trains.wavenumber, 1e-4);
    let progress = wave.progress - PROGRESS_PER_HEIGHT * distance / max(2.0 * wave.amplitude, 1e-3);
    return Face(
        sum.distance + share * distance,
        sum.height + share * max(1.35 * wave.amplitude - wave.height, 0.0) * smoothstep(0.4, 1.0, wave.lean),
        sum.broken + share * mix(wave.breaking, smoothstep(0.6, 1.2, progress), wave.plunging),
    );
}

// `slope` is that of the face with no lip.
fn curl_of(trains: TrainSum, wave: Breaker, slope: vec2f, place: vec2f) -> Curl {
    var curl: Curl;
    curl.height = 2.0 * wave.amplitude;
    if wave.plunging == 0.0 || wave.breaking < 1.0 || wave.round.y <= 0.0 || curl.height < 0.01 {
        return curl;
    }
    let along = atan2(wave.round.y, wave.round.x) / LIP_ARC;
    let width = wave.width / curl.height;
    let bare = bare_face(along, wave.lean, width);
    let progress = progress_at_crest(wave, bare.x * curl.height, place);
    let share = wave.plunging * lip_share(progress);
    let overhang = share * smoothstep(0.25, 0.9, progress);
    if along >= 1.0 {
        curl.covered = overhang * saturate(5.0 - 4.0 * along);
        return curl;
    }
    const STEP: f32 = 0.01;
    let foot = bare_face(1.0, wave.lean, width);
    let here = mix(bare, lip_profile(along, progress, foot), share);
    let tangent = mix(bare_face(along + STEP, wave.lean, width), lip_profile(along + STEP, progress, foot), share) - here;
    let heading = heading_of(trains);
    let moved = (here - bare) * curl.height;
    curl.offset = vec3(heading.x * moved.x, moved.y, heading.y * moved.x);
    // An overhang has no slope, so it takes that of its mirror image, which faces the same way.
    let steepness = -abs(tangent.y) / max(abs(tangent.x), abs(tangent.y) / STEEPEST_FACE + 1e-9);
    curl.share = share * saturate(12.0 * along) * saturate(6.0 - 6.0 * along);
    curl.slope = heading * (steepness - dot(slope, heading)) * curl.share;
    curl.covered = overhang * smoothstep(LIP_TOP, LIP_TOP + 0.1, along);
    let from_tip = abs(along - LIP_TOP) / LIP_TOP * select(1.0, 2.0, along > LIP_TOP);
    curl.frayed = share * saturate(1.0 - from_tip / mix(0.35, 1.3, saturate(0.8 * progress - 0.1)));
    return curl;
}

// The share of a lip that a mesh with cells of this size, m, can follow.
fn curl_in_mesh(curl: Curl, cell: f32) -> f32 {
    return 1.0 - smoothstep(LIP_CELLS.x, LIP_CELLS.y, cell / max(curl.height, 1e-3));
}

// Adds a share of one surf's curl to those of the others.
fn with_curl(sum: Curl, curl: Curl, share: f32) -> Curl {
    return Curl(
        sum.offset + share * curl.offset,
        sum.slope + share * curl.slope,
        sum.share + share * curl.share,
        sum.covered + share * curl.covered,
        sum.frayed + share * curl.frayed,
        sum.height + share * curl.height,
    );
}
