//! The calls of the scene that ask about a body, and change nothing.

use carom::query::OneWay;
use carom::{Handle, Motion, Result, contact, distance};
use serde_json::Value;

use crate::Game;
use crate::json::{number, shape, text, vector};

impl Game {
    pub(crate) fn ask(&mut self, name: &str, body: Handle, with: &Value) -> Result<()> {
        let (world, delta) = (&self.world, vector(&with["delta"]));
        let asker = world.body(body)?;
        match name {
            "raycast" => {
                let one_way = if with["facing"] == true { OneWay::Facing } else { OneWay::Solid };
                let ray = world.raycast(asker.position(), delta).one_way(one_way);
                self.note_hits(ray.ignore(&[body]).first());
            }
            "sweep" => {
                let motion = Motion::new(delta, number(&with["turn"]));
                self.note_hits(world.sweep(&asker, motion).ignore(&[body]).first());
            }
            "visibility" => {
                let sight = world.visibility(asker.position(), number(&with["radius"]))?;
                let cone = sight.cone(number(&with["direction"]), number(&with["fov"]))?;
                self.note_vectors(cone.outline());
            }
            "free_spot" => {
                self.note_vectors(world.free_spot(&asker, vector(&with["near"]))?.first())
            }
            "tiles_in" => {
                let cells =
                    asker.tiles_in(&shape(&with["shape"])?).into_iter().map(|it| it.0.into());
                self.note_vectors(cells.collect::<Vec<_>>());
            }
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
}
