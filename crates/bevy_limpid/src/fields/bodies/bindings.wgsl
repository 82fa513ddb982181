// A view's bodies, of which the first is the reference body, and their Gerstner waves.

#import limpid::fields::bodies::shared::{BODIES, Body, MOBILE_BODIES, MOBILE_TROCHOIDS, TROCHOIDS, Trochoid}

#ifdef MOBILE
@group(1) @binding(BODIES) var<uniform> bodies: array<Body, MOBILE_BODIES>;
@group(1) @binding(TROCHOIDS) var<uniform> trochoids: array<Trochoid, MOBILE_TROCHOIDS>;
#else
@group(1) @binding(BODIES) var<storage> bodies: array<Body>;
@group(1) @binding(TROCHOIDS) var<storage> trochoids: array<Trochoid>;
#endif
