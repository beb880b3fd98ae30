//! A top-down dungeon. Strikes outrank pickups, so a hero who dies on a coin does not get it.

use carom::{
    Body, Circle, Event, EventKind, Handle, Hitbox, Layers, Rect, Repeat, Slide, TileMap, Vec2,
    Watch, World,
};

use crate::game::{Art, Contacts, Outcome, Result, Rules, Script};
use crate::input::{Input, Keys};
use crate::paint::{self, BLUE, BROWN, GOLD, GREEN, GREY, NIGHT, SHADOW, STONE, VIOLET, WHITE};

const CELL: f64 = 40.0;
/// `@` is the hero, `s` a slime, `o` a coin, `_` the plate, `D` the door and `>` the stairs.
const PLAN: [&str; 9] = [
    "################",
    "#@..o..#...s#..#",
    "#......#.o..#.>#",
    "#..##.......#..#",
    "#o.##..s....#s.#",
    "#......##...D..#",
    "#.s....##.o.#..#",
    "#_..o.....s.#.o#",
    "################",
];
const SPEED: f64 = 2.5;
/// The sword turns this many radians in a few ticks, so its tip moves more than a slime's width in each.
const SWING: f64 = 3.0;
const SWING_TICKS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Thing {
    Wall,
    Door,
    Plate,
    Stairs,
    Coin,
    Hero,
    Sword,
    /// With its velocity.
    Slime(Vec2),
    Bullet(Vec2),
}

pub struct Dungeon {
    world: World<Thing>,
    hero: Handle,
    sword: Handle,
    /// For how many more ticks the sword swings.
    swinging: u32,
    aim: Vec2,
    reloading: u32,
    health: u32,
    score: u32,
    has_escaped: bool,
}

fn middle_of((column, row): (i32, i32)) -> Vec2 {
    Vec2::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * CELL
}

fn add_slime(world: &mut World<Thing>, at: Vec2, velocity: Vec2) -> Result {
    let blob = Circle::new(0.0, 0.0, 11.0)?;
    let slime = world.add(Body::new(blob).position(at).layer("slime"), Thing::Slime(velocity))?;
    world.set_hitbox(slime, Hitbox::new(blob).with_repeat(Repeat::Every(1)).with_priority(1))?;
    world.set_hurtbox(slime, blob)?;
    Ok(world.set_team(slime, "slimes")?)
}

impl Dungeon {
    fn shoot(&mut self) -> Result {
        let (pellet, from) = (Circle::new(0.0, 0.0, 2.5)?, self.world.body(self.hero)?.position());
        let body = Body::new(pellet).position(from).layer("bullet");
        let bullet = self.world.add(body, Thing::Bullet(self.aim * 12.0))?;
        self.world.set_hitbox(bullet, Hitbox::new(pellet).with_clashes(false))?;
        self.reloading = 15;
        Ok(self.world.set_team(bullet, "heroes")?)
    }

    fn draw_sword(&mut self) -> Result {
        let blade = self.world.body(self.sword)?.shape().clone();
        self.world.set_angle(self.sword, self.aim.y.atan2(self.aim.x) - SWING / 2.0)?;
        (self.swinging, self.reloading) = (SWING_TICKS, 15);
        Ok(self.world.attack(self.sword, Hitbox::new(blade).with_clashes(false), SWING_TICKS)?)
    }

    fn move_others(&mut self, contacts: &mut Contacts) -> Result {
        let things: Vec<_> =
            self.world.bodies().map(|body| (body.handle(), *body.data())).collect();
        for (body, thing) in things {
            if let Thing::Slime(velocity) = thing {
                let moved = self.world.move_and_bounce(body, velocity, 1.0)?;
                *self.world.data_mut(body)? = Thing::Slime(moved.adjust(velocity));
                contacts.note_move(&moved);
            } else if let Thing::Bullet(velocity) = thing
                && !self.world.move_and_stop(body, velocity)?.hits().is_empty()
            {
                self.world.remove(body)?;
            }
        }
        Ok(())
    }

