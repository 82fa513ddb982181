// The lip of a plunging breaker. The top of the face is drawn out into a sheet that flies forward and falls, so the one
// mesh overturns. Queries give the face alone.
//
// A point of the profile is (ahead, up) from the crest, in wave heights. The sizes are set by eye, within the lidar
// measurements of O'Dea, Brodie and Elgar 2021.

// The lip is made from this much of the profile's circle, from the crest, rad. That is nine tenths of the way down.
const LIP_ARC: f32 = 2.5;
// This share of that is its top, and the rest is its underside.
const LIP_TOP: f32 = 0.42;
// How far ahead of the crest it lands, and how far below.
const LIP_THROW: vec2f = vec2(0.95, 0.97);
// It grows out of the face over this range of a plunge's progress, and sinks back into it over the next.
const LIP_RISE: vec2f = vec2(-0.25, 0.3);
const LIP_COLLAPSE: vec2f = vec2(1.25, 2.1);

// How much of the lip there is, from 0 to 1.
fn lip_share(progress: f32) -> f32 {
    return smoothstep(LIP_RISE.x, LIP_RISE.y, progress) * (1.0 - smoothstep(LIP_COLLAPSE.x, LIP_COLLAPSE.y, progress));
}

// The face with no lip, `along` the lip's arc from 0 to 1. `width` is `Breaker::width`, in wave heights.
fn bare_face(along: f32, lean: f32, width: f32) -> vec2f {
    let angle = LIP_ARC * along;
    return vec2(width * (tan(0.5 * (angle - lean)) + tan(0.5 * lean)), 0.5 * (cos(angle) - 1.0));
}

// Where the tip is after a share of its fall.
fn flight(fallen: f32) -> vec2f {
    return LIP_THROW * fallen * vec2(1.3 - 0.3 * fallen * fallen, 0.1 - 1.1 * fallen);
}

fn fallen_at(progress: f32) -> f32 {
    return clamp(progress, 0.25, 1.08);
}

// The lip, `along` its arc: out over its top to the tip, and back under it to `foot`, where it joins the face.
fn lip_profile(along: f32, progress: f32, foot: vec2f) -> vec2f {
    let fallen = fallen_at(progress);
    if along < LIP_TOP {
        // The pace slows to nothing at the tip, so that a mesh at any angle to the crest keeps it.
        let left = 1.0 - along / LIP_TOP;
        return flight(fallen * (1.0 - left * left));
    }
    // A cubic Bézier curve, which leaves the tip just inside the top, and turns down into the face.
    let share = (along - LIP_TOP) / (1.0 - LIP_TOP);
    let t = share * share * (2.0 - share);
    let s = 1.0 - t;
    let inside = mix(flight(fallen), flight(0.75 * fallen), 2.4) - 0.02;
    let back = mix(foot * vec2(0.15, 0.45), vec2(-0.2, -0.3), fallen);
    return s * s * (s * flight(fallen) + 3.0 * t * inside) + t * t * (3.0 * s * back + t * foot);
}
