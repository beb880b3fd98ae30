//! Arrays: anything with the buffer protocol, of any numeric type, byte order and stride.

use carom::Vec2;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PySlice, PyTuple};

use super::numbers::{integer, pair};
use super::values::{Any, each};
use crate::error::{Error, Result};

/// How a buffer stores each number.
#[derive(Clone, Copy, PartialEq)]
struct Format {
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Float,
    Signed,
    Unsigned,
    Bool,
}

/// A buffer of numbers. The stable ABI of Python 3.10 reaches buffers only through `memoryview`.
struct Array<'py> {
    view: Bound<'py, PyMemoryView>,
    format: Format,
    shape: Vec<usize>,
}

impl<'py> Array<'py> {
    /// `None` for what is no buffer, or one of another format. It may still be a sequence.
    fn of(value: &Any<'py>) -> Result<Option<Self>> {
        if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            return Ok(None);
        }
        let Ok(view) = PyMemoryView::from(value) else { return Ok(None) };
        let py = value.py();
        let code: String = view.getattr(intern!(py, "format"))?.extract()?;
        let size = view.getattr(intern!(py, "itemsize"))?.extract()?;
        let kind = match (code.trim_start_matches(['@', '=', '<', '>', '!']), size) {
            ("f" | "d", 4 | 8) => Kind::Float,
            ("b" | "h" | "i" | "l" | "q" | "n", 1..=8) => Kind::Signed,
            ("B" | "H" | "I" | "L" | "Q" | "N" | "c", 1..=8) => Kind::Unsigned,
            ("?", 1) => Kind::Bool,
            _ => return Ok(None),
        };
        let is_big_endian =
            code.starts_with(['>', '!']) || cfg!(target_endian = "big") && !code.starts_with('<');
        let shape = view.getattr(intern!(py, "shape"))?.extract()?;
        Ok(Some(Self { view, format: Format { kind, size, is_big_endian }, shape }))
    }

    /// The numbers' bytes, row by row.
    fn bytes(&self) -> Result<Bound<'py, PyBytes>> {
        let bytes = self.view.call_method0(intern!(self.view.py(), "tobytes"))?;
        Ok(bytes.cast_into().map_err(PyErr::from)?)
    }

    fn check_holds_vectors(&self, name: &str) -> Result {
        match self.shape[..] {
            [_, 2] => Ok(()),
            [length] if length % 2 == 0 => Ok(()),
            _ => Err(self.refuse_shape(name, "(n, 2)")),
        }
    }

    fn refuse_shape(&self, name: &str, wanted: &str) -> Error {
        let shape = describe(&self.shape);
        Error::value(format_args!("{name} must have the shape {wanted}, but has {shape}"))
    }
}

