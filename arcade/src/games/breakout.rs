//! Breakout. The bricks are one tile map, and each hit names the cell to break.

use carom::{Body, Circle, EventKind, Handle, Polygon, Rect, Shape, TileMap, Vec2, Watch, World};

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, RAINBOW, STONE, WHITE};

const BRICK: Vec2 = Vec2::new(56.0, 14.0);
const WALL_CORNER: Vec2 = Vec2::new(40.0, 50.0);
const BALL_SPEED: f64 = 5.0;
const PADDLE_SPEED: f64 = 8.0;

pub struct Breakout {
    world: World,
    bricks: Handle,
    paddle: Handle,
    ball: Handle,
    /// `None` while the ball waits on the paddle.
    heading: Option<Vec2>,
    /// Where the ball was before its last move, and each point that it hit.
    streak: Vec<Vec2>,
    lives: u32,
}

impl Breakout {
    fn bricks(&self) -> Option<&TileMap> {
        if let Shape::TileMap(map) = self.world.get(self.bricks)?.shape() {
            Some(map)
        } else {
            None
        }
    }

    fn fly(&mut self, heading: Vec2, speed: f64, contacts: &mut Contacts) -> Result {
        self.streak = vec![self.world.body(self.ball)?.position()];
        let moved = self.world.move_and_bounce(self.ball, heading * speed, 1.0)?;
        for hit in moved.hits() {
            contacts.note(hit.point, hit.normal, 20);
            self.streak.push(hit.point);
            if let Some(cell) = hit.cell {
                self.world.set_tile(hit.body, cell, None)?;
            }
        }
        // A ball that flew level would never come down.
        let Vec2 { x, y } = moved.adjust(heading);
        self.heading = Vec2::new(x, y.abs().max(0.4).copysign(y)).normalized();
        Ok(())
    }
}

impl Rules for Breakout {
    type Data = ();

    fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_boundary(Rect::new(6.0, 6.0, WIDTH - 12.0, HEIGHT + 100.0)?, ())?;
        world.add(Body::new(Rect::new(0.0, HEIGHT + 10.0, WIDTH, 1.0)?).layer("pit"), ())?;
        let wall = Body::new(TileMap::from_rows(["##########"; 5], BRICK)?).position(WALL_CORNER);
        let bricks = world.add_solid(wall.layer("brick"), ())?;
        // The paddle is a dome, so where the ball lands on it decides where it goes.
        let dome = Polygon::new(
            (-8..=8).map(|step| Vec2::new(f64::from(step) * 6.0, f64::from(step * step) / 6.0)),
        )?;
        let paddle = world
            .add_solid(Body::new(dome.inflated(2.0)?).position((320, 335)).layer("paddle"), ())?;
        let ball = world
            .add(Body::new(Circle::new(0.0, 0.0, 4.0)?).position((320, 320)).layer("ball"), ())?;
        world.watch("ball", "pit", Watch::new())?;
        Ok(Self { world, bricks, paddle, ball, heading: None, streak: Vec::new(), lives: 3 })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        let paddle = self.world.move_and_stop(self.paddle, (held.axes().x * PADDLE_SPEED, 0.0))?;
        if let Some(heading) = self.heading {
            let boost = if held.second && heading.y < 0.0 { 10.0 } else { 1.0 };
            self.fly(heading, BALL_SPEED * boost, contacts)?;
        } else {
            self.world.set_position(self.ball, paddle.position() + Vec2::UP * 7.0)?;
            self.heading = held.action.then(|| Vec2::UP.rotated(0.4));
        }
        if self.world.end_frame().iter().any(|event| event.kind == EventKind::Enter) {
            (self.lives, self.heading, self.streak) = (self.lives - 1, None, Vec::new());
        }
        Ok(Outcome::of(self.bricks().is_none_or(TileMap::is_empty), self.lives == 0))
    }

    fn status(&self) -> String {
        format!("bricks {}   balls {}", self.bricks().map_or(0, TileMap::len), self.lives)
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Breakout {
    fn draw(&self) -> Result {
        for (x, width, height) in
            [(0.0, 6.0, HEIGHT), (WIDTH - 6.0, 6.0, HEIGHT), (0.0, WIDTH, 6.0)]
        {
            paint::rect((x, 0.0), (width, height), STONE);
        }
        for ((column, row), _) in self.bricks().into_iter().flat_map(TileMap::cells) {
            let corner =
                WALL_CORNER + Vec2::new(f64::from(column) * BRICK.x, f64::from(row) * BRICK.y);
            paint::rect(corner, BRICK - (1, 1).into(), RAINBOW[row as usize]);
        }
        let ball = self.world.body(self.ball)?;
        let ends = self.streak.iter().copied().skip(1).chain([ball.position()]);
        self.streak.iter().zip(ends).for_each(|(&from, to)| paint::line(from, to, 3.0, STONE));
        paint::fill(&self.world.body(self.paddle)?, BLUE);
        paint::fill(&ball, WHITE);
        Ok(())
    }
}

impl Script for Breakout {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let (mut rng, mut offset) = (fastrand::Rng::with_seed(3), 0.0);
        move |game| {
            let [ball, paddle] = [game.world.body(game.ball)?, game.world.body(game.paddle)?];
            if ball.position().y < 200.0 {
                offset = rng.f64() * 40.0 - 20.0;
            }
            let way = Vec2::new(ball.position().x + offset - paddle.position().x, 0.0);
            Ok(Keys { action: true, second: true, ..Keys::toward(way, PADDLE_SPEED / 2.0) })
        }
    }
}

#[test]
fn a_fast_ball_beside_a_seam_breaks_the_brick_that_it_is_under_and_comes_straight_back() {
    for (off_seam, column) in [(-0.5, 2), (0.5, 3)] {
        let mut game = Breakout::new().unwrap();
        game.world
            .set_position(game.ball, (WALL_CORNER.x + 3.0 * BRICK.x + off_seam, 300.0))
            .unwrap();
        game.fly(Vec2::UP, 300.0, &mut Contacts::default()).unwrap();
        let bricks = game.bricks().unwrap();
        assert_eq!(
            (bricks.len(), bricks.get((column, 4)), game.heading),
            (49, None, Some(Vec2::DOWN))
        );
    }
}
