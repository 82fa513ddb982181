//! The layout of a view's binned lists.

use super::ViewLists;
use crate::gpu::{Kind, Slot, shared};

shared! {
    constants {
        /// The most items in a list.
        MOST_BINNED: usize = 256;
        /// The bins along each axis.
        BINS: usize = 32;
        /// A bin has a bit for every item.
        BIN_WORDS: usize = MOST_BINNED / 32;
        /// The room for a list: its bins, and rows of up to 28 words.
        LIST_WORDS: usize = 2 * BINS * BIN_WORDS + 28 * MOST_BINNED;
        /// The word at which each list starts, and the first after them all.
        DRY_LIST: usize = 0;
        INFLUENCE_LIST: usize = LIST_WORDS;
        AFTER_LISTS: usize = 2 * LIST_WORDS;
    }
    slots {
        VIEW_WORDS = Slot::new(4, Kind::Words, |_, view| Some(view.get::<ViewLists>()?.words.as_ref()?.binding()));
    }
}
