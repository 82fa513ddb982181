//! The parts of the `limpid` command, for tests and benchmarks to use as well.
//!
//! A [`scene::Scene`] is plain data. [`probe`] asks it about the water with no GPU. [`stage`] turns it into Bevy
//! entities, which [`view`] shows in a window, [`render`] draws without one, and [`bench`] times.

pub mod bench;
pub mod failure;
mod landform;
pub mod probe;
pub mod render;
pub mod scene;
pub mod stage;
pub mod view;
