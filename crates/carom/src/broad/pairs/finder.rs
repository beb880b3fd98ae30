//! Finds pairs from scratch, on one thread or several: partitions, searches each bucket, and sorts.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::filter::{PairFilter, SearchInput};
use super::pair::Pair;
use super::partition::{BUCKET_SIZE, Partition};
use super::proxy_set::{ProxySet, ProxySets, proxy_count, quantizer_for};
use super::radix_sort::RadixSorter;
use super::strategy::{PAIR_BYTES, PairSearch, is_unbalanced};
use super::threads;
use crate::math::Aabb;
use crate::memory::{TooManyPairs, check_room};
use crate::simd::SimdLevel;

/// With fewer bodies than this, a search fits the cache without partitioning.
const MIN_PARTITIONED: usize = 4 * BUCKET_SIZE;

/// What one thread works with.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    search: PairSearch,
    found: Vec<Pair>,
    error: Option<TooManyPairs>,
}

/// Scratch space for finding pairs. Keep it, and a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct PairFinder {
    simd: SimdLevel,
    partitions: Vec<Partition>,
    own: Worker,
    helpers: Vec<Worker>,
    sorter: RadixSorter,
}

impl PairFinder {
    /// Fills `pairs`, sorted and without duplicates, with the pairs among `sets` whose AABBs meet
    /// and that `filter` accepts. `bounds` is indexed by id.
    pub fn find(
        &mut self,
        bounds: &[Aabb],
        sets: &[ProxySet],
        filter: &dyn PairFilter,
        pairs: &mut Vec<Pair>,
    ) -> Result<(), TooManyPairs> {
        pairs.clear();
        self.gather(SearchInput { bounds, filter }, sets, pairs)?;
        self.sort(pairs);
        Ok(())
    }

    /// Sorts, and removes duplicates.
    pub fn sort(&mut self, pairs: &mut Vec<Pair>) {
        self.sorter.sort(self.simd.0, pairs);
    }

    /// Appends the pairs, unsorted and with duplicates.
    pub(super) fn gather(
        &mut self,
        input: SearchInput,
        sets: &[ProxySet],
        pairs: &mut Vec<Pair>,
    ) -> Result<(), TooManyPairs> {
        let (level, count) = (self.simd.0, proxy_count(sets));
        let buckets = count.div_ceil(BUCKET_SIZE);
        if count < MIN_PARTITIONED
            || is_unbalanced(sets)
            || !self.split(input.bounds, sets, buckets)
        {
            return self.own.search.run(level, input, sets, pairs);
        }
        let (partitions, next) = (&self.partitions, AtomicUsize::new(0));
        let search_buckets = |search: &mut PairSearch, found: &mut Vec<Pair>| {
            for bucket in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&bucket| bucket < buckets)
            {
                let sets: ProxySets =
                    partitions.iter().flat_map(|partition| partition.bucket(bucket)).collect();
                search.run(level, input, &sets, found)?;
            }
            Ok(())
        };
        self.helpers.resize_with(partitions.len() - 1, Worker::default);
        std::mem::swap(&mut self.own.found, pairs);
        threads::each(&mut self.own, &mut self.helpers, |_, worker| {
            worker.error = search_buckets(&mut worker.search, &mut worker.found).err();
        });
        std::mem::swap(&mut self.own.found, pairs);
        let mut result = self.own.error.map_or(Ok(()), Err);
        for Worker { found, error, .. } in &mut self.helpers {
            result = error.map_or(result, Err);
            if pairs.len() + found.len() > pairs.capacity() {
                result = result.and_then(|()| check_room(pairs.len() + found.len(), PAIR_BYTES));
            }
            if result.is_ok() {
                pairs.extend(&*found);
            }
            found.clear();
        }
        result
    }

    /// Returns false if the bodies are too large for partitioning to help.
    fn split(&mut self, bounds: &[Aabb], sets: &[ProxySet], buckets: usize) -> bool {
        let (level, scale) = (self.simd.0, quantizer_for(sets, bounds));
        let shares = threads::count().min(buckets / 2);
        self.partitions.resize_with(shares, Partition::default);
        let (own, helpers) = self.partitions.split_at_mut(1);
        threads::each(&mut own[0], helpers, |share, partition| {
            let sets: ProxySets = sets.iter().map(|set| set.share(share, shares)).collect();
            partition.split(level, scale, &sets, bounds, buckets);
        });
        self.partitions.iter().all(Partition::is_complete)
    }
}
