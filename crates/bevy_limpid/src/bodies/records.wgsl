// What a view knows of the bodies of water. `limpid_core`'s `Chart` and `Surf` say more of each field.

#import limpid::stylized::records::{Overrides, Style}

// Where a grid lies, and where its words are in `charts`.
struct Sheet {
    // The view's anchor, from the first node, m.
    anchor: vec2f,
    cells: vec2u,
    // Metres. It is zero where there is no sheet.
    cell: f32,
    start: u32,
    padding: vec2u,
}

struct Body {
    floor: Sheet,
    field: Sheet,
    // From the world's axes to the sheets', by columns.
    turn: vec4f,
    absorption: vec3f,
    // Above the home's, m.
    level: f32,
    scattering: vec3f,
    // Since its chart was drawn, m.
    rise: f32,
    backscattering: vec3f,
    // The eye's height above its crests, from which the mesh measures distance.
    clearance: f32,
    // The first of its Gerstner waves and the one after the last; and the summed amplitudes of the long and the short.
    trochoids: vec2u,
    amplitudes: vec2f,
    // The rows that a river leaves and enters, or −1.
    hosts: vec2i,
    // The first row of the rivers that join it, and the one after the last.
    guests: vec2u,
    is_ocean: u32,
    // Octaves from 1 m.
    longest_fetch: f32,
    overrides: Overrides,
    style: Style,
}

struct Train {
    // Amplitude, m; phase per second of delay and per metre to the side; and phase now.
    waves: array<vec4f, 8>,
    direction: vec2f,
    scales: vec2f,
    angular_frequency: f32,
    variance: f32,
    band: u32,
    wave_count: u32,
}

struct Surf {
    trains: array<Train, 6>,
    sheet: Sheet,
    wavelengths: vec3f,
    weight: f32,
    variances: vec3f,
    margin: f32,
    train_count: u32,
}

struct Shore {
    surfs: array<Surf, 2>,
    // For each octave of fetch, the weights of the first four cascades and then of the last two.
    growth: array<vec4f, 32>,
    // How much the wind comes from the west, east, north and south.
    upwind: vec4f,
    // Of the height in each displacing cascade, m.
    deviations: vec4f,
    surf_count: u32,
    influence_count: u32,
    // The clock, in the turns that `current.wgsl` takes, up to 64.
    flow_cycles: f32,
    frame_seconds: f32,
}
