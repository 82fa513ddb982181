//! Asking for memory ahead of code that would abort without it.

use std::hint::black_box;

/// Whether the system would now grant this many bytes. None of them is touched, so it takes no time.
pub fn can_allocate(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    // Or the unused allocation is optimised away.
    black_box(trial);
    outcome.is_ok()
}
