// Binds a view's table of bodies, and their Gerstner waves. Row 0 is the reference body.

#import limpid::fields::bodies::shared::{BODIES, Body, MOBILE_BODIES, MOBILE_TROCHOIDS, TROCHOIDS, Trochoid}

#ifdef MOBILE
@group(1) @binding(BODIES) var<uniform> bodies: array<Body, MOBILE_BODIES>;
@group(1) @binding(TROCHOIDS) var<uniform> trochoids: array<Trochoid, MOBILE_TROCHOIDS>;
#else
@group(1) @binding(BODIES) var<storage> bodies: array<Body>;
@group(1) @binding(TROCHOIDS) var<storage> trochoids: array<Trochoid>;
#endif
