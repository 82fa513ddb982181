// The colour of white water.

// The albedo of the thickest foam. Light crosses much water among its bubbles, which takes a little of the red. Lace
// averages far less. Set by eye.
const FOAM_ALBEDO: vec3f = vec3(0.855, 0.92, 0.92);
