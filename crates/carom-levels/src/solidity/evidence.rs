//! What one layer of a file says about each of its parts, strongest evidence first.
//!
//! Only a collision property, a collision shape, or a layer or IntGrid value named like collision,
//! solid or walls is sure. All else is a guess, and so is any evidence that other evidence opposes.

use carom::Shape;

use super::part::Solidity::{Free, Passable, Solid};
use super::part::{Part, SolidityChoice};
use super::properties::solid_by_property;
use super::words::{self, NameCategory, NameMeaning};
use crate::raw::{Layer, LayerKind};

/// How a choice depends on the rest of the level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dependence {
    /// It stands, and says nothing of the rest.
    Local,
    /// It stands, and the level's walls are made of such things.
    Walls(NameCategory),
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
    pub meaning: Option<NameMeaning<'a>>,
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

fn by_property((solid, name): (bool, &str), owner: &str) -> SolidityChoice {
    let (solidity, what) = if solid { (Solid, "solid") } else { (Free, "no wall") };
    SolidityChoice::sure(solidity, format!("{owner} property {name:?} says that it is {what}"))
}

fn no_wall(NameMeaning { category, name, mixed, .. }: NameMeaning<'_>) -> SolidityChoice {
    let solidity = if category == NameCategory::Passable { Passable } else { Free };
    SolidityChoice::sure(solidity, format!("{name:?} is a usual name for no wall"))
        .guessed_if(mixed)
}

fn usual(NameMeaning { name, mixed, .. }: NameMeaning<'_>, sure: bool) -> SolidityChoice {
    let reason = format!("{name:?} is a usual name for something solid");
    SolidityChoice::sure(Solid, reason).guessed_if(mixed || !sure)
}

