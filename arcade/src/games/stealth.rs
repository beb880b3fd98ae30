//! A dark house, a torch, guards with vision cones, and a horde that hunts whoever they see.

use std::collections::HashMap;

use carom::{Body, Cell, Circle, Handle, Mask, Polygon, Rect, SOLIDS, Slide, TileMap, Vec2, World};
use pathfinding::prelude::dijkstra_all;

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, GOLD, GREEN, GREY, ORANGE, RED, STONE, VIOLET, WHITE};

const HOUSE: [&str; 18] = [
    "################################",
    "#.......#..............#.......#",
    "#.......#..............#.......#",
    "#.......#....##..##....#.......#",
    "#............##..##............#",
    "#..............................#",
    "#.......#..............#.......#",
    "####..###..............###..####",
    "#..............................#",
    "#..........#........#..........#",
    "#..........#........#..........#",
    "#######..###........###..#######",
    "#..........#........#..........#",
    "#..........###....###..........#",
    "#..........#........#..........#",
    "#..........#........#..........#",
    "#..........#........#..........#",
    "################################",
];
/// The side of a cell of the path finder's grid.
const CELL: f64 = 10.0;
const RADIUS: f64 = 6.0;
const GEM: Vec2 = Vec2::new(320.0, 315.0);
const EXIT: Vec2 = Vec2::new(590.0, 50.0);
const LAIR: Vec2 = Vec2::new(45.0, 315.0);
/// Where each guard stands, and the middle of the angles that it looks along.
const POSTS: [(Vec2, f64); 3] =
    [(Vec2::new(320.0, 40.0), 1.57), (Vec2::new(40.0, 190.0), 0.0), (Vec2::new(600.0, 190.0), 3.1)];

pub struct Stealth {
    world: World,
    hero: Handle,
    horde: Vec<Handle>,
    /// The cells in which a body of `RADIUS` would be in a wall.
    blocked: Mask,
    /// The outline of what each guard sees.
    cones: Vec<Vec<Vec2>>,
    /// The way to where the hero was last seen, and how many more ticks the horde hunts.
    alarm: Option<(FlowField, u32)>,
    has_gem: bool,
    ticks: u32,
}

/// For each cell, the next one on a shortest way to a goal.
struct FlowField(HashMap<Cell, (Cell, u32)>);

fn cell_of(point: Vec2) -> Cell {
    ((point.x / CELL) as i32, (point.y / CELL) as i32)
}

impl FlowField {
    fn to(goal: Vec2, blocked: &Mask) -> Self {
        // A body that leans on a wall is in a blocked cell, so those lead out but not on.
        let start = cell_of(goal);
        Self(dijkstra_all(&start, |&(x, y)| {
            let is_open = (x, y) == start || !blocked.get((x, y));
            let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
            let cost = |dx, dy| if dx * dy == 0 { 10 } else { 14 };
            steps.filter(move |_| is_open).map(move |(dx, dy)| ((x + dx, y + dy), cost(dx, dy)))
        }))
    }

    fn direction_at(&self, point: Vec2) -> Vec2 {
        let next = self.0.get(&cell_of(point));
        let middle = next.map_or(point, |&(cell, _)| (Vec2::from(cell) + (0.5, 0.5).into()) * CELL);
        (middle - point).normalized().unwrap_or_default()
    }
}

impl Stealth {
    fn hunt(&mut self, hero: Vec2) -> Result {
        let Some((way, _)) = &self.alarm else { return Ok(()) };
        let places = self.world.positions(&self.horde)?;
        let lines: Vec<_> = places.iter().map(|&place| hero - place).collect();
        let fractions = self.world.raycast_many(&places, &lines)?.layers(SOLIDS).fractions();
        let steps = (0..places.len()).map(|at| match lines[at].normalized() {
            Some(straight) if fractions[at].is_infinite() => straight * 1.3,
            _ => way.direction_at(places[at]) * 1.1,
        });
        self.world.move_many(&self.horde, &steps.collect::<Vec<_>>())?;
        self.world.separate(self.world.find_layers(["horde"])?, 1.0)?;
        Ok(())
    }
}

impl Rules for Stealth {
    type Data = ();

