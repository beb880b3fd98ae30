//! Values that stay here while JavaScript holds their number.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use crate::wire::{Give, Input, Output, Result, Take};

struct Table {
    values: Vec<Option<Rc<dyn Any>>>,
    free: Vec<usize>,
}

thread_local! {
    static TABLE: RefCell<Table> =
        const { RefCell::new(Table { values: Vec::new(), free: Vec::new() }) };
}

/// As an answer, a value to keep until JavaScript releases it.
pub struct Keep<T>(pub T);

fn keep(value: Rc<dyn Any>) -> usize {
    TABLE.with_borrow_mut(|Table { values, free }| {
        let id = free.pop().unwrap_or_else(|| {
            values.push(None);
            values.len() - 1
        });
        values[id] = Some(value);
        id
    })
}

#[inline]
pub fn kept<T: 'static>(id: usize) -> Rc<T> {
    let value = TABLE.with_borrow(|table| table.values[id].clone());
    value.and_then(|value| value.downcast().ok()).expect("JavaScript holds this number")
}

impl<T: 'static> Give for Keep<T> {
    fn give(self, output: &mut Output) {
        output.give(keep(Rc::new(self.0)));
    }
}

impl<T: 'static> Take<'_> for Rc<T> {
    fn take(input: &mut Input<'_>) -> Result<Self> {
        Ok(kept(input.number() as usize))
    }
}

fn kept_release(id: usize) {
    TABLE.with_borrow_mut(|table| {
        table.values[id] = None;
        table.free.push(id);
    });
}

export!(kept_release);
