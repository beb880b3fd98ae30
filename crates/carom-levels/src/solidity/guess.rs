//! Deciding what is solid when the caller does not say.

use carom::Shape;

use super::words::{self, Sense};
use super::{Subject, Verdict};
use crate::draft::{Draft, Label, Layer, Role};

/// Ground that covers more of its level than this is a floor seen from above.
const MOST_GROUND: f64 = 0.8;
/// The same, where something else is called a wall.
const MOST_GROUND_AMONG_WALLS: f64 = 0.35;

/// What one subject shows by itself.
pub enum Hint {
    /// Solid, and of the kind that a level's walls are made of.
    Wall(Sense),
    /// Solid, but only a part of a level: a slope, a platform or a single object.
    Extra,
    /// Solid, unless it proves to be a floor.
    Ground,
    /// Solid if the level has no walls.
    LastResort,
    /// Not solid, but the game will want to find it.
    Passable,
    Nothing,
}

pub type Guess = (Hint, String);

/// What a layer shows, for all its subjects.
pub struct Context<'a> {
    layer: &'a Layer,
    property: Option<(bool, &'a str)>,
    sense: Option<(Sense, &'a str)>,
    /// Some of its subjects are marked solid by a property, so the rest are meant not to be.
    marked: bool,
    /// Some of its tiles have a collision shape that merely fills the cell, to the same effect.
    boxed: bool,
}

fn own_property<'a>(labels: &[&'a Label]) -> Option<(bool, &'a str)> {
    labels.iter().find_map(|label| words::solid_by_property(label))
}

fn by_property((solid, name): (bool, &str), owner: &str, solid_hint: Hint) -> Guess {
    let (hint, what) = if solid { (solid_hint, "solid") } else { (Hint::Nothing, "no wall") };
    (hint, format!("{owner} property {name:?} says that it is {what}"))
}

impl<'a> Context<'a> {
    pub fn new(layer: &'a Layer, subjects: &[Subject<'_>]) -> Self {
        let senses: Vec<_> = layer.labels.iter().filter_map(|label| words::sense(label)).collect();
        // A group called "Background" outweighs a layer in it called "Ground".
        let against = senses.iter().find(|sense| sense.0 <= Sense::Collision);
        let is_marked = |subject: &Subject<'_>| {
            subject.one_way.is_none() && own_property(&subject.labels).is_some_and(|it| it.0)
        };
        let is_boxed = |subject: &Subject<'_>| match (subject.pieces, &layer.grid) {
            ([piece], Some(grid)) if subject.item.shaped && subject.one_way.is_none() => {
                matches!(&piece.shape, Shape::Rect(rect) if rect.size() == grid.cell_size)
            }
            _ => false,
        };
        Self {
            layer,
            property: layer.labels.iter().find_map(|label| words::solid_by_property(label)),
            sense: against.or(senses.first()).copied(),
            marked: subjects.iter().any(is_marked),
            boxed: subjects.iter().any(is_boxed),
        }
    }

    /// The name by which a subject, or else its layer, is something to walk into.
    pub fn passable(&self, subject: &Subject<'_>) -> Option<String> {
        let own = subject.labels.iter().find_map(|label| words::sense(label));
        let name = own.into_iter().chain(self.sense).find(|sense| sense.0 == Sense::Passable)?.1;
        Some(format!("{name:?} is no wall"))
    }

    pub fn guess(&self, subject: &Subject<'_>) -> Guess {
        let role = self.layer.role;
        let wall = |sense| if subject.one_way.is_some() { Hint::Extra } else { Hint::Wall(sense) };
        let own = subject.labels.iter().find_map(|label| words::sense(label));
        if let Some(property) = own_property(&subject.labels) {
            return by_property(property, "its", wall(Sense::Ledge));
        }
        match own {
            Some((Sense::Passable, name)) => {
                return (Hint::Passable, format!("{name:?} is no wall"));
            }
            Some((Sense::Scenery | Sense::Actor, name)) => {
                return (Hint::Nothing, format!("{name:?} is no wall"));
            }
            _ if subject.item.place.marker => {
                return (Hint::Nothing, "it only marks a place".into());
            }
            _ => {}
        }
        if let Some(property) = self.property {
            return by_property(property, "its layer's", wall(Sense::Collision));
        }
        if self.layer.parallax {
            return (Hint::Nothing, "its layer scrolls with parallax".into());
        }
        let named_wall = own.is_some_and(|own| own.0 != Sense::Ground);
        match self.sense {
            Some((Sense::Scenery, _)) if subject.item.shaped => {
                return (Hint::LastResort, "it has collision shapes".into());
            }
            Some((Sense::Passable | Sense::Actor, _)) if named_wall && role != Role::Tiles => {}
            Some((Sense::Passable, name)) => {
                return (Hint::Passable, format!("{name:?} is no wall"));
            }
            Some((Sense::Scenery | Sense::Actor, name)) => {
                return (Hint::Nothing, format!("{name:?} is no wall"));
            }
            _ => {}
        }
        if subject.from_table {
            return (Hint::Extra, "the table of shapes gives it one".into());
        }
        if subject.item.shaped {
            return (wall(Sense::Ledge), "it has collision shapes".into());
        }
        if let Some(custom) = subject.item.custom {
            return (wall(Sense::Wall), custom.into());
        }
        self.by_usual_name(subject, own)
    }

    fn by_usual_name(&self, subject: &Subject<'_>, own: Option<(Sense, &str)>) -> Guess {
        let role = self.layer.role;
        let usual =
            |hint, name: &str| (hint, format!("{name:?} is a usual name for something solid"));
        let layer_is_wall = self.sense.filter(|sense| sense.0 != Sense::Ground);
        match (own, self.sense) {
            (_, Some((Sense::Collision, name))) => usual(Hint::Wall(Sense::Collision), name),
            (Some((_, name)), _) if role == Role::Objects && layer_is_wall.is_none() => {
                usual(Hint::Extra, name)
            }
            (Some((Sense::Ledge, name)), _) => usual(Hint::Extra, name),
            (Some((sense @ (Sense::Collision | Sense::Wall), name)), _) => {
                usual(Hint::Wall(sense), name)
            }
            (_, Some(_)) if self.marked => {
                (Hint::Nothing, "others on its layer are marked solid, and it is not".into())
            }
            (_, Some((Sense::Ground, _))) if self.boxed => {
                (Hint::Nothing, "others on its layer have collision shapes, and it has none".into())
            }
            (_, Some((_, name))) if role == Role::Art => usual(Hint::LastResort, name),
            (_, Some((Sense::Ground, name))) if role != Role::Objects => usual(Hint::Ground, name),
            (_, Some((_, name))) if subject.one_way.is_some() => usual(Hint::Extra, name),
            (_, Some((sense, name))) => usual(Hint::Wall(sense), name),
            (Some((_, name)), None) if role == Role::Values => usual(Hint::Ground, name),
            _ if role == Role::Values => {
                (Hint::LastResort, "nothing else in the level is a wall".into())
            }
            _ => (Hint::Nothing, "no collision shape, property or name makes it solid".into()),
        }
    }
}

