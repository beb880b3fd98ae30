//! Which bodies a query looks at.

use carom::query::{OneWay, Query};
use carom::{Handle, Layers, SOLIDS};

use crate::pointers::{INITIALIZED, options, slice};
use crate::state::{State, WORLDS};
use crate::status::Result;
use crate::types::{CaromBody, CaromLayers, CaromWorld, choose};

/// How rays, sweeps and sight treat one-way solids.
#[repr(C)]
pub enum CaromOneWay {
    /// As ordinary shapes.
    CaromOneWaySolid,
    /// As a move does: they stop only what meets their front.
    CaromOneWayFacing,
    /// As if they were not there.
    CaromOneWaySkip,
}

/// Which bodies a query looks at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CaromFilter {
    pub initialized: u32,
    /// A `CaromOneWay`.
    pub one_way: u32,
    pub layers: CaromLayers,
    /// Bodies to pass over. They may be dead.
    pub ignore: *const CaromBody,
    pub ignore_count: usize,
    pub reserved: [u64; 4],
}

/// Every body: the default of most queries. Set `layers.bits` to look at some layers only.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_filter() -> CaromFilter {
    CaromFilter {
        initialized: INITIALIZED,
        one_way: CaromOneWay::CaromOneWaySolid as u32,
        // The bits cover the solids too. With `solids` set, a filter that was narrowed by its bits
        // alone would still find every solid.
        layers: CaromLayers { bits: u64::MAX, solids: false },
        ignore: std::ptr::null(),
        ignore_count: 0,
        reserved: [0; _],
    }
}

/// The solids, with one-way ones skipped by sight: the default of visibility, free spots and occupancy.
#[unsafe(no_mangle)]
pub extern "C" fn carom_default_solids_filter() -> CaromFilter {
    let one_way = CaromOneWay::CaromOneWaySkip as u32;
    CaromFilter { one_way, layers: SOLIDS.into(), ..carom_default_filter() }
}

pub struct Filter {
    layers: Layers,
    ignored: Vec<Handle>,
    pub one_way: OneWay,
}

impl Filter {
    #[inline]
    pub fn apply<'a, Q>(&'a self, query: Query<'a, Q>) -> Query<'a, Q> {
        query.layers(self.layers).ignore(&self.ignored)
    }
}

/// Runs a query on a world, with the filter at `filter` or else the default one.
#[inline]
pub unsafe fn query(
    world: CaromWorld,
    (filter, defaults): (*const CaromFilter, extern "C" fn() -> CaromFilter),
    run: impl FnOnce(&mut State, Filter) -> Result,
) -> Result {
    let CaromFilter { one_way, layers, ignore, ignore_count, .. } = options(filter, defaults)?;
    let one_way = choose(
        one_way,
        "CaromOneWay",
        [
            (CaromOneWay::CaromOneWaySolid as u32, OneWay::Solid),
            (CaromOneWay::CaromOneWayFacing as u32, OneWay::Facing),
            (CaromOneWay::CaromOneWaySkip as u32, OneWay::Skip),
        ],
    )?;
    WORLDS.with(world, |state| {
        let ignored = state.unpack_all(slice(ignore, ignore_count, "ignore")?)?;
        run(state, Filter { layers: layers.into(), ignored, one_way })
    })
}
