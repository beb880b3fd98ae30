//! The parts of the `carom` command. They are no public API: use `carom` and `carom-levels`.

#[cfg(doctest)]
mod manual;