/// Settles the hints that depend on the rest of the level. Both lists have an entry a layer.
pub fn settle(
    draft: &Draft,
    subjects: &[Vec<Subject<'_>>],
    guesses: Vec<Vec<Guess>>,
) -> Vec<Vec<Verdict>> {
    let has = |wanted: Sense| {
        guesses
            .iter()
            .flatten()
            .any(|guess| matches!(guess.0, Hint::Wall(sense) if sense == wanted))
    };
    let most = if has(Sense::Wall) { MOST_GROUND_AMONG_WALLS } else { MOST_GROUND };
    // Layers of one name are judged together, so that all levels of a world agree.
    let mut covers = std::collections::HashMap::<&str, (f64, f64)>::new();
    for ((layer, subjects), guesses) in draft.layers.iter().zip(subjects).zip(&guesses) {
        let Some(grid) = &layer.grid else { continue };
        let is_candidate = |guess: &Guess| {
            matches!(guess.0, Hint::Ground)
                || (layer.role == Role::Art && matches!(guess.0, Hint::LastResort))
        };
        let candidates = subjects.iter().zip(guesses).filter(|(_, guess)| is_candidate(guess));
        let cells: u64 = candidates.map(|(subject, _)| subject.item.count).sum();
        let (cover, area) =
            (covers.entry(layer.name()).or_default(), draft.areas[layer.area].1.size());
        *cover = (cover.0 + cells as f64 * grid.cell_area, cover.1 + area.x * area.y);
    }
    let has_collision_layer = has(Sense::Collision);
    let objection = |layer: &Layer| match covers.get(layer.name()) {
        _ if has_collision_layer => Some("the level has its collision elsewhere"),
        Some((ground, all)) if *ground > most * all => Some("it covers so much that it is a floor"),
        _ => None,
    };
    let has_walls = draft.layers.iter().zip(&guesses).any(|(layer, guesses)| {
        guesses.iter().any(|guess| match guess.0 {
            Hint::Ground => objection(layer).is_none(),
            ref hint => matches!(hint, Hint::Wall(_)),
        })
    });
    let verdict = |layer: &Layer, (hint, reason): Guess| match (hint, objection(layer)) {
        (Hint::LastResort, _) if has_walls => {
            Verdict::Free("the level has its walls elsewhere".into())
        }
        (Hint::Ground | Hint::LastResort, Some(objection)) => Verdict::Free(objection.into()),
        (Hint::Passable, _) => Verdict::Passable(reason),
        (Hint::Nothing, _) => Verdict::Free(reason),
        _ => Verdict::Solid(reason),
    };
    let layers = draft.layers.iter().zip(guesses);
    layers
        .map(|(layer, guesses)| guesses.into_iter().map(|it| verdict(layer, it)).collect())
        .collect()
}
