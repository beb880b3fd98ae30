//! Values that live in the module's memory while JavaScript holds their number.
//!
//! Nothing here is reference counted or guarded by a flag. A call that runs out of memory traps
//! without unwinding, and would leave a count too high or a flag set for ever.

use std::any::Any;
use std::ops::Deref;
use std::ptr::NonNull;

use crate::wire::{Decode, Encode, Input, Output, Result};

/// A retained value behind a thin pointer, whose address is the number that JavaScript holds.
type Slot = Box<dyn Any>;

/// As a result, a value to keep until JavaScript releases it.
pub struct Retain<T>(pub T);

/// As an argument, a value that was retained. It must not outlive the call.
pub struct Retained<T>(NonNull<T>);

impl<T: 'static> Encode for Retain<T> {
    fn encode(self, output: &mut Output) {
        let slot: Slot = Box::new(self.0);
        output.write(Box::into_raw(Box::new(slot)).expose_provenance());
    }
}

impl<T: 'static> Retained<T> {
    /// # Safety
    ///
    /// `address` came from [`Retain`], and has not been released.
    #[inline]
    pub unsafe fn at(address: usize) -> Self {
        // SAFETY: as the caller promises.
        let slot = unsafe { &*std::ptr::with_exposed_provenance::<Slot>(address) };
        Self(slot.downcast_ref::<T>().expect("JavaScript knows the value's type").into())
    }
}

impl<T: 'static> Decode<'_> for Retained<T> {
    #[inline]
    fn decode(input: &mut Input<'_>) -> Result<Self> {
        // SAFETY: JavaScript passes only numbers that `Retain` gave it and it has not released.
        Ok(unsafe { Self::at(input.number() as usize) })
    }
}

impl<T> Deref for Retained<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the module calls nothing in JavaScript, so nothing is released during a call.
        unsafe { self.0.as_ref() }
    }
}

/// Drops a retained value. It allocates nothing, so it works when memory is full.
///
/// # Safety
///
/// `address` came from [`Retain`], and is not used again.
#[unsafe(no_mangle)]
unsafe extern "C" fn retained_release(address: *mut Slot) {
    // SAFETY: as the caller promises.
    drop(unsafe { Box::from_raw(address) });
}
