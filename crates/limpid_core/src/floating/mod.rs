//! Things that float: their shapes, the forces of the water on them, and their motion.
//!
//! Give each [`Body`] a [`Shape`] and a density. Then either hand its [`loads`] to a physics engine, or let
//! [`advance`] move it.
//!
//! ```
//! use std::sync::Arc;
//! use limpid_core::floating::{Body, Shape, advance};
//! use limpid_core::glam::{DVec3, Quat, Vec3};
//! use limpid_core::{Ground, Sea, SeaState, Waters, Wind};
//!
//! let sea = Sea::new(1, SeaState { wind: Wind::beaufort(0.0), ..Default::default() })?;
//! let ocean = vec![Some(limpid_core::Body::open_sea(0.0))];
//! let waters = Arc::new(Waters::new(sea, Ground::default(), ocean, Vec::new()));
//! let raft = Arc::new(Shape::cuboid(Vec3::new(2.0, 0.4, 2.0)).unwrap());
//! let mut bodies = [Body::new(raft, limpid_core::SEA_WATER / 2.0, DVec3::Y, Quat::IDENTITY)];
//! for step in 0..600 {
//!     advance(&mut bodies, &[], Some(&waters.at(f64::from(step) / 60.0)), 1.0 / 60.0);
//! }
//! assert!(bodies[0].motion.position.y.abs() < 0.001);
//! # Ok::<(), limpid_core::OutOfRange>(())
//! ```

mod body;
mod cell;
mod contact;
mod dry_place;
mod forces;
mod immersion;
mod probe;
mod shape;
mod spatial;
mod step;

pub use body::{Body, Loads, Mass, Motion};
pub use cell::Cell;
pub use dry_place::DryPlace;
pub use shape::Shape;
pub use step::{advance, loads};

pub use crate::FRESH_WATER;

/// That under which waves run, and bodies fall unless they have another, m/s².
const GRAVITY: f32 = crate::waves::GRAVITY as f32;
