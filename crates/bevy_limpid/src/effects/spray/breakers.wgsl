// The white water that a breaker throws up. Each sprite starts at a random place and moves to the nearest face of a
// wave, which it then rides. Sizes and shares are set by eye.

#import limpid::effects::sprites::shapes::{CLOT, PUFF, covered}
#import limpid::effects::sprites::sprite::{
    FAINTEST_SPRITE, Sprite, is_in_view, lit_spray, no_sprite, scattered_start, sprite,
}
#import limpid::fields::bodies::influence::controlled
#import limpid::fields::bodies::look::is_stylized
#import limpid::fields::bodies::still::{floor_at, is_ocean}
#import limpid::fields::surf::trains::trains_at
#import limpid::gpu::frame::frame
#import limpid::maths::breakers::{Breaker, breaker, lumps}
#import limpid::maths::numbers::TAU
#import limpid::maths::random::{paired, random}
#import limpid::shading::medium::path::is_wet_lens
#import limpid::view::shared::SLOW_CYCLE_SECONDS
#import limpid::view::view::view

// A sprite's lives in one slow cycle of the clock. Each lasts 1 s.
const LIVES: f32 = SLOW_CYCLE_SECONDS;
// The share of the sprites that are puffs of mist. The rest are clots.
const PUFF_SHARE: f32 = 0.2;
// Spray starts and is full at these values of `Breaker::breaking`.
const SPRAYING_RANGE: vec2f = vec2(0.33, 0.75);

struct Face {
    wave: Breaker,
    // From the place to the nearest face, m, and that as a share of half a wavelength.
    offset: vec2f,
    share: f32,
}

fn face_near(place: vec2f) -> Face {
    let bed = floor_at(0u, place);
    // No wave breaks where the depth is more than the highest crest's height.
    if bed.edge <= 0.0 || bed.depth < 0.05 || bed.depth > frame.bodies.reach {
        return Face(Breaker(), vec2(0.0), 1.0);
    }
    // While the sea changes it has two surfs, and the one with more weight is used.
    let index = u32(frame.surf.count > 1u && frame.surf.surfs[1].weight > frame.surf.surfs[0].weight);
    let trains = trains_at(index, place, bed.depth);
    var wave = breaker(trains.height, trains.excess, trains.wavenumber, trains.depth, place, 1.0);
    wave.amplitude *= saturate(2.0 * frame.surf.surfs[index].weight - 1.0);
    let cycles = wave.age - round(wave.age);
    let wavenumber = max(trains.wavenumber, 1e-3);
    return Face(wave, TAU * cycles * trains.wave_vector / (wavenumber * wavenumber), 2.0 * abs(cycles));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Sprite {
    let index = corner / 3u;
    let lives = view.slow_cycle * LIVES + random(index).x;
    let chance = random(paired(index, u32(lives) % u32(LIVES)));
    let luck = random(paired(index + 65536u, u32(lives) % u32(LIVES)));
    let spent = fract(lives);
    let start = scattered_start(index, chance.xy);
    if !is_ocean(0u) || is_stylized(0u) {
        return no_sprite();
    }
    // Waves shorten as they come in, so one step falls short or overshoots. A sprite fades out before it would jump to
    // another wave, or if it has not arrived after three.
    var place = start.place;
    var face: Face;
    var strength = start.fade;
    for (var step = 0; step < 3; step++) {
        face = face_near(place);
        place += face.offset;
        strength *= saturate(vec3(5.0, 3.0, 1.5)[step] - vec3(6.0, 6.0, 25.0)[step] * face.share);
        if strength < FAINTEST_SPRITE {
            return no_sprite();
        }
    }
    face.wave.amplitude *= controlled(vec3(place.x, 0.0, place.y), vec2(0.0), 0.0).left;
    let height = 2.0 * face.wave.amplitude + 0.3;
    // It bursts higher here and there along the crest.
    let burst = 1.0 + 0.7 * lumps(0.2 * (place + frame.surf.grids[0].anchor));
    strength *= smoothstep(SPRAYING_RANGE.x, SPRAYING_RANGE.y, face.wave.breaking) * smoothstep(0.5, 0.8, height);
    let is_puff = chance.z < PUFF_SHARE;
    let rise = height * burst * (0.1 + 0.5 * luck.x * luck.x)
        * select(4.0 * spent * (1.0 - spent), 1.4 * sqrt(spent), is_puff);
    let drift = height * (luck.yz - 0.5) + select(0.0, 0.15 * spent, is_puff) * frame.wind.velocity;
    let point = vec3(place.x + drift.x, face.wave.amplitude * mix(0.5, 1.4, chance.w) + rise, place.y + drift.y)
        - view.eye;
    // Far away, one large sprite stands for many. Close up that would look like fog.
    let coarseness = clamp(sqrt(length(point) / 25.0), 0.5, sqrt(start.spread));
    let radius = height * (0.14 + 0.24 * luck.w) * (1.0 + select(0.6, 1.8, is_puff) * spent) * coarseness;
    if strength < FAINTEST_SPRITE || !is_in_view(point, radius) {
        return no_sprite();
    }
    let opacity = strength * saturate(6.0 * spent) * select(saturate(3.0 - 3.0 * spent), 0.5 * (1.0 - spent), is_puff);
    let detail = vec4(select(CLOT, PUFF, is_puff), luck.xy, 0.55 * spent + 0.4 * saturate(1.1 - coarseness) - 0.1);
    let color = vec4(lit_spray(point, 1.0, mix(0.3, 1.2, saturate(0.6 * chance.w + 1.2 * rise / height))), 1.0);
    return sprite(corner, point, radius, vec3(0.0), rise + radius, color * opacity, detail);
}

@fragment
fn fragment(in: Sprite) -> @location(0) vec4f {
    return in.color * covered(in) * f32(!is_wet_lens(in.position.xy - view.viewport.xy));
}
