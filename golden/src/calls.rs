//! What each call of the scene does.

use carom::{
    Body, Handle, Hit, Move, Result, SOLIDS, Slide, Tile, Vec2, Walk, Watch, contact, distance,
};
use serde_json::Value;

use crate::Game;
use crate::json::{list, number, shape, text, vector};

impl Game {
    pub(crate) fn call(&mut self, name: &str, group: &str, with: &Value) -> Result<()> {
        if name.starts_with("add") {
            return self.add(name, group, with);
        }
        if group.is_empty() {
            return self.call_world(name, with);
        }
        self.living(group).into_iter().try_for_each(|body| self.call_body(name, body, with))
    }

    fn living(&self, group: &str) -> Vec<Handle> {
        self.groups[group].iter().copied().filter(|&body| self.world.get(body).is_some()).collect()
    }

    /// Adds one body, or a grid of `[columns, rows, dx, dy]` with velocities of many sizes.
    fn add(&mut self, name: &str, group: &str, with: &Value) -> Result<()> {
        let [columns, rows, dx, dy] = [0, 1, 2, 3].map(|at| number(&with["grid"][at]));
        let (shape, columns) = (shape(&with["shape"])?, (columns as i32).max(1));
        for index in 0..columns * (rows as i32).max(1) {
            let offset =
                Vec2::new(f64::from(index % columns) * dx, f64::from(index / columns) * dy);
            let mut body = Body::new(&shape)
                .position(vector(&with["position"]) + offset)
                .angle(number(&with["angle"]))
                .layer(with["layer"].as_str().unwrap_or("default"))
                .blocked_by(
                    SOLIDS | self.world.find_layers(list(&with["blocked_by"]).iter().map(text))?,
                );
            if with["one_way"].is_array() {
                body = body.one_way(vector(&with["one_way"]));
            }
            let body = match name {
                "add_boundary" => self.world.add_boundary(shape.bounds(), ())?,
                "add_solid" => self.world.add_solid(body, ())?,
                "add_actor" => self.world.add_actor(body, ())?,
                _ => self.world.add(body, ())?,
            };
            let mut velocity = vector(&with["velocity"]);
            if with["grid"].is_array() {
                velocity.x *= f64::from(index % 7 - 3);
                velocity.y *= f64::from(index % 5 - 2);
            }
            self.velocities.insert(body, velocity);
            self.numbers.insert(body, self.numbers.len() as u32);
            self.groups.entry(group.into()).or_default().push(body);
        }
        Ok(())
    }

    fn call_world(&mut self, name: &str, with: &Value) -> Result<()> {
        let world = &mut self.world;
        match name {
            "watch" => {
                let options = Watch::new().priority(number(&with["priority"]) as i32);
                let options = options.hits(with["hits"] == true).once(with["once"] == true);
                world.watch(text(&with["a"]), text(&with["b"]), options)?;
            }
            "separate" => {
                world.separate(
                    world.find_layers([text(&with["layer"])])?,
                    number(&with["strength"]),
                )?;
            }
            "snapshot" => self.saved = Some(world.snapshot()),
            "restore" => world.restore(self.saved.as_ref().expect("a snapshot comes first")),
            "pairs" => {
                let pairs = world.pairs().all();
                self.note_bodies(pairs.into_iter().flat_map(<[Handle; 2]>::from));
            }
            _ => panic!("the world has no call {name}"),
        }
        Ok(())
    }

    fn call_body(&mut self, name: &str, body: Handle, with: &Value) -> Result<()> {
        let (world, of) = (&mut self.world, |key: &str| number(&with[key]));
        let velocity = self.velocities[&body] + Vec2::new(0.0, of("gravity"));
        let moved = match name {
            "move_and_stop" => world.move_and_stop(body, velocity)?,
            "move_and_slide" => world.move_and_slide(body, velocity, Slide::new())?,
            "move_and_bounce" => world.move_and_bounce(body, velocity, of("restitution"))?,
            "move_and_walk" => {
                let walk = Walk::new().snap_distance(of("snap_distance"));
                let walk = walk.step_height(of("step_height")).corner_nudge(of("corner_nudge"));
                world.move_and_walk(body, velocity, walk)?
            }
            _ => return self.edit(name, body, with),
        };
        self.note_move(&moved);
        self.velocities.insert(body, moved.adjust(velocity));
        Ok(())
    }