    fn react(&mut self, event: &Event) -> Result {
        match (event.kind, self.world.get(event.b).map(|body| *body.data())) {
            (EventKind::Strike, Some(Thing::Hero)) => self.health -= 1,
            (EventKind::Strike, Some(Thing::Slime(_))) => {
                if event.a != self.sword {
                    self.world.remove(event.a)?;
                }
                self.world.remove(event.b)?;
                self.score += 50;
            }
            (EventKind::Enter, Some(Thing::Coin)) => {
                self.world.remove(event.b)?;
                self.score += 10;
            }
            (EventKind::Enter, Some(Thing::Plate)) => {
                self.world.retain(|it| *it.data() != Thing::Door)
            }
            (EventKind::Enter, Some(Thing::Stairs)) => self.has_escaped = true,
            _ => {}
        }
        Ok(())
    }
}

impl Rules for Dungeon {
    type Data = Thing;

    fn new() -> Result<Self> {
        let mut world = World::new();
        let walls = PLAN.map(|row| row.replace(|symbol| symbol != '#', "."));
        world.add_solid(TileMap::from_rows(walls, (CELL, CELL))?, Thing::Wall)?;
        let trunk = Circle::new(0.0, 0.0, 10.0)?;
        let hero = world.add_actor(Body::new(trunk).layer("hero"), Thing::Hero)?;
        let blade =
            Body::new(Rect::new(8.0, -1.0, 32.0, 2.0)?).layer("sword").blocked_by(Layers::NONE);
        let sword = world.add(blade, Thing::Sword)?;
        world.attach(sword, hero)?;
        world.set_team(sword, "heroes")?;
        for (row, symbols) in (0..).zip(PLAN) {
            for (column, symbol) in (0..).zip(symbols.chars()) {
                let at = middle_of((column, row));
                let square = |side, layer| {
                    Rect::from_center((0, 0), (side, side))
                        .map(|it| Body::new(it).position(at).layer(layer))
                };
                match symbol {
                    '@' => world.set_position(hero, at)?,
                    's' => add_slime(
                        &mut world,
                        at,
                        Vec2::new(1.4, 0.0).rotated(f64::from(column + row)),
                    )?,
                    'o' => _ = world.add(square(12, "coin")?, Thing::Coin)?,
                    '_' => _ = world.add(square(24, "trigger")?, Thing::Plate)?,
                    '>' => _ = world.add(square(24, "trigger")?, Thing::Stairs)?,
                    'D' => _ = world.add_solid(square(40, "door")?, Thing::Door)?,
                    _ => {}
                }
            }
        }
        world.set_hurtbox(hero, trunk.inflated(-3.0)?)?;
        world.set_team(hero, "heroes")?;
        world.set_grace(hero, 60)?;
        world.watch("hero", "coin", Watch::new())?;
        world.watch("hero", "trigger", Watch::new().once(true))?;
        Ok(Self {
            world,
            hero,
            sword,
            swinging: 0,
            aim: Vec2::RIGHT,
            reloading: 0,
            health: 3,
            score: 0,
            has_escaped: false,
        })
    }

    fn tick(&mut self, Input { held, .. }: Input, contacts: &mut Contacts) -> Result<Outcome> {
        self.swinging = self.swinging.saturating_sub(1);
        if held.second && self.reloading == 0 {
            self.draw_sword()?;
        }
        if self.swinging > 0 {
            self.world.turn_and_stop(self.sword, SWING / f64::from(SWING_TICKS))?;
        }
        let moved = self.world.move_and_slide(self.hero, held.direction() * SPEED, Slide::new())?;
        contacts.note_move(&moved);
        self.aim = (held.pointer - moved.position()).normalized().unwrap_or(self.aim);
        self.reloading = self.reloading.saturating_sub(1);
        if held.action && self.reloading == 0 {
            self.shoot()?;
        }
        self.move_others(contacts)?;
        for event in self.world.end_frame() {
            contacts.note_event(&event);
            if self.health > 0 {
                self.react(&event)?;
            }
        }
        Ok(Outcome::of(self.has_escaped, self.health == 0))
    }

    fn status(&self) -> String {
        format!("health {}   score {}", self.health, self.score)
    }

    fn world(&self) -> &World<Thing> {
        &self.world
    }
}