impl<'a> LayerEvidence<'a> {
    pub fn new(layer: &'a Layer, parts: &[Part<'_>]) -> Self {
        let names = layer.labels.iter().flat_map(|label| label.names());
        let meanings: Vec<_> = names.filter_map(|name| words::of_name(name)).collect();
        // A group called "Background" or "Collision" outweighs a layer in it called "Ground".
        let decisive = meanings.iter().find(|it| it.category <= NameCategory::Collision);
        let opposed = |first: &NameMeaning<'_>| {
            let solids = meanings.iter().filter(|it| it.category != NameCategory::Main);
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
            meanings.any(|it| it.category == NameCategory::Wall && !it.partial && !it.mixed)
        };
        Self {
            layer,
            property: layer.labels.iter().find_map(|label| solid_by_property(label)),
            meaning: meaning.map(|it| NameMeaning { mixed: it.mixed || opposed(it), ..*it }),
            marked: parts.iter().any(is_marked),
            boxed: parts.iter().any(is_boxed),
            has_named_walls: layer.role == LayerKind::Objects && parts.iter().any(is_named_wall),
        }
    }

    fn own_meaning<'p>(&self, part: &Part<'p>) -> Option<NameMeaning<'p>> {
        // An object's name is free text, so one word in it makes no wall, unless it ends a short one.
        let counts = |meaning: &NameMeaning<'_>| {
            let ends_in_wall = || match &words::words(meaning.name)[..] {
                [_, last] => words::of_word(last).is_some_and(|it| it < NameCategory::Ground),
                _ => false,
            };
            let is_phrase = self.layer.role == LayerKind::Objects && meaning.partial;
            meaning.category != NameCategory::Main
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
        meanings.any(|it| it.category == NameCategory::Passable)
    }

    /// Why nothing on the layer should be solid, if so.
    fn against(&self) -> Option<SolidityChoice> {
        match (self.property, self.meaning) {
            (Some((true, _)), _) => None,
            (Some(property), _) => Some(by_property(property, "its layer's")),
            _ if self.layer.parallax => {
                Some(SolidityChoice::sure(Free, "its layer scrolls with parallax"))
            }
            (_, meaning) => meaning.filter(|it| !it.category.is_solid()).map(no_wall),
        }
    }

    /// The choice for all of a layer that is there for collision.
    fn collision_layer(&self) -> Option<(SolidityChoice, Dependence)> {
        let by_name = self.meaning.filter(|it| it.category <= NameCategory::Wall);
        match (self.property, by_name) {
            (Some(property), _) => Some((
                by_property(property, "its layer's"),
                Dependence::Walls(NameCategory::Collision),
            )),
            // LDtk's tile layers are the picture over an IntGrid.
            (_, Some(it))
                if self.layer.role != LayerKind::Art || it.category == NameCategory::Collision =>
            {
                Some((usual(it, true), Dependence::Walls(it.category)))
            }
            _ => None,
        }
    }

    pub fn choose(&self, part: &Part<'_>) -> (SolidityChoice, Dependence) {
        let (choice, dependence) = self.rank(part);
        let only_a_platform = part.one_way.is_some() && matches!(dependence, Dependence::Walls(_));
        (choice, if only_a_platform { Dependence::Local } else { dependence })
    }

    fn rank(&self, part: &Part<'_>) -> (SolidityChoice, Dependence) {
        let (property, own) = (own_property(part), self.own_meaning(part));
        let local = |choice| (choice, Dependence::Local);
        let by_tile = Dependence::Walls(NameCategory::Platform);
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
            return local(SolidityChoice::sure(Free, "it only marks a place"));
        }
        // 2. A layer that is not for walls.
        let own_no_wall = own.filter(|it| !it.category.is_solid());
        if let Some(against) = against {
            return match own_no_wall {
                Some(own) => local(no_wall(NameMeaning { mixed: false, ..own })),
                None if part.item.shaped => {
                    self.on_scenery(SolidityChoice::sure(Solid, "it has collision shapes"), against)
                }
                // Seen from above, water is often a wall.
                None if self.layer.role != LayerKind::Art
                    && self.meaning.is_some_and(|it| words::words(it.name) == ["water"]) =>
                {
                    (against.guessed_if(true), Dependence::Water)
                }
                None if self.layer.role == LayerKind::Art => {
                    local(SolidityChoice { guessed: false, ..against })
                }
                None => local(
                    against.guessed_if(own.is_some_and(|it| it.category <= NameCategory::Wall)),
                ),
            };
        }
        // 3. A layer that is for collision.
        if let Some(whole) = self.collision_layer() {
            return self.on_collision_layer(part, own, whole);
        }
        // 4. A name that is no wall's, and then a shape.
        if let Some(own) = own_no_wall {
            let opposed = part.item.shaped
                || self.meaning.is_some_and(|it| it.category < NameCategory::Ground);
            return local(no_wall(own).guessed_if(opposed));
        }
        if part.overridden {
            return local(SolidityChoice::sure(Solid, "`shapes` gives it a collision shape"));
        }
        if part.item.shaped {
            return (SolidityChoice::sure(Solid, "it has collision shapes"), by_tile);
        }
        // 5. Conventions and weaker names.
        if let Some(convention) = part.item.convention {
            return (
                SolidityChoice::guess(Solid, convention),
                Dependence::Walls(NameCategory::Wall),
            );
        }
        self.by_weak_name(part, own)
    }

    /// A tile that calls itself solid, on a layer that does not.
    fn on_scenery(
        &self,
        own: SolidityChoice,
        against: SolidityChoice,
    ) -> (SolidityChoice, Dependence) {
        let by_name_alone = self.property.is_none() && !self.layer.parallax;
        if by_name_alone && !matches!(against.solidity, Passable) {
            return (SolidityChoice::guess(Solid, own.reason), Dependence::LastResort);
        }
        let reason = format!("{}, although {}", against.reason, own.reason);
        (SolidityChoice::guess(against.solidity, reason), Dependence::Local)
    }

    fn on_collision_layer(
        &self,
        part: &Part<'_>,
        own: Option<NameMeaning<'_>>,
        (choice, dependence): (SolidityChoice, Dependence),
    ) -> (SolidityChoice, Dependence) {
        let is_object = self.layer.role == LayerKind::Objects;
        if let Some(own) = own.filter(|it| !it.category.is_solid()) {
            // The layer outranks a word in an object's name, but not what the thing is.
            let is_class = part.labels.iter().any(|label| label.class == own.name);
            let is_kind = is_class || !own.partial && own.category != NameCategory::Scenery;
            return if !is_object || (is_kind && !own.mixed) {
                (no_wall(own).guessed_if(true), Dependence::Local)
            } else {
                (choice.guessed_if(!own.mixed), dependence)
            };
        }
        let unmarked = self.marked && !part.item.shaped && own.is_none();
        if unmarked && dependence == Dependence::Walls(NameCategory::Wall) {
            return (SolidityChoice::guess(Free, UNMARKED), Dependence::Local);
        }
        (choice.guessed_if(unmarked || self.is_no_named_wall(part, own)), dependence)
    }

    fn is_no_named_wall(&self, part: &Part<'_>, own: Option<NameMeaning<'_>>) -> bool {
        self.has_named_walls && own.is_none() && part.names().next().is_some()
    }

    fn by_weak_name(
        &self,
        part: &Part<'_>,
        own: Option<NameMeaning<'_>>,
    ) -> (SolidityChoice, Dependence) {
        let role = self.layer.role;
        let is_object = role == LayerKind::Objects;
        match (own, self.meaning) {
            (Some(own), None) if is_object && own.category == NameCategory::Ground => {
                (usual(own, false), Dependence::LastResort)
            }
            (Some(own), _) if is_object || own.category == NameCategory::Platform => {
                (usual(own, false), Dependence::Local)
            }
            (Some(own), _) if own.category < NameCategory::Ground => {
                let sure = role == LayerKind::Values && own.category <= NameCategory::Wall;
                (usual(own, sure), Dependence::Walls(own.category))
            }
            (_, Some(_)) if self.marked => {
                (SolidityChoice::sure(Free, UNMARKED), Dependence::Local)
            }
            (_, Some(layer)) if self.boxed && layer.category >= NameCategory::Ground => {
                let reason = "others on its layer have collision shapes, and it has none";
                (SolidityChoice::sure(Free, reason), Dependence::Local)
            }
            (_, Some(layer))
                if layer.category != NameCategory::Main && self.is_no_named_wall(part, own) =>
            {
                let reason = "others on its layer are called walls, and it is not";
                (SolidityChoice::guess(Free, reason), Dependence::Local)
            }
            (_, Some(layer))
                if layer.category == NameCategory::Main && role == LayerKind::Tiles =>
            {
                (
                    SolidityChoice::guess(Solid, "it is on the level's main layer"),
                    Dependence::LastResort,
                )
            }
            (_, Some(layer)) if layer.category != NameCategory::Main => {
                let dependence = match layer.category {
                    _ if role == LayerKind::Art => Dependence::LastResort,
                    NameCategory::Ground if !is_object => Dependence::Ground,
                    category => Dependence::Walls(category),
                };
                (usual(layer, false), dependence)
            }
            (Some(own), _) if role == LayerKind::Values => (usual(own, false), Dependence::Ground),
            _ if role == LayerKind::Values => (
                SolidityChoice::guess(Solid, "nothing else in the level is a wall"),
                Dependence::LastResort,
            ),
            // Only its layer tells a game what a nameless object is, and that may be a wall.
            _ => {
                let choice = SolidityChoice::sure(
                    Free,
                    "no collision shape, property or name makes it solid",
                );
                (choice.guessed_if(is_object && part.names().next().is_none()), Dependence::Local)
            }
        }
    }
}

const UNMARKED: &str = "others on its layer are marked solid, and it is not";
