//! How a call crosses from JavaScript and back.

use std::cell::Cell;

thread_local! {
    static INPUT: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
    static OUTPUT: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// An answer's room beyond this many words is given back by the next call.
const SPARE_WORDS: usize = 1 << 20;

/// The message of a refused call.
pub struct Fault(pub String);

pub type Result<T = ()> = std::result::Result<T, Fault>;

impl From<carom::Error> for Fault {
    #[cold]
    fn from(error: carom::Error) -> Self {
        Self(error.to_string())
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

    pub fn number(&mut self) -> f64 {
        self.words(1)[0]
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.number() as usize;
        &bytemuck::cast_slice(self.words(length.div_ceil(8)))[..length]
    }

    pub fn take<T: Take<'a>>(&mut self) -> Result<T> {
        T::take(self)
    }
}

/// An answer. Its first word is 0, or 1 before the message of a [`Fault`].
pub struct Output(Vec<f64>);

impl Output {
    pub fn number(&mut self, number: f64) {
        self.0.push(number);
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

    pub fn give(&mut self, value: impl Give) {
        value.give(self);
    }

    /// Writes the number of items, and then each.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Give>) {
        let (start, mut count) = (self.0.len(), 0);
        self.number(0.0);
        for item in items {
            self.give(item);
            count += 1;
        }
        self.0[start] = f64::from(count);
    }

    #[cold]
    fn refuse(&mut self, fault: &Fault) {
        self.0.clear();
        self.give((true, fault.0.as_str()));
    }
}

/// An argument.
pub trait Take<'a>: Sized {
    fn take(input: &mut Input<'a>) -> Result<Self>;
}

/// An answer, or a part of one.
pub trait Give {
    fn give(self, output: &mut Output);
}

impl<T: Give, E: Into<Fault>> Give for std::result::Result<T, E> {
    fn give(self, output: &mut Output) {
        match self {
            Ok(value) => output.give(value),
            Err(error) => output.refuse(&error.into()),
        }
    }
}

/// A function that JavaScript can call.
pub trait Export<'a, Arguments> {
    fn answer(self, input: &mut Input<'a>, output: &mut Output) -> Result;
}

macro_rules! arities {
    ($(($($part:ident $value:ident),+))+) => {$(
        impl<'a, $($part: Take<'a>),+> Take<'a> for ($($part,)+) {
            fn take(input: &mut Input<'a>) -> Result<Self> {
                Ok(($(input.take::<$part>()?,)+))
            }
        }

        impl<$($part: Give),+> Give for ($($part,)+) {
            fn give(self, output: &mut Output) {
                let ($($value,)+) = self;
                $(output.give($value);)+
            }
        }

        impl<'a, Function, Answer: Give, $($part: Take<'a>),+> Export<'a, ($($part,)+)> for Function
        where
            Function: FnOnce($($part),+) -> Answer,
        {
            fn answer(self, input: &mut Input<'a>, output: &mut Output) -> Result {
                output.give(self($(input.take::<$part>()?),+));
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

/// An answer that a closure writes, for parts that are only borrowed.
#[cfg(feature = "engine")]
pub struct Written<F>(F);

#[cfg(feature = "engine")]
pub fn written<F: FnOnce(&mut Output)>(write: F) -> Written<F> {
    Written(write)
}

#[cfg(feature = "engine")]
impl<F: FnOnce(&mut Output)> Give for Written<F> {
    fn give(self, output: &mut Output) {
        self.0(output);
    }
}

/// Runs one call, and gives the address of its answer.
#[inline(never)]
pub fn serve(answer: fn(&mut Input<'_>, &mut Output) -> Result) -> *const f64 {
    let (input, mut output) = (INPUT.take(), Output(OUTPUT.take()));
    output.0.clear();
    output.0.shrink_to(SPARE_WORDS);
    output.number(0.0);
    if let Err(fault) = answer(&mut Input(&input), &mut output) {
        output.refuse(&fault);
    }
    let address = output.0.as_ptr();
    INPUT.set(input);
    OUTPUT.set(output.0);
    address
}

/// Exports functions under their own names, which must be unlike any of the C library's.
macro_rules! export {
    ($($name:ident),+ $(,)?) => {$(
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn exported() -> *const f64 {
                $crate::wire::serve(|input, output| $crate::wire::Export::answer($name, input, output))
            }
        };
    )+};
}

/// Gives the arguments room for exactly `words`, keeping those that are written, and says where
/// they are. It gives null, and changes nothing, if there is no memory for them.
#[unsafe(no_mangle)]
extern "C" fn wire_reserve(words: usize) -> *mut f64 {
    let mut input = INPUT.take();
    let mut address = std::ptr::null_mut();
    if input.try_reserve_exact(words.saturating_sub(input.len())).is_ok() {
        input.resize(words, 0.0);
        input.shrink_to_fit();
        address = input.as_mut_ptr();
    }
    INPUT.set(input);
    address
}