impl Art for Dungeon {
    fn draw(&self) -> Result {
        let is_locked = self.world.bodies().any(|body| *body.data() == Thing::Door);
        for body in self.world.bodies() {
            let at = body.position();
            match *body.data() {
                Thing::Wall => {
                    paint::fill(&body, STONE);
                    paint::stroke(&body, SHADOW);
                }
                Thing::Door => {
                    paint::fill(&body, BROWN);
                    paint::disc(at, 4.0, VIOLET);
                }
                Thing::Plate => paint::fill(&body, if is_locked { VIOLET } else { SHADOW }),
                Thing::Stairs => {
                    for step in 0..4 {
                        paint::rect(at + (-12, step * 6 - 12).into(), (6 + step * 6, 5), GREY);
                    }
                }
                Thing::Coin => paint::coin(at, 6.0),
                Thing::Slime(velocity) => {
                    paint::fill(&body, GREEN);
                    paint::eyes(at, velocity, 3.5);
                }
                Thing::Bullet(_) => paint::fill(&body, GOLD),
                Thing::Sword if self.swinging > 0 => {
                    let tip = |back: u32| {
                        at + Vec2::new(40.0, 0.0).rotated(body.angle() - 0.15 * f64::from(back))
                    };
                    (0..5).for_each(|back| paint::line(tip(back), tip(back + 1), 1.5, GREY));
                    paint::fill(&body, WHITE);
                }
                Thing::Hero | Thing::Sword => {}
            }
        }
        let hero = self.world.body(self.hero)?;
        let blinks = hero.fighter().invulnerable() % 10 >= 5;
        paint::line(hero.position(), hero.position() + self.aim * 17.0, 4.0, WHITE);
        paint::fill(&hero, if blinks { NIGHT } else { BLUE });
        paint::eyes(hero.position(), self.aim, 3.0);
        Ok(())
    }
}

impl Script for Dungeon {
    fn script() -> impl FnMut(&Self) -> Result<Keys> {
        let mut route = vec![(14, 2), (14, 5), (10, 5), (10, 7), (1, 7), (1, 1), (4, 1)];
        move |Self { world, hero, .. }| {
            let at = world.body(*hero)?.position();
            route.pop_if(|cell| (middle_of(*cell) - at).length() < 2.0 * SPEED);
            let walk =
                Keys::toward(middle_of(*route.last().ok_or("the route has ended")?) - at, SPEED);
            // It stands and shoots at any slime that is near and in sight, or cuts one within reach.
            for slime in world.nearest(at).layers(world.find_layers(["slime"])?).within(130.0).all()
            {
                let pointer = world.body(slime)?.position();
                if !world.raycast(at, pointer - at).layers(carom::SOLIDS).any() {
                    let second = (pointer - at).length() < 50.0;
                    return Ok(Keys { pointer, action: !second, second, ..Keys::default() });
                }
            }
            Ok(Keys { pointer: at + walk.axes(), ..walk })
        }
    }
}

#[test]
fn death_comes_before_a_pickup_on_the_same_tick() {
    for (health, outcome, score) in [(2, Outcome::Playing, 10), (1, Outcome::Lost, 0)] {
        let mut game = Dungeon { health, ..Dungeon::new().unwrap() };
        game.world.set_position(game.hero, middle_of((4, 1))).unwrap();
        add_slime(&mut game.world, middle_of((4, 1)), Vec2::ZERO).unwrap();
        assert_eq!((super::hold(&mut game, Keys::default(), 1), game.score), (outcome, score));
    }
}

#[test]
fn one_swing_cuts_every_slime_on_its_arc() {
    let mut game = Dungeon::new().unwrap();
    let at = middle_of((9, 3));
    game.world.set_position(game.hero, at).unwrap();
    game.world.retain(|body| !matches!(body.data(), Thing::Slime(_)));
    // The four in front lie between the places where the blade is drawn, and the last is behind.
    for angle in [-1.125, -0.375, 0.375, 1.125, 3.0] {
        add_slime(&mut game.world, at + Vec2::new(45.0, 0.0).rotated(angle), Vec2::ZERO).unwrap();
    }
    let swing = Keys { second: true, pointer: at + Vec2::RIGHT, ..Keys::default() };
    super::hold(&mut game, swing, SWING_TICKS);
    assert_eq!(game.score, 4 * 50);
}
