//! The parts of the `limpid` command, for tests and benchmarks to use as well.
//!
//! [`cli`] runs the commands. A [`scene::Scene`] is plain data. `probe` asks it about the water with no GPU. [`spawn`]
//! turns it into Bevy entities, which `view` shows in a window with the [`editor`], [`render`] draws without one, and
//! [`mod@bench`] times. `check` audits files, and [`sweep`] looks for flaws in many pictures.

#![cfg_attr(target_family = "wasm", expect(dead_code, unused_imports, reason = "much is for the commands alone"))]

pub mod engine;
pub mod failure;
mod landform;
#[cfg(test)]
#[path = "../../limpid_core/src/mutation.rs"]
mod mutation;
pub mod scene;
pub mod spawn;

// The web demo has none of the commands.
#[cfg(not(target_family = "wasm"))]
pub mod bench;
#[cfg(not(target_family = "wasm"))]
mod check;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod editor;
#[cfg(not(target_family = "wasm"))]
mod html;
#[cfg(not(target_family = "wasm"))]
mod interruption;
#[cfg(not(target_family = "wasm"))]
mod probe;
#[cfg(not(target_family = "wasm"))]
pub mod render;
#[cfg(not(target_family = "wasm"))]
mod saving;
#[cfg(not(target_family = "wasm"))]
mod schema;
#[cfg(not(target_family = "wasm"))]
pub mod sweep;
#[cfg(not(target_family = "wasm"))]
mod tier;
#[cfg(not(target_family = "wasm"))]
mod view;
#[cfg(not(target_family = "wasm"))]
mod walk;

#[cfg(doctest)]
mod manual;
