use std::collections::BTreeMap;

use carom::{Circle, Rect, Tile, TileMap, Vec2};

use crate::{assert_refused, rect};

fn post(width: i32) -> Tile {
    Tile::new([rect(1, -20, width, 25)]).unwrap()
}

#[test]
fn rows_of_text_make_a_map() {
    let map = TileMap::from_rows([". -", "/#\\"], (16, 8)).unwrap();
    assert_eq!((map.len(), map.bounds()), (4, rect(0, 0, 48, 16)));
    assert!(map.contains((14, 14)) && !map.contains((2, 10)));
    assert!(map.contains((34, 14)) && !map.contains((46, 10)));
    let platform: Vec<_> = map.get((2, 0)).unwrap().shapes(map.cell_size()).collect();
    assert_eq!(platform, [(rect(0, 0, 16, 8).into(), Some(Vec2::UP))]);
}

#[test]
fn bad_input_is_named() {
    assert_refused(TileMap::from_rows(["##", "#é#"], (8, 8)), "row 1, column 1");
    assert_refused(TileMap::new((0, 8)), "cell width");
    assert_refused(Tile::full().one_way((0, 0)), "facing");
    let mut map = TileMap::new((1e9, 1e9)).unwrap();
    assert_refused(map.set((2_000_000, 0), Some(&Tile::full())), "(2000000, 0)");
    assert!(map.is_empty() && map.bounds() == rect(0, 0, 0, 0));
    assert_refused(map.inflated(-1.0), "margin");
    assert_refused(Tile::new([map]), "tile map");
}

#[test]
fn cells_are_found_by_floor_and_agree_with_contains() {
    assert_eq!(TileMap::new((16, 16)).unwrap().cell_at((-0.5, 16.0)), Some((-1, 1)));
    assert_eq!(TileMap::new((16, 16)).unwrap().cell_at((1e14, 0.0)), None);
    for column in -200..200 {
        let mut map = TileMap::new((0.1, 0.1)).unwrap();
        map.set((column, 0), Some(&Tile::full())).unwrap();
        let edge = map.bounds().left();
        for x in [edge.next_down(), edge, edge.next_up()] {
            assert_eq!(map.contains((x, 0.05)), x >= edge);
            assert_eq!(map.cell_at((x, 0.05)), Some((column - i32::from(x < edge), 0)));
        }
    }
}

#[test]
fn random_edits_agree_with_a_plain_table_and_leave_clones_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    for spread in [2, 40, 3000, i32::MAX] {
        let (mut map, mut table) = (TileMap::new((8, 4)).unwrap(), BTreeMap::new());
        let cells: Vec<_> =
            (0..40).map(|_| (random.i32(-spread..spread), random.i32(-spread..spread))).collect();
        let mut saved = Vec::new();
        for step in 0..1500 {
            let (column, row) = cells[random.usize(..cells.len())];
            let tile = [None, Some(Tile::full()), Some(post(step))][random.usize(..3)].clone();
            map.set((column, row), tile.as_ref()).unwrap();
            match tile {
                Some(tile) => table.insert((row, column), tile),
                None => table.remove(&(row, column)),
            };
            if step % 10 == 0 {
                saved.push((map.clone(), table.clone()));
            }
        }
        for (map, table) in saved.into_iter().filter(|(_, table)| !table.is_empty()) {
            assert!(
                map.cells().eq(table.iter().map(|(&(row, column), tile)| ((column, row), tile)))
            );
            let boxes: Vec<_> = map
                .cells()
                .flat_map(|((column, row), tile)| {
                    let corner = (f64::from(column) * 8.0, f64::from(row) * 4.0);
                    tile.shapes((8, 4))
                        .map(move |(shape, _)| shape.translated(corner).unwrap().bounds())
                })
                .collect();
            let least = |side: fn(&Rect) -> f64| boxes.iter().map(side).fold(f64::MAX, f64::min);
            let most = |side: fn(&Rect) -> f64| boxes.iter().map(side).fold(f64::MIN, f64::max);
            let bounds = map.bounds();
            assert_eq!(
                [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()],
                [least(Rect::left), least(Rect::top), most(Rect::right), most(Rect::bottom)]
            );
            assert_eq!(map.len(), table.len());
        }
    }
}

#[test]
fn a_map_holds_more_distinct_tiles_than_sixteen_bits_count() {
    let mut map = TileMap::new((8, 8)).unwrap();
    let cell = |index: i32| (index % 300, index / 300);
    (0..66_000).for_each(|index| map.set(cell(index), Some(&post(index))).unwrap());
    assert!((0..66_000).step_by(97).all(|index| map.get(cell(index)) == Some(&post(index))));
}

#[test]
fn a_tile_is_felt_outside_its_cell() {
    let mut map = TileMap::new((8, 8)).unwrap();
    map.set((0, 0), Some(&Tile::new([Circle::new(4.0, -2000.0, 3.0).unwrap()]).unwrap())).unwrap();
    assert!(map.contains((4, -2001)) && !map.contains((4, 4)));
    assert!(map.inflated(2.0).unwrap().contains((8.5, -2000.0)));
}
