//! The calling convention between JavaScript and the module: arguments and results are rows of `f64`.

use std::borrow::Cow;
use std::cell::UnsafeCell;

/// The two rows. They are used in place, so that a call that traps loses neither.
struct Buffers {
    input: Vec<f64>,
    output: Output,
}

thread_local! {
    static BUFFERS: UnsafeCell<Buffers> =
        const { UnsafeCell::new(Buffers { input: Vec::new(), output: Output(Vec::new()) }) };
}

#[inline]
fn with_buffers<R>(call: impl FnOnce(&mut Buffers) -> R) -> R {
    // SAFETY: only exported functions come here, once each, and the module calls nothing in
    // JavaScript that could enter it again.
    BUFFERS.with(|buffers| call(unsafe { &mut *buffers.get() }))
}

/// The output always has room for this many words, so short results need no allocation.
const MIN_OUTPUT_WORDS: usize = 1 << 10;
/// An output with room for more words than this is given back by the next call.
const MAX_SPARE_WORDS: usize = 1 << 20;

/// The message of a refused call.
pub struct CallError(pub Cow<'static, str>);

pub type Result<T = ()> = std::result::Result<T, CallError>;

impl From<carom::Error> for CallError {
    #[cold]
    fn from(error: carom::Error) -> Self {
        Self(error.to_string().into())
    }
}

/// The arguments that are still to be read.
pub struct Input<'a>(&'a [f64]);

impl<'a> Input<'a> {
    #[inline]
    pub fn words(&mut self, count: usize) -> &'a [f64] {
        let (words, rest) = self.0.split_at(count);
        self.0 = rest;
        words
    }

    #[inline]
    pub fn number(&mut self) -> f64 {
        let (&number, rest) = self.0.split_first().expect("JavaScript writes every argument");
        self.0 = rest;
        number
    }

    #[cfg(feature = "engine")]
    #[inline]
    pub fn array<const N: usize>(&mut self) -> &'a [f64; N] {
        self.words(N).try_into().expect("there are N words")
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.number() as usize;
        &bytemuck::cast_slice(self.words(length.div_ceil(8)))[..length]
    }

    pub fn read<T: Decode<'a>>(&mut self) -> Result<T> {
        T::decode(self)
    }
}

/// A result. Its first word is 0, or 1 before the message of a [`CallError`].
pub struct Output(Vec<f64>);

impl Output {
    pub fn number(&mut self, number: f64) {
        self.0.push(number);
    }

    #[cfg(feature = "engine")]
    #[inline]
    pub fn numbers<const N: usize>(&mut self, numbers: &[f64; N]) {
        self.0.extend_from_slice(numbers);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as f64);
        let start = self.0.len();
        self.0.resize(start + bytes.len().div_ceil(8), 0.0);
        bytemuck::cast_slice_mut(&mut self.0[start..])[..bytes.len()].copy_from_slice(bytes);
    }

    /// Writes what `write` does, after the number of words in that.
    #[cfg(feature = "engine")]
    pub fn block(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.0.len();
        self.number(0.0);
        write(self);
        self.0[start] = (self.0.len() - start - 1) as f64;
    }

    pub fn write(&mut self, value: impl Encode) {
        value.encode(self);
    }

    /// Writes the number of items, and then each.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Encode>) {
        let (start, mut count) = (self.0.len(), 0);
        self.number(0.0);
        for item in items {
            self.write(item);
            count += 1;
        }
        self.0[start] = f64::from(count);
    }

    #[cold]
    fn refuse(&mut self, error: &CallError) {
        self.0.clear();
        self.write((true, &*error.0));
    }
}

/// An argument.
pub trait Decode<'a>: Sized {
    fn decode(input: &mut Input<'a>) -> Result<Self>;
}

/// A result, or a part of one.
pub trait Encode {
    fn encode(self, output: &mut Output);
}

impl<T: Encode, E: Into<CallError>> Encode for std::result::Result<T, E> {
    fn encode(self, output: &mut Output) {
        match self {
            Ok(value) => output.write(value),
            Err(error) => output.refuse(&error.into()),
        }
    }
}

/// A function that JavaScript can call.
pub trait Export<'a, Arguments> {
    fn call(self, input: &mut Input<'a>, output: &mut Output) -> Result;
}

macro_rules! arities {
    ($(($($part:ident $value:ident),+))+) => {$(
        impl<'a, $($part: Decode<'a>),+> Decode<'a> for ($($part,)+) {
            fn decode(input: &mut Input<'a>) -> Result<Self> {
                Ok(($(input.read::<$part>()?,)+))
            }
        }

        impl<$($part: Encode),+> Encode for ($($part,)+) {
            fn encode(self, output: &mut Output) {
                let ($($value,)+) = self;
                $(output.write($value);)+
            }
        }

        impl<'a, Function, Answer: Encode, $($part: Decode<'a>),+> Export<'a, ($($part,)+)> for Function
        where
            Function: FnOnce($($part),+) -> Answer,
        {
            fn call(self, input: &mut Input<'a>, output: &mut Output) -> Result {
                output.write(self($(input.read::<$part>()?),+));
                Ok(())
            }
        }
    )+};
}

arities! {
    (A a)
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
    (A a, B b, C c, D d, E e)
    (A a, B b, C c, D d, E e, F f)
}

/// A result that a closure writes, for parts that are only borrowed.
#[cfg(feature = "engine")]
pub struct EncodeWith<F>(F);

#[cfg(feature = "engine")]
pub fn encode_with<F: FnOnce(&mut Output)>(write: F) -> EncodeWith<F> {
    EncodeWith(write)
}

#[cfg(feature = "engine")]
impl<F: FnOnce(&mut Output)> Encode for EncodeWith<F> {
    fn encode(self, output: &mut Output) {
        self.0(output);
    }
}

/// Runs one call, and gives the address of its result.
#[inline(never)]
pub fn serve(call: fn(&mut Input<'_>, &mut Output) -> Result) -> *const f64 {
    with_buffers(|Buffers { input, output }| {
        output.0.clear();
        if !(MIN_OUTPUT_WORDS..=MAX_SPARE_WORDS).contains(&output.0.capacity()) {
            output.0 = Vec::new();
            output.0.reserve(MIN_OUTPUT_WORDS);
        }
        output.number(0.0);
        if let Err(error) = call(&mut Input(input), output) {
            output.refuse(&error);
        }
        output.0.as_ptr()
    })
}

/// Exports functions under their own names, which must be unlike any of the C library's.
macro_rules! export {
    ($($name:ident),+ $(,)?) => {$(
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn exported() -> *const f64 {
                $crate::wire::serve(|input, output| $crate::wire::Export::call($name, input, output))
            }
        };
    )+};
}

/// Gives the arguments room for exactly `words`, keeping those that are encode_with, and says where
/// they are. It gives null, and changes nothing, if there is no memory for them.
#[unsafe(no_mangle)]
extern "C" fn wire_reserve(words: usize) -> *mut f64 {
    with_buffers(|Buffers { input, .. }| {
        if input.try_reserve_exact(words.saturating_sub(input.len())).is_err() {
            return std::ptr::null_mut();
        }
        input.resize(words, 0.0);
        input.shrink_to_fit();
        input.as_mut_ptr()
    })
}
