//! Things that float: their shapes, the forces of the water on them, and their motion.
//!
//! Give each rigid [`Body`] a [`Shape`] and a density. Then either hand its [`loads`] to a physics engine, or let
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

pub(crate) mod cell;
mod contact;
mod dry_place;
mod forces;
mod immersion;
mod mass;
mod patch_water;
mod rigid_body;
mod shape;
mod spatial;
mod step;

pub use mass::Mass;
pub use rigid_body::{Body, Loads, Motion};

pub use dry_place::DryPlace;
pub use shape::Shape;
pub use step::{advance, loads};

/// The gravity of the waves, and a rigid body's default, m/s².
const GRAVITY: f32 = crate::shared::GRAVITY as f32;
