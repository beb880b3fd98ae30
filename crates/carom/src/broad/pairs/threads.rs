//! Shares work between threads with the `parallel` feature, and does it in place without.

/// How many threads there are to share between.
pub(super) fn count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Calls `work` for `own`, as number 0, and for each of `others`.
pub(super) fn each<T: Send>(own: &mut T, others: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let work = &work;
    #[cfg(feature = "parallel")]
    if !others.is_empty() {
        return rayon::in_place_scope(|scope| {
            for (number, other) in (1..).zip(others) {
                scope.spawn(move |_| work(number, other));
            }
            work(0, own);
        });
    }
    std::iter::once(own).chain(others).enumerate().for_each(|(number, item)| work(number, item));
}
