//! What one layer of a file says about each of its parts, strongest evidence first.
//!
//! Only a collision property, a collision shape, or a layer or IntGrid value named like collision,
//! solid or walls is sure. All else is a guess, and so is any evidence that other evidence opposes.

use carom::Shape;

use super::part::Solidity::{Free, Passable, Solid};
use super::part::{Choice, Part};
use super::properties::solid_by_property;
use super::words::{self, Category, Meaning};
use crate::raw::{Layer, Role};

/// How a choice depends on the rest of the level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// It stands, and says nothing of the rest.
    Local,
    /// It stands, and the level's walls are made of such things.
    Walls(Category),
    /// Solid, unless it proves to be a floor.
    Ground,
    /// Not solid, and beyond doubt if it is only a picture beside a collision layer.
    Water,
    /// Solid only if the level has no walls.
    LastResort,
}

pub struct LayerEvidence<'a> {
    layer: &'a Layer,
    property: Option<(bool, &'a str)>,
    pub meaning: Option<Meaning<'a>>,
    /// Some of its parts are marked solid by a property, so the rest are meant not to be.
    marked: bool,
    /// Some of its tiles have a collision shape that merely fills the cell, to the same effect.
    boxed: bool,
    /// Some of its objects are called walls, to the same effect for those called otherwise.
    has_named_walls: bool,
}

fn own_property<'a>(part: &Part<'a>) -> Option<(bool, &'a str)> {
    part.labels.iter().find_map(|label| solid_by_property(label))
}

fn by_property((solid, name): (bool, &str), owner: &str) -> Choice {
    let (solidity, what) = if solid { (Solid, "solid") } else { (Free, "no wall") };
    Choice::sure(solidity, format!("{owner} property {name:?} says that it is {what}"))
}

fn no_wall(Meaning { category, name, mixed, .. }: Meaning<'_>) -> Choice {
    let solidity = if category == Category::Passable { Passable } else { Free };
    Choice::sure(solidity, format!("{name:?} is a usual name for no wall")).guessed_if(mixed)
}

fn usual(Meaning { name, mixed, .. }: Meaning<'_>, sure: bool) -> Choice {
    let reason = format!("{name:?} is a usual name for something solid");
    Choice::sure(Solid, reason).guessed_if(mixed || !sure)
}

