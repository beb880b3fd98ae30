//! The game: two players run, jump, punch each other and collect coins.

use carom::{
    Body, Circle, EventKind, Handle, Rect, Result, Snapshot, TileMap, Vec2, Walk, Watch, World,
};

/// One bit a button.
pub type Buttons = u8;

const LEFT: Buttons = 1;
const RIGHT: Buttons = 2;
const JUMP: Buttons = 4;
const PUNCH: Buttons = 8;

const LEVEL: [&str; 6] = [
    "#..........#",
    "#..........#",
    "#...----...#",
    "#..........#",
    "#\\......../#",
    "############",
];

/// All that the game itself must roll back is a body's data, so one snapshot holds everything.
#[derive(Clone, Default)]
pub struct Data {
    velocity: Vec2,
    on_floor: bool,
    score: u32,
}

pub struct Game {
    world: World<Data>,
    players: [Handle; 2],
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        world.add_solid(TileMap::from_rows(LEVEL, (16, 16))?, Data::default())?;
        world.watch("player", "coin", Watch::new())?;
        let shape = Rect::new(0.0, 0.0, 10.0, 14.0)?;
        let mut add_player = |x| -> Result<Handle> {
            let body = Body::new(shape).position((x, 50)).layer("player");
            let player = world.add_actor(body, Data::default())?;
            world.set_hurtbox(player, shape)?;
            world.set_grace(player, 20)?;
            Ok(player)
        };
        let players = [add_player(50)?, add_player(130)?];
        let mut game = Self { world, players };
        game.drop_coin(0)?;
        Ok(game)
    }

    pub fn save(&self) -> Snapshot<Data> {
        self.world.snapshot()
    }

    pub fn load(&mut self, saved: &Snapshot<Data>) {
        self.world.restore(saved);
    }

    pub fn scores(&self) -> [u32; 2] {
        self.players.map(|player| self.world.get(player).map_or(0, |body| body.data().score))
    }

    /// The world's checksum leaves data out, so the scores are added to it.
    pub fn checksum(&self) -> u128 {
        let [first, second] = self.scores().map(u128::from);
        first << 96 | second << 64 | u128::from(self.world.checksum())
    }

    pub fn advance(&mut self, buttons: [Buttons; 2]) -> Result<()> {
        for (player, buttons) in self.players.into_iter().zip(buttons) {
            self.steer(player, buttons)?;
        }
        for event in self.world.end_frame() {
            match event.kind {
                EventKind::Enter if self.world.remove(event.b)?.is_some() => {
                    self.world.data_mut(event.a)?.score += 1;
                    self.drop_coin(self.scores().iter().sum())?;
                }
                EventKind::Strike => {
                    self.world.data_mut(event.a)?.score += 1;
                    self.world.data_mut(event.b)?.velocity.y = -4.0;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn steer(&mut self, player: Handle, buttons: Buttons) -> Result<()> {
        let is_down = |button: Buttons| buttons & button != 0;
        let Data { mut velocity, on_floor, .. } = *self.world.body(player)?.data();
        velocity.x = 1.7 * (f64::from(is_down(RIGHT)) - f64::from(is_down(LEFT)));
        velocity.y = if on_floor && is_down(JUMP) { -6.0 } else { velocity.y + 0.35 };
        if velocity.x != 0.0 {
            self.world.set_mirrored(player, velocity.x < 0.0)?;
        }
        if is_down(PUNCH) {
            self.world.attack(player, Circle::new(15.0, 6.0, 6.0)?, 3)?;
        }
        let moved = self.world.move_and_walk(player, velocity, Walk::new().snap_distance(4.0))?;
        let data = self.world.data_mut(player)?;
        (data.velocity, data.on_floor) = (moved.adjust(velocity), moved.on_floor());
        Ok(())
    }

    fn drop_coin(&mut self, number: u32) -> Result<()> {
        let coin = Circle::new(f64::from(40 + number * 47 % 110), 68.0, 4.0)?;
        self.world.add(Body::new(coin).layer("coin"), Data::default()).map(drop)
    }
}

/// What a scripted player presses: other buttons every few frames, so that predictions fail.
pub fn scripted_buttons(player: usize, frame: i32) -> Buttons {
    let spell = frame as u32 / 11 * 2 + player as u32 + 1;
    (spell.wrapping_mul(spell).wrapping_mul(0x9e37_79b9) >> 28) as Buttons
}
