//! Checked access to the caller's memory. Outputs are checked before a call changes anything.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use crate::status::{CaromStatus, Error, Result};

#[cold]
fn null(name: &str) -> Error {
    Error::new(CaromStatus::CaromNullPointer, format_args!("{name} must not be NULL"))
}

/// A copy of what `pointer` points to, so that an output may use the same memory.
#[inline]
pub unsafe fn read<T: Copy>(pointer: *const T, name: &str) -> Result<T> {
    pointer.as_ref().copied().ok_or_else(|| null(name))
}

/// An empty list may be null.
#[inline]
pub unsafe fn slice<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Error::invalid(format_args!("{name} cannot have {count} items")))
        }
        _ => Ok(std::slice::from_raw_parts(items, count)),
    }
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    optional_text(text, name)?.ok_or_else(|| null(name))
}

pub unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| CStr::from_ptr(text).to_str()).transpose();
    text.map_err(|error| Error::invalid(format_args!("{name} must be UTF-8: {error}")))
}

pub unsafe fn texts<'a>(
    items: *const *const c_char,
    count: usize,
    name: &str,
) -> Result<Vec<&'a str>> {
    slice(items, count, name)?.iter().map(|&item| text(item, name)).collect()
}

/// What a `carom_default_*` function puts in the first field of its options.
pub const INITIALIZED: u32 = 0xCA20_4D01;

/// The options at `pointer`, or the defaults for null. `T` must begin with its `initialized` field.
#[inline]
pub unsafe fn options<T: Copy>(pointer: *const T, defaults: extern "C" fn() -> T) -> Result<T> {
    if pointer.is_null() {
        Ok(defaults())
    } else if pointer.cast::<u32>().read() == INITIALIZED {
        Ok(pointer.read())
    } else {
        Err(Error::invalid("options must begin as the result of their carom_default_ function"))
    }
}

/// Where one result goes.
pub struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        if pointer.is_null() { Err(null(name)) } else { Ok(Self::optional(pointer)) }
    }

    /// For a result that the caller may do without.
    #[inline]
    pub unsafe fn optional(pointer: *mut T) -> Self {
        Self(NonNull::new(pointer))
    }

    #[inline]
    pub fn set(self, value: T) -> Result {
        if let Some(pointer) = self.0 {
            // SAFETY: whoever made this promised that the pointer can be written to.
            unsafe { pointer.write(value) }
        }
        Ok(())
    }
}

/// Where a result that may be missing goes, and whether it is there.
pub struct OptionalOut<T>(Out<T>, Out<bool>);

impl<T: Default> OptionalOut<T> {
    #[inline]
    pub unsafe fn new(value: *mut T, found: *mut bool) -> Result<Self> {
        Ok(Self(Out::optional(value), Out::new(found, "found")?))
    }

    #[inline]
    pub fn set(self, value: Option<T>) -> Result {
        self.1.set(value.is_some())?;
        self.0.set(value.unwrap_or_default())
    }
}

/// Where a list goes.
pub struct Buffer<T> {
    items: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T> Buffer<T> {
    #[inline]
    pub unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        if items.is_null() && capacity > 0 {
            return Err(null("a buffer with a capacity"));
        }
        Ok(Self { items, capacity, count: Out::new(count, "count")? })
    }

    /// Refuses a list of this length, if it would not fit.
    #[inline]
    pub fn check_room_for(&self, count: usize) -> Result {
        if count <= self.capacity {
            return Ok(());
        }
        Out(self.count.0).set(count)?;
        let message = format_args!("the buffer holds {}, but {count} are needed", self.capacity);
        Err(Error::new(CaromStatus::CaromShortBuffer, message))
    }

    /// Takes no item from `items` unless there is room for all.
    #[inline]
    pub fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Result {
        let count = items.len();
        self.check_room_for(count)?;
        for (at, item) in (0..count).zip(items) {
            // SAFETY: whoever made this promised room for `capacity` items.
            unsafe { self.items.add(at).write(item) }
        }
        self.count.set(count)
    }
}

impl Buffer<c_char> {
    pub fn fill_text(self, text: &str) -> Result {
        let byte = |at| text.as_bytes().get(at).map_or(0, |&byte: &u8| byte as c_char);
        self.fill((0..text.len() + 1).map(byte))
    }
}
