//! The bodies of water as one view's shaders see them. `limpid_core`'s `WaterMap`, `Overrides` and `Stylized` say more
//! of the fields.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderSize;
use limpid_core::shared::FETCH_OCTAVES;

use super::BodyRows;
use crate::Tier;
use crate::fields::lists::shared::VIEW_WORDS;
use crate::fields::water_maps::shared::{GridPlace, MAP_WORDS};
use crate::fields::waves::shared::ANISOTROPIC;
use crate::gpu::shared::{CLAMPING, NEAREST, REPEATING};
use crate::gpu::{Kind, Slot, shared};
use crate::view::shared::{VIEW, VIEW_FRAME};

shared! {
    constants {
        /// Without compute, the lists of bodies and Gerstner waves are uniforms of these lengths.
        MOBILE_BODIES: usize = 32;
        MOBILE_TROCHOIDS: usize = Tier::Mobile.most_gerstner_waves();
        /// The fours of words in an [`InfluenceRow`].
        INFLUENCE_FOURS: usize = InfluenceRow::SHADER_SIZE.get() as usize / 16;
        /// The influences' bins widen with distance from the eye, by this many octaves from this many metres.
        BIN_OCTAVES: f32 = 10.0;
        NEAREST_BIN: f32 = 4.0;
        /// The stylised caustics' second layer is this many times as fine as the first. Set by eye.
        SECOND_CAUSTICS: f64 = 0.83;
        /// The RMS slope of the generated normal map.
        MAP_SLOPE: f32 = crate::world::MAP_SLOPE;
    }
    structs {
        /// A body's departures from the physical look.
        Overrides {
            refraction: f32,
            reflection: f32,
            reflection_saturation: f32,
            roughness: f32,
            anisotropy: f32,
            caustics: f32,
            foam: f32,
            /// For the weather as it is.
            tint: Vec3,
        }
        /// A body's stylised look.
        Style {
            shallow_color: Vec3,
            shallow_range: f32,
            deep_color: Vec3,
            absorption: f32,
            crest_color: Vec3,
            crest_intensity: f32,
            shore_color: Vec3,
            shore_range: f32,
            foam_color: Vec3,
            foam_range: f32,
            normal_strength: f32,
            normal_tiling: f32,
            fresnel_offset: f32,
            fresnel_scale: f32,
            fresnel_power: f32,
            reflection_blend_power: f32,
            reflection_distortion: f32,
            glint_intensity: f32,
            glint_size: f32,
            refraction_intensity: f32,
            refraction_fade_start: f32,
            refraction_fade_range: f32,
            caustic_intensity: f32,
            caustic_tiling: f32,
            caustic_range: f32,
            caustic_shore_fade: f32,
            edge_width: f32,
            edge_intensity: f32,
            foam_blend: f32,
            foam_frequency: f32,
            foam_width: f32,
            foam_dissolve: f32,
            foam_noise_size: f32,
            /// How far the bands of foam have come, in bands.
            foam_cycle: f32,
            is_unlit: u32,
            /// The layer of its maps in `patterns`. It is zero for a body that is not stylised.
            layer: u32,
            /// The anchor's place in each of two layers.
            normal_anchors: Vec4,
            caustic_anchors: Vec4,
        }
        Body {
            floor: GridPlace,
            field: GridPlace,
            /// From the world's axes to the grids', by columns.
            turn: Vec4,
            /// This and the two kinds of scattering are per metre.
            absorption: Vec3,
            /// Its still level above the reference body's, m.
            level: f32,
            scattering: Vec3,
            /// How far it has risen since its map was baked, m.
            rise: f32,
            backscattering: Vec3,
            /// The eye's height above its crests, m, from which the mesh measures distance.
            clearance: f32,
            /// The first of its Gerstner waves, and the one after the last.
            trochoids: UVec2,
            /// The summed amplitudes of the long ones and of the short ones, m.
            amplitudes: Vec2,
            /// The rows that a river leaves and enters, or −1.
            hosts: IVec2,
            /// The first row of the bodies that join it, and the one after the last.
            guests: UVec2,
            is_ocean: u32,
            /// The base-2 logarithm of its longest fetch in metres.
            longest_fetch: f32,
            /// How well its walls keep its waves, from 0 to 1.
            slosh: f32,
            /// The base-2 logarithm of running water's fetch in metres. It is negative for other water.
            running_fetch: f32,
            overrides: Overrides,
            style: Style,
        }
        /// A Gerstner wave. Its phases are at the anchor, rad: in this frame, and in the last.
        Trochoid {
            direction: Vec2,
            wavenumber: f32,
            amplitude: f32,
            phase: f32,
            last_phase: f32,
        }
        /// `influence.wgsl` reads it in fours of words.
        InfluenceRow {
            box_from_anchor: [Vec4; 3],
            /// Whether it is round, its feather, its calm and its foam.
            effects: Vec4,
            /// The current; 1 if it sets the current; and the speed of its flow map.
            flow: Vec4,
            /// The box's x and z in the world.
            axes: Vec4,
            /// Two words each for its map and its flow map: the packed size, and the first word in `water_maps` or 0.
            maps: UVec4,
        }
        Bodies as frame.bodies {
            /// For each octave of fetch, the weights of the first four cascades and then of the last two and the wavelets.
            growth: [Vec4; 2 * FETCH_OCTAVES],
            /// How much the wind comes from the west, east, north and south.
            upwind: Vec4,
            /// The standard deviation of the height in each displacing cascade, m.
            deviations: Vec4,
            /// Likewise of the wavelets at a weight of 1.
            wavelet_deviation: f32,
            /// Their height for each unit of their cascade's compression, m.
            wavelet_scale: f32,
            /// The reference body's medium.
            absorption: Vec3,
            /// No water in view rises or falls farther than this, m.
            reach: f32,
            scattering: Vec3,
            /// The clock, in units of `FLOW_SECONDS`. It wraps at 64.
            flow_cycles: f32,
            backscattering: Vec3,
            /// The rows of the first batch that are drawn.
            count: u32,
            /// The ocean's Gerstner waves.
            trochoid_count: u32,
            influence_count: u32,
        }
    }
    slots {
        TROCHOIDS = Slot::new(3, Kind::Rows, |_, view| view.get::<BodyRows>()?.trochoids.binding());
        /// The first batch, unless a pass gives another.
        BODIES = Slot::new(32, Kind::Rows, |_, view| view.get::<BodyRows>()?.batch(0));
    }
}

/// What a pass needs to know the water at any place. Nearly every pass has these.
pub(crate) const WATER: &[Slot] =
    &[VIEW, VIEW_FRAME, REPEATING, CLAMPING, NEAREST, ANISOTROPIC, BODIES, TROCHOIDS, MAP_WORDS, VIEW_WORDS];