    fn edit(&mut self, name: &str, body: Handle, with: &Value) -> Result<()> {
        let (world, velocity) = (&mut self.world, self.velocities[&body]);
        match name {
            "turn" => _ = self.velocities.insert(body, velocity * -1.0),
            "kick" => _ = self.velocities.insert(body, velocity + vector(&with["velocity"])),
            "move_and_carry" => {
                let crushed = world.move_and_carry(body, velocity)?.crushed;
                self.note(crushed.iter().map(|crush| crush.depth));
            }
            "set_position" => world.set_position(body, world.body(body)?.position() + velocity)?,
            "set_angle" => {
                world.set_angle(body, world.body(body)?.angle() + number(&with["turn"]))?
            }
            "set_shape" => world.set_shape(body, shape(&with["shape"])?)?,
            "set_layer" => world.set_layer(body, text(&with["layer"]))?,
            "set_enabled" => world.set_enabled(body, with["enabled"] == true)?,
            "set_tile" => {
                let (cell, tile) = (vector(&with["cell"]), (with["full"] == true).then(Tile::full));
                world.set_tile(body, (cell.x as i32, cell.y as i32), tile.as_ref())?;
            }
            "erase" => _ = world.erase(body, &shape(&with["shape"])?)?,
            "attach" => world.attach(body, self.groups[text(&with["parent"])][0])?,
            "remove" => _ = world.remove(body)?,
            "set_box_set" => {
                world.set_box_set(body, &self.box_set)?;
                world.set_team(body, text(&with["team"]))?;
                world.set_grace(body, number(&with["grace"]) as u32)?;
            }
            "play" => {
                world.play(body, text(&with["state"]))?;
                world.set_mirrored(body, with["mirrored"] == true)?;
            }
            _ => self.ask(name, body, with)?,
        }
        Ok(())
    }

    fn ask(&mut self, name: &str, body: Handle, with: &Value) -> Result<()> {
        let (world, delta) = (&self.world, vector(&with["delta"]));
        let asker = world.body(body)?;
        match name {
            "raycast" => {
                self.note_hits(world.raycast(asker.position(), delta).ignore(&[body]).first())
            }
            "sweep" => self.note_hits(world.sweep(&asker, delta).ignore(&[body]).first()),
            "overlapping" => self.note_bodies(asker.overlapping().all()),
            "nearest" => {
                let layers = world.find_layers([text(&with["layer"])])?;
                self.note_bodies(world.nearest(asker.position()).layers(layers).first());
            }
            "contact" => {
                for other in self.living(text(&with["other"])) {
                    let (a, b) = (self.world.body(body)?, self.world.body(other)?);
                    let (gap, found) = (distance(&a, &b), contact(&a, &b));
                    self.note([gap].into_iter().chain(found.map(|found| found.depth)));
                    self.note_vectors(found.into_iter().flat_map(|it| [it.normal, it.point]));
                }
            }
            _ => panic!("a body has no call {name}"),
        }
        Ok(())
    }

    fn note_move(&mut self, moved: &Move) {
        self.note_vectors([moved.position()]);
        self.note([u8::from(moved.on_floor()).into()]);
        self.note_hits(moved.hits().iter().copied());
    }

    fn note_hits(&mut self, hits: impl IntoIterator<Item = Hit<Handle>>) {
        for hit in hits {
            self.note([hit.fraction]);
            self.note_vectors([hit.normal, hit.point]);
            self.note_bodies([hit.body]);
        }
    }
}
