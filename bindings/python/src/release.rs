//! Frees the game's `data` without deep recursion.
//!
//! A body's `data` may be another body, and so on, as in a linked list. Freeing the first would
//! recurse through them all and overflow the stack. CPython guards its own containers with its
//! "trashcan", which is not in the stable ABI. This is the same idea: past some depth, objects are
//! queued, and the outermost call frees them.

use std::cell::{Cell, RefCell};

use pyo3::prelude::*;

const MAX_DEPTH: usize = 16;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static QUEUE: RefCell<Vec<Py<PyAny>>> = const { RefCell::new(Vec::new()) };
}

/// Drops a reference that may be the last one to a long chain of objects.
pub fn release(data: Option<Py<PyAny>>) {
    let (Some(data), depth) = (data, DEPTH.get()) else { return };
    if depth >= MAX_DEPTH {
        return QUEUE.with_borrow_mut(|queue| queue.push(data));
    }
    DEPTH.set(depth + 1);
    drop(data);
    if depth == 0 {
        while let Some(queued) = QUEUE.with_borrow_mut(Vec::pop) {
            drop(queued);
        }
    }
    DEPTH.set(depth);
}
