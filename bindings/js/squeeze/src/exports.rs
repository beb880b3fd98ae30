//! The unpacker as a module of its own. It runs once and is dropped, so it never frees memory.

use alloc::alloc::{GlobalAlloc, Layout};
use alloc::boxed::Box;
use alloc::vec;
use core::arch::wasm32;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE: usize = 1 << 16;

struct Bump {
    next: AtomicUsize,
}

#[global_allocator]
static ALLOCATOR: Bump = Bump { next: AtomicUsize::new(0) };

// SAFETY: there is one thread, and each block lies in pages that were added for this allocator,
// after all earlier blocks. New pages hold zeros.
unsafe impl GlobalAlloc for Bump {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let end = wasm32::memory_size::<0>() * PAGE;
        let next = self.next.load(Relaxed);
        let start = if next == 0 { end } else { next }.next_multiple_of(layout.align());
        let lacking = (start + layout.size()).saturating_sub(end);
        if lacking > 0 && wasm32::memory_grow::<0>(lacking.div_ceil(PAGE)) == usize::MAX {
            return core::ptr::null_mut();
        }
        self.next.store(start + layout.size(), Relaxed);
        start as *mut u8
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the same promises.
        unsafe { self.alloc(layout) }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    wasm32::unreachable()
}

/// Says where to put `length` packed bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// Gives the address of two words: the module's address, and its length.
///
/// # Safety
///
/// `packed` must be what [`reserve`] gave for `length`.
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(packed: *const u8, length: usize) -> *const [usize; 2] {
    // SAFETY: the caller has promised it.
    let module = crate::unpack(unsafe { core::slice::from_raw_parts(packed, length) }).leak();
    Box::leak(Box::new([module.as_ptr() as usize, module.len()]))
}
