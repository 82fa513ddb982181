//! Work that runs beside the frame, on threads of Limpid's own.
//!
//! Bevy's async compute pool has one thread on a small CPU, and Avian waits on it in every step, so anything long that
//! ran there would freeze the game. With no threads, as on the web, the work runs on the main one.

use std::sync::LazyLock;

use bevy::tasks::{Task, TaskPool, TaskPoolBuilder};

fn pool(name: &str, threads: usize) -> TaskPool {
    TaskPoolBuilder::new().thread_name(name.into()).num_threads(threads).build()
}

/// Starts work that may take many frames. Dropping the task cancels it, unless it has begun.
pub(crate) fn spawn<T: Send + Sync + 'static>(work: impl FnOnce() -> T + Send + Sync + 'static) -> Task<T> {
    // A world bakes one thing at a time, which leaves a thread for the rest.
    static POOL: LazyLock<TaskPool> = LazyLock::new(|| pool("Limpid", 2));
    POOL.spawn(async move { work() })
}

/// Starts work that this frame will need, on a thread that nothing long holds up.
pub(crate) fn spawn_for_this_frame(work: impl FnOnce() + Send + Sync + 'static) {
    static POOL: LazyLock<TaskPool> = LazyLock::new(|| pool("Limpid frame", 1));
    POOL.spawn(async move { work() }).detach();
}

/// Starts a flow's next ticks, on threads that no bake holds up.
pub(crate) fn spawn_flow<T: Send + Sync + 'static>(work: impl FnOnce() -> T + Send + Sync + 'static) -> Task<T> {
    // One flow may take seconds to settle, which leaves a thread for the others.
    static POOL: LazyLock<TaskPool> = LazyLock::new(|| pool("Limpid flow", 2));
    POOL.spawn(async move { work() })
}
