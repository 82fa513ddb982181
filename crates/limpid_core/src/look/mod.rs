//! What an artist sets: the stylised look, and overrides on the physical one.

mod overrides;
mod stylized;

pub use overrides::Overrides;
pub use stylized::Stylized;
