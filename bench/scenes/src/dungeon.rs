//! A top-down level of tiles, in pixels with y down.

use crate::Rng;

pub type Point = [f64; 2];

/// The side of a tile, in pixels.
pub const TILE: f64 = 16.0;

/// A closed floor of 128 x 128 tiles, with short walls on about a tenth of it.
#[derive(Clone)]
pub struct Dungeon {
    /// `#` is a wall and `.` is floor, as `TileMap::from_rows` reads them.
    pub rows: Vec<String>,
}

impl Dungeon {
    pub const SIDE: usize = 128;

    pub fn generate() -> Self {
        const SIDE: usize = Dungeon::SIDE;
        let (mut rng, mut rows) = (Rng(3), vec![vec!['.'; SIDE]; SIDE]);
        rows[0].fill('#');
        rows[SIDE - 1].fill('#');
        rows.iter_mut().for_each(|row| (row[0], row[SIDE - 1]) = ('#', '#'));
        for wall in 0..260 {
            let [x, y] = rng.point(1.0, SIDE as f64 - 9.0).map(|v| v as usize);
            for k in 0..rng.between(3.0, 9.0) as usize {
                if wall % 2 == 0 { rows[y][x + k] = '#' } else { rows[y + k][x] = '#' }
            }
        }
        Self { rows: rows.into_iter().map(String::from_iter).collect() }
    }

    /// Whether each tile is a wall, row by row.
    pub fn walls(&self) -> Vec<bool> {
        self.rows.iter().flat_map(|row| row.bytes().map(|tile| tile == b'#')).collect()
    }

    /// The centres of `count` floor tiles, each off by up to a pixel. A tile may come up twice.
    pub fn free_places(&self, count: usize, rng: &mut Rng) -> Vec<Point> {
        std::iter::repeat_with(|| rng.point(0.0, Self::SIDE as f64))
            .filter(|&[x, y]| self.rows[y as usize].as_bytes()[x as usize] == b'.')
            .map(|at| at.map(|v| TILE * v.floor() + 7.0 + 2.0 * v.fract()))
            .take(count)
            .collect()
    }

    /// The walls, for a peer that has no tile maps.
    pub fn polygons(&self) -> Vec<Vec<Point>> {
        tile_polygons(&self.rows)
    }
}

/// Tiles as convex polygons, with full tiles merged greedily into rectangles.
pub(crate) fn tile_polygons(rows: &[String]) -> Vec<Vec<Point>> {
    let mut left: Vec<Vec<u8>> = rows.iter().map(|row| row.clone().into_bytes()).collect();
    let mut found = Vec::new();
    for y in 0..left.len() {
        for x in 0..left[y].len() {
            let corner = |(dx, dy): (usize, usize)| [x + dx, y + dy].map(|v| TILE * v as f64);
            match left[y][x] {
                b'/' => found.push([(0, 1), (1, 0), (1, 1)].map(corner).into()),
                b'\\' => found.push([(0, 0), (1, 1), (0, 1)].map(corner).into()),
                b'#' => {
                    let width = left[y][x..].iter().take_while(|&&tile| tile == b'#').count();
                    let height = left[y..]
                        .iter()
                        .take_while(|row| row[x..x + width].iter().all(|&tile| tile == b'#'))
                        .count();
                    left[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill(b'.'));
                    let corners = [(0, 0), (width, 0), (width, height), (0, height)];
                    found.push(corners.map(corner).into());
                }
                _ => {}
            }
        }
    }
    found
}
