//! Lets a key choose among values of another crate's type.

/// A value that a file chooses by name. `choices!` can implement a trait for this, where it cannot for `T` itself.
#[derive(Clone)]
pub(crate) struct Named<T>(pub T);