impl<'a> LayerEvidence<'a> {
    pub fn new(layer: &'a Layer, parts: &[Part<'_>]) -> Self {
        let names = layer.labels.iter().flat_map(|label| label.names());
        let meanings: Vec<_> = names.filter_map(|name| words::of_name(name)).collect();
        // A group called "Background" or "Collision" outweighs a layer in it called "Ground".
        let decisive = meanings.iter().find(|it| it.category <= Category::Collision);
        let opposed = |first: &Meaning<'_>| {
            let solids = meanings.iter().filter(|it| it.category != Category::Main);
            solids.clone().any(|it| it.category.is_solid() != first.category.is_solid())
        };
        let meaning = decisive.or(meanings.first());
        let is_marked =
            |part: &Part<'_>| part.one_way.is_none() && own_property(part).is_some_and(|it| it.0);
        let is_boxed = |part: &Part<'_>| match (part.pieces, &layer.grid) {
            ([piece], Some(grid)) if part.item.shaped && part.one_way.is_none() => {
                matches!(&piece.shape, Shape::Rect(rect) if rect.size() == grid.cell_size)
            }
            _ => false,
        };
        let is_named_wall = |part: &Part<'_>| {
            let mut meanings = part.names().filter_map(|name| words::of_name(name));
            meanings.any(|it| it.category == Category::Wall && !it.partial && !it.mixed)
        };
        Self {
            layer,
            property: layer.labels.iter().find_map(|label| solid_by_property(label)),
            meaning: meaning.map(|it| Meaning { mixed: it.mixed || opposed(it), ..*it }),
            marked: parts.iter().any(is_marked),
            boxed: parts.iter().any(is_boxed),
            has_named_walls: layer.role == Role::Objects && parts.iter().any(is_named_wall),
        }
    }

    fn own_meaning<'p>(&self, part: &Part<'p>) -> Option<Meaning<'p>> {
        // An object's name is free text, so one word in it makes no wall, unless it ends a short one.
        let counts = |meaning: &Meaning<'_>| {
            let ends_in_wall = || match &words::words(meaning.name)[..] {
                [_, last] => words::of_word(last).is_some_and(|it| it < Category::Ground),
                _ => false,
            };
            let is_phrase = self.layer.role == Role::Objects && meaning.partial;
            meaning.category != Category::Main
                && (!meaning.category.is_solid() || !is_phrase || ends_in_wall())
        };
        let strongest = |label: &&'p crate::raw::Label| {
            label.names().filter_map(|name| words::of_name(name)).filter(counts).min()
        };
        part.labels.iter().find_map(strongest)
    }

    /// Whether a part, or else its layer, is named as something to walk into.
    pub fn is_passable(&self, part: &Part<'_>) -> bool {
        let mut meanings = self.own_meaning(part).into_iter().chain(self.meaning);
        meanings.any(|it| it.category == Category::Passable)
    }

    /// Why nothing on the layer should be solid, if so.
    fn against(&self) -> Option<Choice> {
        match (self.property, self.meaning) {
            (Some((true, _)), _) => None,
            (Some(property), _) => Some(by_property(property, "its layer's")),
            _ if self.layer.parallax => Some(Choice::sure(Free, "its layer scrolls with parallax")),
            (_, meaning) => meaning.filter(|it| !it.category.is_solid()).map(no_wall),
        }
    }

    /// The choice for all of a layer that is there for collision.
    fn collision_layer(&self) -> Option<(Choice, Weight)> {
        let by_name = self.meaning.filter(|it| it.category <= Category::Wall);
        match (self.property, by_name) {
            (Some(property), _) => {
                Some((by_property(property, "its layer's"), Weight::Walls(Category::Collision)))
            }
            // LDtk's tile layers are the picture over an IntGrid.
            (_, Some(it)) if self.layer.role != Role::Art || it.category == Category::Collision => {
                Some((usual(it, true), Weight::Walls(it.category)))
            }
            _ => None,
        }
    }

    pub fn choose(&self, part: &Part<'_>) -> (Choice, Weight) {
        let (choice, weight) = self.rank(part);
        let only_a_platform = part.one_way.is_some() && matches!(weight, Weight::Walls(_));
        (choice, if only_a_platform { Weight::Local } else { weight })
    }

    fn rank(&self, part: &Part<'_>) -> (Choice, Weight) {
        let (property, own) = (own_property(part), self.own_meaning(part));
        let local = |choice| (choice, Weight::Local);
        let by_tile = Weight::Walls(Category::Platform);
        let against = self.against();

        // 1. Its own property. A tile has that wherever it is drawn, on scenery too.
        if let Some(property) = property {
            let choice = by_property(property, "its");
            return match against {
                _ if !property.0 => local(choice),
                Some(against) if self.layer.grid.is_some() => self.on_scenery(choice, against),
                _ => (choice, by_tile),
            };
        }
        if part.item.place.marker {
            return local(Choice::sure(Free, "it only marks a place"));
        }
        // 2. A layer that is not for walls.
        let own_no_wall = own.filter(|it| !it.category.is_solid());
        if let Some(against) = against {
            return match own_no_wall {
                Some(own) => local(no_wall(Meaning { mixed: false, ..own })),
                None if part.item.shaped => {
                    self.on_scenery(Choice::sure(Solid, "it has collision shapes"), against)
                }
                // Seen from above, water is often a wall.
                None if self.layer.role != Role::Art
                    && self.meaning.is_some_and(|it| words::words(it.name) == ["water"]) =>
                {
                    (against.guessed_if(true), Weight::Water)
                }
                None if self.layer.role == Role::Art => local(Choice { guessed: false, ..against }),
                None => {
                    local(against.guessed_if(own.is_some_and(|it| it.category <= Category::Wall)))
                }
            };
        }
        // 3. A layer that is for collision.
        if let Some(whole) = self.collision_layer() {
            return self.on_collision_layer(part, own, whole);
        }
        // 4. A name that is no wall's, and then a shape.
        if let Some(own) = own_no_wall {
            let opposed =
                part.item.shaped || self.meaning.is_some_and(|it| it.category < Category::Ground);
            return local(no_wall(own).guessed_if(opposed));
        }
        if part.overridden {
            return local(Choice::sure(Solid, "`shapes` gives it a collision shape"));
        }
        if part.item.shaped {
            return (Choice::sure(Solid, "it has collision shapes"), by_tile);
        }
        // 5. Conventions and weaker names.
        if let Some(convention) = part.item.convention {
            return (Choice::guess(Solid, convention), Weight::Walls(Category::Wall));
        }
        self.by_weak_name(part, own)
    }

    /// A tile that calls itself solid, on a layer that does not.
    fn on_scenery(&self, own: Choice, against: Choice) -> (Choice, Weight) {
        let by_name_alone = self.property.is_none() && !self.layer.parallax;
        if by_name_alone && !matches!(against.solidity, Passable) {
            return (Choice::guess(Solid, own.reason), Weight::LastResort);
        }
        let reason = format!("{}, although {}", against.reason, own.reason);
        (Choice::guess(against.solidity, reason), Weight::Local)
    }

    fn on_collision_layer(
        &self,
        part: &Part<'_>,
        own: Option<Meaning<'_>>,
        (choice, weight): (Choice, Weight),
    ) -> (Choice, Weight) {
        let is_object = self.layer.role == Role::Objects;
        if let Some(own) = own.filter(|it| !it.category.is_solid()) {
            // The layer outranks a word in an object's name, but not what the thing is.
            let is_class = part.labels.iter().any(|label| label.class == own.name);
            let is_kind = is_class || !own.partial && own.category != Category::Scenery;
            return if !is_object || (is_kind && !own.mixed) {
                (no_wall(own).guessed_if(true), Weight::Local)
            } else {
                (choice.guessed_if(!own.mixed), weight)
            };
        }
        let unmarked = self.marked && !part.item.shaped && own.is_none();
        if unmarked && weight == Weight::Walls(Category::Wall) {
            return (Choice::guess(Free, UNMARKED), Weight::Local);
        }
        (choice.guessed_if(unmarked || self.is_no_named_wall(part, own)), weight)
    }

    fn is_no_named_wall(&self, part: &Part<'_>, own: Option<Meaning<'_>>) -> bool {
        self.has_named_walls && own.is_none() && part.names().next().is_some()
    }

    fn by_weak_name(&self, part: &Part<'_>, own: Option<Meaning<'_>>) -> (Choice, Weight) {
        let role = self.layer.role;
        let is_object = role == Role::Objects;
        match (own, self.meaning) {
            (Some(own), None) if is_object && own.category == Category::Ground => {
                (usual(own, false), Weight::LastResort)
            }
            (Some(own), _) if is_object || own.category == Category::Platform => {
                (usual(own, false), Weight::Local)
            }
            (Some(own), _) if own.category < Category::Ground => {
                let sure = role == Role::Values && own.category <= Category::Wall;
                (usual(own, sure), Weight::Walls(own.category))
            }
            (_, Some(_)) if self.marked => (Choice::sure(Free, UNMARKED), Weight::Local),
            (_, Some(layer)) if self.boxed && layer.category >= Category::Ground => {
                let reason = "others on its layer have collision shapes, and it has none";
                (Choice::sure(Free, reason), Weight::Local)
            }
            (_, Some(layer))
                if layer.category != Category::Main && self.is_no_named_wall(part, own) =>
            {
                let reason = "others on its layer are called walls, and it is not";
                (Choice::guess(Free, reason), Weight::Local)
            }
            (_, Some(layer)) if layer.category == Category::Main && role == Role::Tiles => {
                (Choice::guess(Solid, "it is on the level's main layer"), Weight::LastResort)
            }
            (_, Some(layer)) if layer.category != Category::Main => {
                let weight = match layer.category {
                    _ if role == Role::Art => Weight::LastResort,
                    Category::Ground if !is_object => Weight::Ground,
                    category => Weight::Walls(category),
                };
                (usual(layer, false), weight)
            }
            (Some(own), _) if role == Role::Values => (usual(own, false), Weight::Ground),
            _ if role == Role::Values => {
                (Choice::guess(Solid, "nothing else in the level is a wall"), Weight::LastResort)
            }
            // Only its layer tells a game what a nameless object is, and that may be a wall.
            _ => {
                let choice =
                    Choice::sure(Free, "no collision shape, property or name makes it solid");
                (choice.guessed_if(is_object && part.names().next().is_none()), Weight::Local)
            }
        }
    }
}

const UNMARKED: &str = "others on its layer are marked solid, and it is not";
