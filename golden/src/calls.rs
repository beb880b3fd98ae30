//! What each call of the scene does.

use carom::{
    Body, Bounce, Handle, Motion, Result, SOLIDS, Slide, Tile, Until, Vec2, Walk, Watch, World,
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
            body = body.pushes(self.world.find_layers(list(&with["pushes"]).iter().map(text))?);
            body = body.carries(with["carries"] == true).mass(with["mass"].as_f64().unwrap_or(1.0));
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
            "occupancy" => {
                let area = shape(&serde_json::json!({ "rect": with["area"] }))?.bounds();
                let (size, probe) = (number(&with["cell_size"]), shape(&with["shape"])?);
                let blocked = world.occupancy(area, (size, size))?.shape(&probe).mask();
                self.note([blocked.count() as f64]);
            }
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
            "move_and_bounce" => {
                let bounce =
                    Bounce::new().restitution(of("restitution")).rest_speed(of("rest_speed"));
                world.move_and_bounce_with(body, velocity, bounce)?
            }
            "move_and_walk" => {
                let walk = Walk::new().snap_distance(of("snap_distance"));
                let walk = walk.step_height(of("step_height")).corner_nudge(of("corner_nudge"));
                world.move_and_walk(
                    body,
                    velocity,
                    walk.constant_speed(with["constant_speed"] == true),
                )?
            }
            _ => return self.edit(name, body, with),
        };
        self.note_vectors([moved.position()]);
        self.note([u8::from(moved.on_floor()).into()]);
        self.note_hits(moved.hits().iter().copied());
        self.velocities.insert(body, moved.adjust(velocity));
        Ok(())
    }

    fn edit(&mut self, name: &str, body: Handle, with: &Value) -> Result<()> {
        let (world, velocity) = (&mut self.world, self.velocities[&body]);
        match name {
            "turn" => _ = self.velocities.insert(body, velocity * -1.0),
            "kick" => _ = self.velocities.insert(body, velocity + vector(&with["velocity"])),
            "move_and_carry" => {
                let carry =
                    world.move_and_carry(body, Motion::new(velocity, number(&with["turn"])))?;
                self.note(carry.crushed.iter().map(|crush| crush.depth));
                self.note_vectors(carry.pushed.iter().map(|push| push.velocity));
            }
            "turn_and_stop" | "turn_and_slide" => {
                let call = if name == "turn_and_stop" {
                    World::turn_and_stop
                } else {
                    World::turn_and_slide
                };
                let turn = call(world, body, number(&with["turn"]))?;
                self.note([turn.angle()]);
                self.note_vectors([turn.position()]);
                self.note_hits(turn.hits().iter().copied());
            }
            "ignore" => {
                let until =
                    if with["until_clear"] == true { Until::Clear } else { Until::Unignored };
                world.ignore(body, self.groups[text(&with["other"])][0], until)?;
            }
            "set_position" => world.set_position(body, world.body(body)?.position() + velocity)?,
            "set_angle" => {
                world.set_angle(body, world.body(body)?.angle() + number(&with["turn"]))?
            }
            "set_shape" => world.set_shape(body, shape(&with["shape"])?)?,
            "set_layer" => world.set_layer(body, text(&with["layer"]))?,
            "set_enabled" => world.set_enabled(body, with["enabled"] == true)?,
            "set_tile" => {
                let (cell, name) = (vector(&with["cell"]), with["name"].as_str().unwrap_or(""));
                let tile = (with["full"] == true).then(|| Tile::full().named(name));
                world.set_tile(body, (cell.x as i32, cell.y as i32), tile.as_ref())?;
            }
            "erase" => _ = world.erase(body, &shape(&with["shape"])?)?,
            "attach" => {
                let attach =
                    if with["turns"] == true { World::attach_turning } else { World::attach };
                attach(world, body, self.groups[text(&with["parent"])][0])?;
            }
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
}
