//! Shapes and hulls that are worked out from meshes in the background.

use std::sync::{Arc, LazyLock, Weak};

use bevy::prelude::*;

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// Work whose result all of its clones share. It is skipped if they are all dropped before it begins.
pub(crate) struct Job<T>(Arc<Lazy<T>>);

/// A reference to a [`Job`] that does not keep it alive.
pub(crate) struct WeakJob<T>(Weak<Lazy<T>>);

impl<T: Send + Sync + 'static> Job<T> {
    pub fn in_background(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let job = Self(Arc::new(LazyLock::new(Box::new(work))));
        let weak = job.downgrade();
        crate::world::background::spawn(move || weak.upgrade().iter().for_each(Self::finish)).detach();
        job
    }

    /// A job that is already done, for work too small to send to another thread.
    pub fn done(result: T) -> Self {
        let job = Self(Arc::new(LazyLock::new(Box::new(move || result))));
        job.finish();
        job
    }

    /// `None` while it is under way.
    pub fn result(&self) -> Option<&T> {
        LazyLock::get(&self.0)
    }

    /// Waits for it, or does it here if it has not begun.
    pub fn finish(&self) {
        LazyLock::force(&self.0);
    }

    pub fn downgrade(&self) -> WeakJob<T> {
        WeakJob(Arc::downgrade(&self.0))
    }
}

impl<T> WeakJob<T> {
    pub fn upgrade(&self) -> Option<Job<T>> {
        self.0.upgrade().map(Job)
    }
}

/// Whether any shapes or hulls are still being built. A shape that has an earlier one to use meanwhile does not count.
#[derive(Resource, Default)]
pub(crate) struct Unbuilt {
    pub has_shapes: bool,
    pub has_dry_hulls: bool,
}

impl Unbuilt {
    pub fn any(&self) -> bool {
        self.has_shapes || self.has_dry_hulls
    }
}
