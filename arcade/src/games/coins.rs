//! Five coins. The whole sprite stays on the screen, but only its middle picks things up.

use carom::{Body, Circle, EventKind, Handle, Rect, Slide, Vec2, Watch, World};

use crate::game::{Art, Contacts, HEIGHT, Outcome, Result, Rules, Script, WIDTH};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, SHADOW};

const COINS: [(i32, i32); 5] = [(90, 70), (560, 50), (604, 310), (400, 230), (120, 290)];
const SPEED: f64 = 3.0;

pub struct Coins {
    world: World,
    hero: Handle,
    heading: Vec2,
    score: usize,
}

impl Rules for Coins {
    type Data = ();

    fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_boundary(Rect::new(0.0, 0.0, WIDTH, HEIGHT)?, ())?;
        for position in COINS {
            world
                .add(Body::new(Circle::new(0.0, 0.0, 9.0)?).position(position).layer("coin"), ())?;
        }
        let (sprite, start) = (Rect::from_center((0, 0), (40, 40))?, (320, 160));
        let hero = world.add_actor(Body::new(sprite).position(start).layer("sprite"), ())?;
        let hitbox =
            world.add(Body::new(sprite.inflated(-9.0)?).position(start).layer("hitbox"), ())?;
        world.attach(hitbox, hero)?;
        world.watch("hitbox", "coin", Watch::new())?;
        Ok(Self { world, hero, heading: Vec2::ZERO, score: 0 })
    }

    fn tick(&mut self, input: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.heading = input.held.direction();
        contacts.note_move(&self.world.move_and_slide(
            self.hero,
            self.heading * SPEED,
            Slide::new(),
        )?);
        for event in self.world.end_frame() {
            if event.kind == EventKind::Enter {
                self.world.remove(event.b)?;
                self.score += 1;
            }
        }
        Ok(Outcome::of(self.score == COINS.len(), false))
    }

    fn status(&self) -> String {
        format!("coins {} of {}", self.score, COINS.len())
    }

    fn world(&self) -> &World {
        &self.world
    }
}

impl Art for Coins {
    fn draw(&self) -> Result {
        for tile in (0..16 * 9).filter(|tile| (tile % 16 + tile / 16) % 2 == 0) {
            paint::rect((tile % 16 * 40, tile / 16 * 40), (40, 40), SHADOW);
        }
        for coin in self.world.bodies().filter(|body| body.layer_name() == "coin") {
            paint::coin(coin.position(), 9.0);
        }
        let at = self.world.body(self.hero)?.position();
        for spike in 0..12 {
            paint::line(
                at,
                at + Vec2::new(20.0, 0.0).rotated(f64::from(spike) * 30f64.to_radians()),
                4.0,
                BLUE,
            );
        }
        paint::disc(at, 14.0, BLUE);
        paint::eyes(at - Vec2::new(0.0, 2.0), self.heading, 4.5);
        Ok(())
    }
}

impl Script for Coins {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        |Self { world, hero, .. }| {
            let at = world.body(*hero)?.position();
            let coin =
                world.nearest(at).layers(world.find_layers(["coin"])?).first().ok_or("no coins")?;
            Ok(Keys::toward(world.body(coin)?.position() - at, SPEED))
        }
    }
}

#[test]
fn the_whole_sprite_stays_on_the_screen() {
    let mut game = Coins::new().unwrap();
    super::hold(&mut game, Keys::toward((-1, -1).into(), 0.0), 300);
    assert_eq!(
        game.world.body(game.hero).unwrap().bounds(),
        Rect::new(0.0, 0.0, 40.0, 40.0).unwrap()
    );
}
