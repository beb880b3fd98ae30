//! pygame's rects, read from their memory: reading four attributes is slower than pygame's own test.

use pyo3::prelude::*;
use pyo3::{ffi, intern};

use crate::read::Any;

/// Beyond this, pygame's own sums of coordinates could overflow.
const LIMIT: f64 = (1 << 24) as f64;

/// A `Rect` or an `FRect`.
#[derive(Clone, Copy)]
pub struct Rect {
    pub corner: [f64; 2],
    pub size: [f64; 2],
    pub is_float: bool,
}

/// The start of both objects in pygame's C API: `pgRectObject` and `pgFRectObject`.
#[repr(C)]
struct Object {
    head: ffi::PyObject,
    fields: [u32; 4],
}

/// The two classes, each only if it proves to be laid out as [`Object`].
pub struct RectTypes {
    whole: Option<Py<PyAny>>,
    float: Option<Py<PyAny>>,
}

impl RectTypes {
    pub fn new(whole: &Any, float: Option<&Any>) -> PyResult<Self> {
        let probe = [3, -5, 7, 11];
        Ok(Self {
            whole: proven(whole, probe, probe.map(i32::cast_unsigned))?,
            float: match float {
                Some(float) => proven(float, probe, probe.map(|side| (side as f32).to_bits()))?,
                None => None,
            },
        })
    }

    /// `None` for any other type, subclasses included, and for numbers that are huge or not finite.
    #[inline]
    pub fn read(&self, value: &Any) -> Option<Rect> {
        let is = |class: &Option<Py<PyAny>>| {
            class.as_ref().is_some_and(|class| class.as_ptr() == value.get_type_ptr().cast())
        };
        let is_float = if is(&self.whole) { false } else { is(&self.float).then_some(true)? };
        // SAFETY: `proven` found instances of this very class large enough.
        let [x, y, width, height] = unsafe { fields(value) }.map(|bits| match is_float {
            true => f64::from(f32::from_bits(bits)),
            false => f64::from(bits.cast_signed()),
        });
        let is_moderate = [x, y, width, height].iter().all(|side| side.abs() <= LIMIT);
        is_moderate.then_some(Rect { corner: [x, y], size: [width, height], is_float })
    }
}

fn proven(class: &Any, probe: [i32; 4], expected: [u32; 4]) -> PyResult<Option<Py<PyAny>>> {
    let instance = class.call1((probe,))?;
    let class = instance.get_type().into_any();
    let size: usize = class.getattr(intern!(class.py(), "__basicsize__"))?.extract()?;
    // SAFETY: the size is checked first.
    let is_laid_out_so = size >= size_of::<Object>() && unsafe { fields(&instance) } == expected;
    Ok(is_laid_out_so.then(|| class.unbind()))
}

/// # Safety
///
/// The object must be at least as large as an [`Object`].
#[inline]
unsafe fn fields(value: &Any) -> [u32; 4] {
    // SAFETY: the caller's promise. The interpreter is attached, so nothing writes meanwhile.
    unsafe { (*value.as_ptr().cast::<Object>()).fields }
}
