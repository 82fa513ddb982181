//! Shares the work of a bake between threads.

use std::cell::Cell;
use std::sync::Mutex;
use std::thread;

thread_local! {
    /// Whether this thread is already one of several at work.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// The result of `work` for each item, in order. It leaves half of a large CPU to the game. With no threads, as on the
/// web, or inside another call, it all runs on this one.
pub(crate) fn map<T, U: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let items = items.into_iter();
    if items.len() < 2 {
        return items.map(work).collect();
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = (cores / 2).max(cores.min(2)).min(items.len());
    if threads < 2 || IS_SHARING.get() {
        return items.map(work).collect();
    }
    let next = Mutex::new(items.enumerate());
    let take_turns = || {
        IS_SHARING.set(true);
        let turns = std::iter::from_fn(|| next.lock().ok()?.next());
        let done: Vec<(usize, U)> = turns.map(|(index, item)| (index, work(item))).collect();
        IS_SHARING.set(false);
        done
    };
    let mut done = thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, take_turns).ok()).collect();
        let mut done = take_turns();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
