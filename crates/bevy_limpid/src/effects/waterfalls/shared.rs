//! Waterfalls as shaders see them.

use bevy::prelude::*;

use super::JetRows;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// On the mobile path, the list of jets is a uniform of this length.
        MOBILE_JETS: usize = 200;
        /// The quads of a sheet from its lip to its foot.
        SHEET_QUADS: u32 = 20;
        /// It is drawn this many times: its reflection, its inner face and its outer face.
        SHEET_LAYERS: u32 = 3;
    }
    structs {
        /// See `limpid_core::Jet`. A waterfall's are in a run, and a span of its sheet lies between each and the next.
        Jet {
            /// From the eye, m.
            lip: Vec3,
            /// Its distance along the lip, m.
            along: f32,
            velocity: Vec2,
            /// How long it falls, s.
            seconds: f32,
            drop: f32,
            thickness: f32,
            discharge: f32,
            run: f32,
            /// Its distance from the nearer end of the lip, m.
            inside: f32,
            /// The distance to the next jet, m. It is zero for a waterfall's last.
            span: f32,
            /// The row of its body.
            body: u32,
            /// Its place in its waterfall.
            seed: u32,
            /// The length of the whole list.
            count: u32,
        }
    }
    slots {
        JETS = Slot::new(60, Kind::Rows, |_, view| view.get::<JetRows>()?.0.binding());
    }
}
