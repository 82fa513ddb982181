//! The bodies of water on the GPU: their charts, and each view's table of them.

mod charts;
mod influences;
mod row;
mod shore;
mod table;

pub(crate) use charts::Charts;
pub(crate) use influences::{GpuInfluence, SeenInfluences};
pub(crate) use shore::ShoreUniform;
pub(crate) use table::{Batch, Table};