    fn new() -> Result<Self> {
        let (mut world, round) = (World::new(), Circle::new(0.0, 0.0, RADIUS)?);
        world.add_solid(TileMap::from_rows(HOUSE, (20, 20))?, ())?;
        for x in [270.0, 370.0] {
            world.add_solid(Circle::new(x, 170.0, 12.0)?, ())?;
        }
        let field = Rect::new(0.0, 0.0, WIDTH, HEIGHT)?;
        let blocked = world.occupancy(field, (CELL, CELL))?.shape(&round).mask();
        let hero = world.add_actor(Body::new(round).position((50, 50)), ())?;
        let (crowd, mut horde) = (world.layer("horde")?, Vec::new());
        for _ in 0..40 {
            let spot = world.free_spot(&round, LAIR)?.layers(SOLIDS | crowd).first();
            let body = Body::new(round).position(spot.ok_or("the lair is full")?).layer(crowd);
            horde.push(world.add_actor(body, ())?);
        }
        let (cones, alarm) = Default::default();
        Ok(Self { world, hero, horde, blocked, cones, alarm, has_gem: false, ticks: 0 })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.ticks += 1;
        let moved = self.world.move_and_slide(self.hero, held.direction() * 2.0, Slide::new())?;
        contacts.note_move(&moved);
        let (hero, sway) = (moved.position(), (f64::from(self.ticks) / 70.0).sin());
        self.cones.clear();
        for (post, middle) in POSTS {
            self.cones
                .push(self.world.visibility(post, 190.0)?.cone(middle + sway, 0.7)?.outline());
            if Polygon::new(self.cones[self.cones.len() - 1].clone())?.contains(hero) {
                self.alarm.get_or_insert_with(|| (FlowField::to(hero, &self.blocked), 0)).1 = 600;
            }
        }
        if let Some((way, left)) = &mut self.alarm {
            *left -= 1;
            if self.ticks.is_multiple_of(30) {
                *way = FlowField::to(hero, &self.blocked);
            }
        }
        self.alarm.take_if(|(_, left)| *left == 0);
        self.hunt(hero)?;

        let (body, horde) = (self.world.body(self.hero)?, self.world.find_layers(["horde"])?);
        let reaches = |goal: Vec2| (goal - hero).length() < 2.0 * RADIUS;
        self.has_gem |= reaches(GEM);
        Ok(Outcome::of(self.has_gem && reaches(EXIT), body.overlapping().layers(horde).any()))
    }

    fn status(&self) -> String {
        let goal = if self.has_gem { "reach the exit" } else { "find the gem" };
        format!("{goal}; {}", if self.alarm.is_some() { "hunted" } else { "unseen" })
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Stealth {
    fn draw(&self) -> Result {
        let hero = self.world.body(self.hero)?.position();
        paint::light(hero, &self.world.visibility(hero, 150.0)?.outline(), WHITE);
        for (cone, (post, _)) in self.cones.iter().zip(POSTS) {
            paint::light(post, cone, if self.alarm.is_some() { RED } else { ORANGE });
            paint::disc(post, RADIUS, GREY);
        }
        for body in self.world.bodies() {
            let color = if body.layer_name() == "horde" { VIOLET } else { STONE };
            paint::fill(&body, if body.handle() == self.hero { BLUE } else { color });
        }
        paint::rect(EXIT - (8, 8).into(), (16, 16), GREEN);
        paint::disc(if self.has_gem { hero } else { GEM }, 4.0, GOLD);
        Ok(())
    }
}

impl Script for Stealth {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let mut ways = None;
        move |game| {
            let ways =
                ways.get_or_insert_with(|| [GEM, EXIT].map(|it| FlowField::to(it, &game.blocked)));
            let hero = game.world.body(game.hero)?.position();
            Ok(Keys::toward(ways[usize::from(game.has_gem)].direction_at(hero), 0.35))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hold;

    #[test]
    fn the_horde_comes_round_the_walls_for_a_hero_who_is_seen() {
        let mut game = Stealth::new().unwrap();
        assert_eq!(hold(&mut game, Keys::default(), 500), Outcome::Playing);
        game.world.set_position(game.hero, (320, 110)).unwrap();
        assert_eq!(hold(&mut game, Keys::default(), 1500), Outcome::Lost);
    }
}
