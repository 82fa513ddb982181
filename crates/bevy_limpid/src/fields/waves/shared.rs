//! The open sea's waves as shaders see them.

use bevy::prelude::*;
use bevy::render::render_resource::IntoBinding;
use bytemuck::{Pod, Zeroable};
use limpid_core::shared::CASCADE_COUNT;

use super::{WaveSampler, WaveTextures};
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// A sea with less of its area white than this has no whitecaps at all.
        LEAST_WHITECAP_COVER: f32 = 1e-5;
        /// Each workgroup transforms this many rows.
        ROWS_PER_GROUP: u32 = 4;
    }
    structs {
        /// Three slow shears that keep copies of a tile from matching, in tiles.
        Warp {
            cycles_u: Vec3,
            cycles_v: Vec3,
            shift_u: Vec3,
            shift_v: Vec3,
        }
        /// One band of wavelengths, as one view sees it.
        Cascade {
            /// The tile's first axis in world (x, z), in tiles per metre.
            axis: Vec2,
            /// The anchor's place in its tile.
            anchor: Vec2,
            /// The phase of each shear at the anchor, in cycles.
            warp_phases: Vec3,
            warp: f32,
            /// Variance of the slope along x, along z, and their covariance.
            slope_covariance: Vec3,
            /// The shortest wavelength in its band, m.
            shortest_wavelength: f32,
            /// This cascade's part in breaking: per unit of compression, and per standard deviation of it.
            breaking_per_compression: f32,
            breaking_share: f32,
            /// Nonzero where slopes are read with a cubic spline.
            is_splined: u32,
        }
        Waves as frame.waves {
            cascades: [Cascade; CASCADE_COUNT],
            warp: Warp,
            /// The covariance of the slopes of the ripples that are too short for any cascade.
            capillary_covariance: Vec3,
            chop: f32,
            /// The first layer of this frame's displacement, and of the last frame's.
            displacement_layers: UVec2,
            /// The most that the slopes' sampler stretches its footprint.
            anisotropy: f32,
            /// Standard deviation of the height, m.
            height_deviation: f32,
            /// Standard deviation of the slope along any one direction.
            slope_deviation: f32,
        }
        /// One travelling wave.
        #[repr(C)]
        #[derive(Pod, Zeroable)]
        Mode {
            /// Metres, before and after the change of sea state.
            amplitudes: Vec2,
            /// In 2⁻³² cycles, at time 0.
            phase: u32,
            /// Cycles before the clock wraps.
            frequency: u32,
        }
        CascadeStep {
            /// The wave vector of the mode that makes one cycle along the tile's first axis, rad/m.
            first_wave_vector: Vec2,
            /// Added to every height, m.
            lift: f32,
            /// One over the standard deviation of the compression.
            per_compression: f32,
            /// The order of the filter that will read the slopes: 2 for bilinear, 4 for a cubic spline.
            filter_order: f32,
        }
        /// One step of the synthesis: the sea at one time.
        Synthesis {
            cascades: [CascadeStep; CASCADE_COUNT],
            /// The time, in 2⁻³² of the clock's span.
            time: u32,
            /// The progress of the change of sea state, from 0 to 1.
            progress: f32,
            chop: f32,
            /// How far the memory of breaking has faded since the last step.
            forgotten: f32,
            displacement_layer: u32,
        }
    }
    slots {
        ANISOTROPIC = Slot::new(7, Kind::Sampler, |_, view| Some(view.get::<WaveSampler>()?.0.as_ref()?.into_binding()));
        DISPLACEMENT = Slot::new(9, Kind::Array, |world, _| Some(WaveTextures::of(world)?.displacement.binding()));
        SLOPES = Slot::new(10, Kind::Array, |world, _| Some(WaveTextures::of(world)?.slopes.binding()));
        MEMORY = Slot::own(60, Kind::WritableStorage);
    }
}
