// Binds a view's jets, and follows their water. The twin of `limpid_core`'s `waterfall.rs`.

#import limpid::effects::waterfalls::shared::{JETS, Jet, MOBILE_JETS}
#import limpid::maths::constants::{FALL_DRAG_SECONDS, GRAVITY}

#ifdef MOBILE
@group(1) @binding(JETS) var<uniform> jets: array<Jet, MOBILE_JETS>;
#else
@group(1) @binding(JETS) var<storage> jets: array<Jet>;
#endif

// The jet a `share` of the way from one to the next.
fn jet_between(index: u32, share: f32) -> Jet {
    var jet = jets[index];
    let next = jets[index + u32(jet.span > 0.0)];
    jet.lip = mix(jet.lip, next.lip, share);
    jet.along = mix(jet.along, next.along, share);
    jet.velocity = mix(jet.velocity, next.velocity, share);
    jet.seconds = mix(jet.seconds, next.seconds, share);
    jet.drop = mix(jet.drop, next.drop, share);
    jet.thickness = mix(jet.thickness, next.thickness, share);
    jet.discharge = mix(jet.discharge, next.discharge, share);
    jet.run = mix(jet.run, next.run, share);
    jet.inside = mix(jet.inside, next.inside, share);
    return jet;
}

fn heading_of(jet: Jet) -> vec3f {
    return normalize(vec3(jet.velocity.x + 1e-6, 0.0, jet.velocity.y));
}

// How far its water has gone after `age` seconds, m, and its velocity then. `thrown` scales the speed that it left with.
// Before it leaves, it runs level.
fn flight_of(jet: Jet, age: f32, thrown: f32) -> mat2x3f {
    let left = exp(-age / FALL_DRAG_SECONDS);
    let coasted = FALL_DRAG_SECONDS * (1.0 - left);
    let down = select(vec2(0.0), GRAVITY * vec2(FALL_DRAG_SECONDS * (age - coasted), coasted), age > 0.0);
    let free = thrown * length(jet.velocity) * vec2(coasted, left);
    let sliding = down * jet.run / jet.drop;
    let out = select(free, sliding, age > 0.0 && sliding.x > free.x);
    return mat2x3(heading_of(jet) * out.x - vec3(0.0, down.x, 0.0), heading_of(jet) * out.y - vec3(0.0, down.y, 0.0));
}

// How far it falls before it has broken up, m (Horeni 1956).
fn break_up_of(jet: Jet) -> f32 {
    return 6.0 * pow(jet.discharge + 1e-5, 0.32);
}