fn describe(shape: &[usize]) -> String {
    format!("({})", shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
}

impl Format {
    const NATIVE_F64: Self =
        Self { kind: Kind::Float, size: 8, is_big_endian: cfg!(target_endian = "big") };

    #[inline(always)]
    fn decode(self, bytes: &[u8]) -> f64 {
        let mut word = [0; 8];
        word[..self.size].copy_from_slice(bytes);
        if self.is_big_endian {
            word[..self.size].reverse();
        }
        let (bits, spare) = (u64::from_le_bytes(word), 64 - 8 * self.size);
        match self.kind {
            Kind::Float if self.size == 8 => f64::from_bits(bits),
            Kind::Float => f32::from_bits(bits as u32).into(),
            Kind::Signed => ((bits << spare) as i64 >> spare) as f64,
            Kind::Unsigned | Kind::Bool => bits as f64,
        }
    }

    #[inline(always)]
    fn decode_vectors(self, bytes: &[u8]) -> Vec<Vec2> {
        let pairs = bytes.chunks_exact(2 * self.size).map(|pair| pair.split_at(self.size));
        pairs.map(|(x, y)| Vec2::new(self.decode(x), self.decode(y))).collect()
    }
}

/// An `(n, 2)` array, a flat one, or any iterable of pairs. The core checks their range.
pub fn vectors(value: &Any, name: &str) -> Result<Vec<Vec2>> {
    let Some(array) = Array::of(value)?.filter(|_| !value.is_instance_of::<PyBytes>()) else {
        let wanted = "an (n, 2) array or a sequence of pairs";
        return each(value, name, wanted, |item, name| Ok(pair(&item, name)?.into()));
    };
    array.check_holds_vectors(name)?;
    let bytes = array.bytes()?;
    Ok(if array.format == Format::NATIVE_F64 {
        // The constant lets the compiler make this a plain copy.
        Format::NATIVE_F64.decode_vectors(bytes.as_bytes())
    } else {
        array.format.decode_vectors(bytes.as_bytes())
    })
}

/// Fills a writable, contiguous array of floats, of shape `(n, 2)` or flat.
pub fn write_vectors(vectors: &[Vec2], out: &Any, name: &str) -> Result {
    let numbers = vectors.iter().flat_map(|vector| [vector.x, vector.y]);
    write(numbers, &[vectors.len(), 2], out, name)
}

/// Fills a writable, contiguous array of floats.
pub fn write_numbers(numbers: &[f64], out: &Any, name: &str) -> Result {
    write(numbers.iter().copied(), &[numbers.len()], out, name)
}

fn write(numbers: impl Iterator<Item = f64>, shape: &[usize], out: &Any, name: &str) -> Result {
    let py = out.py();
    let refuse = || Error::wrong_type(name, "a writable, contiguous array of floats", out);
    let array = Array::of(out)?.filter(|array| array.format.kind == Kind::Float);
    let array = array.ok_or_else(refuse)?;
    let count: usize = shape.iter().product();
    if array.shape != shape && array.shape != [count] {
        return Err(array.refuse_shape(name, &describe(shape)));
    }
    if count == 0 {
        return Ok(());
    }
    let Format { size, is_big_endian, .. } = array.format;
    let bytes = PyBytes::new_with(py, size * count, |bytes| {
        for (slot, number) in bytes.chunks_exact_mut(size).zip(numbers) {
            match size {
                8 => slot.copy_from_slice(&number.to_le_bytes()),
                _ => slot.copy_from_slice(&(number as f32).to_le_bytes()),
            }
            if is_big_endian {
                slot.reverse();
            }
        }
        Ok(())
    })?;
    (array.view.call_method1(intern!(py, "cast"), ("B",)))
        .and_then(|flat| flat.set_item(PySlice::full(py), bytes))
        .map_err(|error| Error::from(error).or_if_wrong_type(py, refuse))
}

/// One byte for each number of a picture, row by row. `True` is 255.
pub fn pixels(value: &Any, name: &str, (width, height): (u32, u32)) -> Result<Vec<u8>> {
    let Some(array) = Array::of(value)? else {
        let wanted = "bytes, an array or a sequence of numbers from 0 to 255";
        return each(value, name, wanted, |item, name| integer(&item, name));
    };
    // pygame.surfarray puts columns first, which would scramble the picture.
    if let [rows, columns, ..] = array.shape[..]
        && (rows, columns) == (width as usize, height as usize)
        && width != height
        && width.min(height) > 1
    {
        return Err(array.refuse_shape(name, &format!("({height}, {width}), rows first")));
    }
    let (format, bytes) = (array.format, array.bytes()?);
    if (format.kind, format.size) == (Kind::Unsigned, 1) {
        return Ok(bytes.as_bytes().to_vec());
    }
    let scale = if format.kind == Kind::Bool { 255.0 } else { 1.0 };
    let numbers = bytes.as_bytes().chunks_exact(format.size).map(|bytes| format.decode(bytes));
    let to_byte = |(index, number): (usize, f64)| match (0.0..=255.0).contains(&number) {
        // Rounding up keeps "above a whole threshold" as it was.
        true => Ok((number * scale).ceil() as u8),
        false => {
            Err(Error::value(format_args!("{name}[{index}] must be 0 to 255, but is {number}")))
        }
    };
    numbers.enumerate().map(to_byte).collect()
}

/// `bytes`, or anything like it.
pub fn bytes<'py>(value: &Any<'py>, name: &str) -> Result<Bound<'py, PyBytes>> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.clone()),
        Err(_) => Array::of(value)?.ok_or_else(|| Error::wrong_type(name, "bytes", value))?.bytes(),
    }
}
