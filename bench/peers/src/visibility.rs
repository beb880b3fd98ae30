//! geo-visibility. It knows no radius, and needs edges that do not cross. So the walls' edges that
//! face each eye, cut to its circle and closed by chords, are made before the clock starts.

use std::f64::consts::TAU;

use geo::{Coord, Line};
use geo_visibility::Visibility;
use scenes::{Contender, Dungeon, Eyes, Point, TILE};

pub fn enter() -> Contender {
    let dungeon = Dungeon::generate();
    let edges = exposed_edges(&dungeon);
    let scene = |eye: Point| (geo::Point::from(eye), in_circle(&edges, eye.into()));
    let scenes: Vec<_> = Eyes::new(&dungeon).places.into_iter().map(scene).collect();
    Contender::repeating("geo-visibility", 3, move || {
        let areas = scenes.iter().map(|(eye, lines)| {
            let seen = eye.visibility(&lines[..]);
            Eyes::area(seen.exterior().0.iter().map(|&corner| corner.into()))
        });
        areas.sum()
    })
}

/// The edges between wall and floor, merged. The floor is to the side that x turns toward y.
fn exposed_edges(dungeon: &Dungeon) -> Vec<Line> {
    let (walls, side, mut edges) = (dungeon.walls(), Dungeon::SIDE, Vec::new());
    for is_level in [true, false] {
        let place = |along, across| if is_level { [along, across] } else { [across, along] };
        let corner = |along, across| Coord::from(place(along, across).map(|it| TILE * it as f64));
        for across in 1..side {
            let is_wall = |[x, y]: [usize; 2]| walls[y * side + x];
            let sides = |along| [across - 1, across].map(|across| is_wall(place(along, across)));
            let cells: Vec<_> = (0..side).collect();
            for run in cells.chunk_by(|&a, &b| sides(a) == sides(b)) {
                let (start, end) = (corner(run[0], across), corner(run[0] + run.len(), across));
                match sides(run[0]) {
                    [before, after] if before == after => {}
                    [before, _] if before == is_level => edges.push(Line::new(start, end)),
                    _ => edges.push(Line::new(end, start)),
                }
            }
        }
    }
    edges
}

fn in_circle(edges: &[Line], eye: Coord) -> Vec<Line> {
    let mut angles: Vec<_> = (0..72).map(|at| TAU * f64::from(at) / 72.0 - TAU / 2.0).collect();
    let mut lines = Vec::new();
    for edge in edges {
        let (start, length) = (edge.start - eye, edge.dx().hypot(edge.dy()));
        let along = edge.delta() / length;
        let (offset, distance) =
            (along.x * start.x + along.y * start.y, along.y * start.x - along.x * start.y);
        let half_chord = (Eyes::RADIUS.powi(2) - distance.powi(2)).sqrt();
        let ends = [offset.max(-half_chord), (offset + length).min(half_chord)];
        if 0.0 < distance && distance < Eyes::RADIUS && ends[0] < ends[1] {
            let point = |at: f64| start + along * (at - offset);
            let on_circle = ends.into_iter().filter(|at| at.abs() == half_chord).map(point);
            angles.extend(on_circle.map(|point| point.y.atan2(point.x)));
            lines.push(Line::new(eye + point(ends[0]), eye + point(ends[1])));
        }
    }
    angles.sort_by(f64::total_cmp);
    let ring =
        angles.iter().map(|it| eye + Coord::from([it.cos(), it.sin()]) * (Eyes::RADIUS + 0.01));
    let ring: Vec<_> = ring.collect();
    lines.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| Line::new(a, b)));
    lines
}
