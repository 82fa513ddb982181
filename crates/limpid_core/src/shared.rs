//! The numbers that the CPU and the shaders must agree on. Each is defined once, here, and the plugin makes the WGSL
//! module `limpid::constants` from [`wgsl`].

use glam::Vec2;

/// A type of constant that WGSL can hold. An `f64` becomes an `f32` there, and a `usize` a `u32`.
pub trait WgslValue {
    /// The WGSL type, and the value as a WGSL expression.
    fn to_wgsl(&self) -> (&'static str, String);
}

macro_rules! wgsl_values {
    ($($rust:ty => $wgsl:literal, |$value:ident| $text:expr;)*) => {$(
        impl WgslValue for $rust {
            fn to_wgsl(&self) -> (&'static str, String) {
                let $value = *self;
                ($wgsl, $text)
            }
        }
    )*};
}

wgsl_values! {
    f32 => "f32", |value| format!("{value:?}");
    f64 => "f32", |value| format!("{:?}", value as f32);
    u32 => "u32", |value| format!("{value}u");
    usize => "u32", |value| format!("{value}u");
    Vec2 => "vec2f", |value| format!("vec2f({:?}, {:?})", value.x, value.y);
}

/// Declares Rust constants, and a function `wgsl` that gives the same constants as WGSL.
#[doc(hidden)]
#[macro_export]
macro_rules! shared_constants {
    ($($(#[$doc:meta])+ $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])+ pub const $name: $type = $value;)*

        /// This module's constants as WGSL, one `const` to a line.
        pub fn wgsl() -> String {
            let table = [$((stringify!($name), $crate::shared::WgslValue::to_wgsl(&$name))),*];
            table.map(|(name, (kind, value))| format!("const {name}: {kind} = {value};\n")).concat()
        }
    };
}

shared_constants! {
    /// Gravity, m/s².
    GRAVITY: f64 = 9.81;

    // The FFT cascades.

    /// Samples along each side of a cascade.
    CASCADE_SIZE: usize = 128;
    /// The number of cascades.
    CASCADE_COUNT: usize = 6;
    /// The first this many cascades move the surface. The others, with waves under 1.3 m long, tilt its normals.
    DISPLACING_CASCADES: usize = 4;
    /// A small lake has no longer waves, so on inland water this cascade also raises *wavelets*. Their height follows
    /// its compression, which every tier already has, and whose spectrum is nearer a young sea's than its height's is.
    WAVELET_CASCADE: usize = DISPLACING_CASCADES;
    /// The least weight that water between walls gives the last displacing cascade, and the wavelets. Walls keep
    /// the waves that a bank would absorb. Set by eye.
    SLOSH_GAINS: Vec2 = Vec2::new(0.16, 0.8);
    /// The last cascade whose waves are long enough to become surf.
    LAST_SURF_CASCADE: usize = 2;
    /// Rows in the table of cascade weights by fetch: one for each doubling from 1 m to 32 km.
    FETCH_OCTAVES: usize = 16;

    // Currents. They carry two copies of the waves, which fade in and out in turn (Vlachos 2010).

    /// How long each copy is carried, s. Any longer and it would visibly shear. Set by eye.
    FLOW_SECONDS: f64 = 2.0;
    /// The first cascade that a current carries. Longer waves are much faster than any current.
    FIRST_CARRIED_CASCADE: usize = 2;
    /// The two copies' correlation is exp(−this × d²), where d is the gap between them in the cascade's shortest
    /// wavelengths. Set by eye.
    COPY_DECORRELATION: f32 = 1.5;
    /// Running water has the ripples that the wind would raise over this many metres for each m/s of current. Set by
    /// eye.
    FETCH_PER_FLOW: f32 = 4.0;
    /// The air slows a waterfall with this time constant, s, so that none falls faster than 39 m/s. Set by eye.
    FALL_DRAG_SECONDS: f32 = 4.0;

    // The layout of tile grids, in 32-bit words.

    /// A tile's entry has the index of its first word in this many low bits. The others say how many times the grid's
    /// cells are doubled in it.
    TILE_START_BITS: u32 = 29;
    /// Words in a node of a water map's floor. The one word has two half floats: the distance inside the body's edge,
    /// and the bed's height above the still level, m.
    FLOOR_WORDS: usize = 1;
    /// What a floor reads as in a tile that is not stored: dry land outside the body.
    DRY_FLOOR: Vec2 = Vec2::new(-1.0, 10.0);
    /// Words in a node of a water map's field.
    FIELD_WORDS: usize = 4;
    /// An `f32`: the still water's height above the map's level, m.
    FIELD_RISE_WORD: usize = 0;
    /// Two half floats: the current along x and z, m/s.
    FIELD_FLOW_WORD: usize = 1;
    /// Four bytes: the fetch from the west, east, north and south.
    FIELD_FETCH_WORD: usize = 2;
    /// What running water has in that word. Two half floats: the slope of its surface along x and z.
    FIELD_SLOPE_WORD: usize = FIELD_FETCH_WORD;
    /// Two half floats: standing foam, and how far a river has blended into its host, negative at the source.
    FIELD_BLEND_WORD: usize = 3;
    /// A byte of fetch counts this many steps for each doubling from 1 m, so that 255 is the last octave.
    FETCH_STEPS_PER_OCTAVE: f32 = 255.0 / (FETCH_OCTAVES - 1) as f32;
    /// Words for each train in a node of a surf's grid.
    TRAIN_WORDS: usize = 4;
    /// An `f32`: the train's phase, rad.
    TRAIN_PHASE_WORD: usize = 0;
    /// Two signed 16-bit fractions of the train's `scales`: the group delay and the lateral distance.
    TRAIN_GROUP_WORD: usize = 1;
    /// Two half floats: the wave vector, rad/m.
    TRAIN_WAVE_VECTOR_WORD: usize = 2;
    /// A half float: the height over that in deep water. Then two bytes, each the root of a fraction: of the way from 1 to
    /// [`MOST_EXCESS`], and of the bed's rise over run along the waves' way.
    TRAIN_HEIGHT_WORD: usize = 3;
    /// The greatest excess, which is the height a little way offshore over what breaking has left of it. Set by eye.
    MOST_EXCESS: f32 = 4.0;
    /// Points along each side of a hull's grid.
    HULL_NODES: usize = 128;
    /// The byte of a painted map that stands for zero.
    PAINTED_ZERO: f32 = 128.0;
    /// The steps from there to the byte that stands for one.
    PAINTED_RANGE: f32 = 127.0;

    // Still water.

    /// Beyond the ground, the sea bed is taken to fall at this slope. Set by eye.
    UNMAPPED_BED_SLOPE: f32 = 0.1;
    /// The land's shelter fades out over this distance beyond the ocean's map, m. Set by eye.
    SHELTER_MARGIN: f32 = 300.0;
    /// A river's surface replaces its host's until it has blended this far into the host.
    FULLY_BLENDED: f32 = 0.98;
    /// A point counts as in the water down to this far below the baked bed, m, which is coarser than the drawn one.
    BED_SLACK: f32 = 1.0;

    // Limits on waves in shallow water, as fractions of the depth.

    /// The greatest standard deviation of a cascade that becomes surf. It makes the significant height 0.52 of the
    /// depth, within the 0.4 to 0.6 at which a random sea saturates.
    BREAKING_BUDGET: f32 = 0.13;
    /// The greatest standard deviation of a cascade of chop that rides on the surf. Set by eye.
    CHOP_BUDGET: f32 = 0.03;
    /// The greatest sum of the amplitudes of long, and of short, Gerstner waves. Set by eye.
    AUTHORED_BUDGET: Vec2 = Vec2::new(0.3, 0.06);
    /// Added to the depth in these limits, m, so that waves still lap at the waterline. Set by eye.
    LAPPING_HEIGHT: f32 = 0.05;

    // Wave trains.

    /// The most trains in one sea.
    MOST_TRAINS: usize = 6;
    /// The sinusoids that make up one train.
    WAVES_PER_TRAIN: usize = 8;
    /// The band of trains that stand for Gerstner waves.
    AUTHORED_BAND: usize = 2;
    /// The band of trains that are reflections of others. They replace nothing, so they show at any depth.
    ECHO_BAND: usize = 3;
    /// Trains have wholly replaced the open sea at the first depth, and start to at the second, in wavelengths. Linear
    /// waves start to feel the bed at half a wavelength; the range round that is set by eye.
    HANDOVER_DEPTHS: Vec2 = Vec2::new(0.3, 0.55);
    /// A train is skipped where less than this fraction of its height is left.
    FAINTEST_TRAIN: f32 = 1e-4;
    /// A breaker is shaped by the depth that its wavenumber implies, if that is less than the true one, so that it starts
    /// before a step in the bed. This is the most that tanh kh counts for in working that out: kh = 3.8 is deep water.
    DEEPEST_TANH: f32 = 0.999;
    /// Where the true depth is over this many times that one, a breaker does not feel the bed's slope. Set by eye.
    FELT_DEPTH_MARGIN: f32 = 1.15;

    // A breaker's profile. "Relative height" is the wave's height over the depth. All of these are set by eye.

    /// The greatest relative height. It is under the 0.78 of McCowan 1894, to leave room for the chop on top.
    BREAKER_INDEX: f32 = 0.68;
    /// The relative height, times the excess, at which breaking starts, and at which it is complete.
    BREAKING_RANGE: Vec2 = Vec2::new(0.48, 0.68);
    /// The greatest sharpness that a crest gets from its own steepness. 0 is a sinusoid, and 1 a spike.
    STEEP_SHARPNESS: f32 = 0.3;
    /// The sharpness of a crest that has fully shoaled.
    SHOALED_SHARPNESS: f32 = 0.62;
    /// The relative height at which it has.
    SHOALED_HEIGHT: f32 = 0.7;
    /// The sharpness of a breaking crest.
    BREAKING_SHARPNESS: f32 = 0.86;
    /// How far a breaking crest leans forward, in radians of phase.
    BREAKER_LEAN: f32 = 1.15;
    /// The relative height, times the excess, at which a crest starts to lean, and at which it leans fully.
    LEAN_RANGE: Vec2 = Vec2::new(0.25, 0.8);
    /// The roller is the tumbling water on a broken wave. It starts and is whole at these cosines of the angle round the
    /// profile from the steepest of the face.
    ROLLER_EDGES: Vec2 = Vec2::new(-0.75, 0.2);
    /// The height of the roller's lumps, over the wave's amplitude.
    ROLLER_LUMPS: f32 = 0.22;
    /// The lumps are a broad and a fine sinusoid, with these weights.
    LUMP_WEIGHTS: Vec2 = Vec2::new(0.55, 0.45);
    /// The broad one's wave vector, rad/m.
    BROAD_LUMP_WAVE: Vec2 = Vec2::new(1.3, 2.1);
    /// The fine one's wave vector, rad/m.
    FINE_LUMP_WAVE: Vec2 = Vec2::new(-3.9, 2.6);
    /// Another sinusoid bends each of them, by this much phase, rad.
    LUMP_BENDS: Vec2 = Vec2::new(1.7, 1.9);
    /// The wave vector of the broad one's bend, rad/m.
    BROAD_LUMP_BEND: Vec2 = Vec2::new(0.9, -0.7);
    /// The wave vector of the fine one's bend, rad/m.
    FINE_LUMP_BEND: Vec2 = Vec2::new(0.6, 1.5);
    /// The half width of the steepest part of a roller's face, over its height. It makes the face about 2.9 heights long
    /// (Martins et al. 2018).
    ROLLER_FACE: f32 = 1.5;
    /// Water rises or falls no faster than the first times its wave's speed, less the second times its own onward speed.
    /// That keeps its whole speed within 1.25 times the wave's. Set by eye.
    FASTEST_RISE: Vec2 = Vec2::new(1.25, 0.5);
    /// The least that a trough counts for in the water's speed: its height over the depth. It bounds the undertow.
    SLOWEST_TROUGH: f32 = -0.2;
    /// A clamp on the relative height, which keeps its eighth power finite at the waterline.
    MOST_RELATIVE_HEIGHT: f32 = 50.0;

    // Plunging. The surf similarity ξ is the bed's slope over the root of the wave's steepness in deep water.

    /// Waves change from spilling to plunging over this range of ξ, which is round the 0.4 that Battjes 1974 gives for
    /// the height at breaking.
    PLUNGING_SIMILARITY: Vec2 = Vec2::new(0.3, 0.45);
    /// Over this range they change to surging. He gives 2 for that height, and 3.3 for the height in deep water.
    SURGING_SIMILARITY: Vec2 = Vec2::new(2.0, 3.0);
    /// The relative height, times the excess, at which a lip forms (McCowan 1894).
    PLUNGE_ONSET: f32 = 0.78;
    /// The greatest relative height of a plunging wave. Set by eye.
    PLUNGING_INDEX: f32 = 0.9;
    /// While its lip falls, a wave's relative height grows by about this times the bed's slope. It follows from Green's
    /// law and a fall of 1.5 √(H/g) seconds (Erinin et al. 2023).
    PLUNGE_GROWTH: f32 = 1.55;
    /// The bed's slope is kept in this range for that, so that a plunge always has some length, and an end.
    PLUNGE_SLOPES: Vec2 = Vec2::new(0.03, 0.16);
    /// A plunge's progress is 0 as the lip forms and 1 as it lands. Over this range the wave turns white. Set by eye.
    LANDING_PROGRESS: Vec2 = Vec2::new(0.9, 1.4);
    /// Over this range it sinks into a bore. Set by eye.
    SINKING_PROGRESS: Vec2 = Vec2::new(1.3, 3.2);
    /// The half width of the steepest part of a plunging face, over its height. Set by eye.
    PLUNGING_FACE: f32 = 0.45;

    // Swash: the thin sheet of water that runs up a beach.

    /// The run-up that the highest waves tend to, m. Set by eye.
    HIGHEST_RUN_UP: f32 = 3.0;
    /// How fast run-up nears that limit with amplitude, 1/m. It gives about the mean run-up of Stockdon et al. 2006.
    RUN_UP_GAIN: f32 = 0.8;
    /// The sheet thickens by this much for each metre that its front has climbed past a place. Set by eye.
    SWASH_WEDGE: f32 = 0.35;
    /// The sheet's greatest thickness, m. Set by eye.
    SWASH_THICKNESS: f32 = 0.14;
    /// The depth by which the sheet has merged with the sea, m. Set by eye.
    SWASH_DEPTH: f32 = 0.4;
    /// The greatest speed of swash, m/s. Set by eye.
    FASTEST_SWASH: f32 = 5.0;
    /// The water between this depth, m, and the swash's front is stretched evenly as that runs up. Set by eye.
    SWASH_FLOW_DEPTH: f32 = 0.5;
    /// For the swash's travel, a beach counts as at least this steep. Set by eye.
    FLATTEST_SWASH: f32 = 0.04;

    // Optics, from Lee et al. 1999. There u is backscattering over the sum of absorption and backscattering.

    /// Deep water's reflectance is (x + y u) u.
    DEEP_REFLECTANCE: Vec2 = Vec2::new(0.084, 0.17);
    /// Scattering lengthens the path of light from the bed by the factor x √(1 + y u).
    PATH_LENGTHENING: Vec2 = Vec2::new(1.04, 5.4);
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_type_becomes_a_wgsl_constant_of_the_same_value() {
        let wgsl = super::wgsl();
        for line in [
            "const GRAVITY: f32 = 9.81;",
            "const FETCH_STEPS_PER_OCTAVE: f32 = 17.0;",
            "const CASCADE_SIZE: u32 = 128u;",
            "const TILE_START_BITS: u32 = 29u;",
            "const DRY_FLOOR: vec2f = vec2f(-1.0, 10.0);",
        ] {
            assert!(wgsl.lines().any(|it| it == line), "{line}");
        }
    }
}
