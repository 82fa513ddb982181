//! How any pass is declared, compiled, bound and run.
//!
//! A feature declares a `pass` with the `slots` that it reads. The `painter` finds it among the `pipelines`, has its
//! slots filled by `binding`, and draws it or runs it as part of a `job`.

mod binding;
pub(crate) mod bins;
pub(crate) mod job;
pub(crate) mod lists;
pub(crate) mod painter;
pub(crate) mod pass;
pub(crate) mod pipelines;
pub(crate) mod resources;
pub(crate) mod shaders;
pub(crate) mod slots;
