//! The same calls on the same world, through the shared library at the given path and from Rust.

use std::hint::black_box;
use std::ptr::null;
use std::time::Instant;

use carom::{Body, Capsule, Handle, TileMap, Walk, World};
use libloading::Library;

const WALKERS: usize = 500;

/// Room for any of the API's structs.
type Struct = [u64; 16];

/// The nanoseconds of each side's best round, for each call. A call gets a walker and a direction.
fn race(name: &str, mut sides: [&mut dyn FnMut(usize, f64); 2]) {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..30 {
        for (call, best) in sides.iter_mut().zip(&mut best) {
            let start = Instant::now();
            for frame in 0..60 {
                (0..WALKERS).for_each(|walker| call(walker, if frame < 30 { 1.0 } else { -1.0 }));
            }
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / (60 * WALKERS) as f64);
        }
    }
    let [c, rust] = best;
    println!("{name:<16}C {c:>6.1} ns  Rust {rust:>6.1} ns  {:+.0}%", 100.0 * (c / rust - 1.0));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rows = ["....../##\\......", "./\\../####\\.....", "################"];
    let mut world = World::new();
    world.add_solid(TileMap::from_rows(rows.map(|row| row.repeat(125)), (16, 16))?, ())?;
    let capsule = Body::new(Capsule::new((0, -18), (0, -6), 6.0)?);
    let add = |at| world.add_actor(capsule.clone().position((100.0 + 61.0 * at as f64, 0.0)), ());
    let walkers = (0..WALKERS).map(add).collect::<carom::Result<Vec<Handle>>>()?;
    let bytes = world.snapshot().to_bytes();

    // SAFETY: the types are those of carom.h, and each pointer is to enough room.
    unsafe {
        let library = Library::new(std::env::args().nth(1).ok_or("give the library's path")?)?;
        let new = library.get::<extern "C" fn(&mut u64) -> u32>("carom_world")?;
        let open = library
            .get::<extern "C" fn(*const u8, usize, &mut u64) -> u32>("carom_snapshot_from_bytes")?;
        let restore = library.get::<extern "C" fn(u64, u64) -> u32>("carom_restore")?;
        let list = library
            .get::<extern "C" fn(u64, *mut u64, usize, &mut usize) -> u32>("carom_bodies")?;
        let walk = library
            .get::<extern "C" fn(u64, u64, f64, f64, *const Struct, &mut Struct) -> u32>(
                "carom_move_and_walk",
            )?;
        type Raycast =
            extern "C" fn(u64, f64, f64, f64, f64, *const Struct, &mut Struct, &mut bool) -> u32;
        let raycast = library.get::<Raycast>("carom_raycast")?;

        let (mut same, mut saved, mut bodies, mut out) =
            (0, 0, [0; WALKERS + 1], Struct::default());
        assert_eq!(new(&mut same) + open(bytes.as_ptr(), bytes.len(), &mut saved), 0);
        assert_eq!(restore(same, saved) + list(same, bodies.as_mut_ptr(), bodies.len(), &mut 0), 0);
        race(
            "move_and_walk",
            [
                &mut |at, way| {
                    assert_eq!(walk(same, bodies[at + 1], 2.0 * way, 3.0, null(), &mut out), 0)
                },
                &mut |at, way| {
                    _ = black_box(&world.move_and_walk(
                        walkers[at],
                        (2.0 * way, 3.0),
                        black_box(Walk::new()),
                    ))
                },
            ],
        );
        let x = |at: usize| 130.0 + 61.0 * at as f64;
        race(
            "raycast",
            [
                &mut |at, way| {
                    assert_eq!(
                        raycast(same, x(at), -40.0, 70.0 * way, 90.0, null(), &mut out, &mut false),
                        0
                    )
                },
                &mut |at, way| {
                    _ = black_box(world.raycast((x(at), -40.0), (70.0 * way, 90.0)).first())
                },
            ],
        );
    }
    Ok(())
}
