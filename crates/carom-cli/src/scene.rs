//! The picture of a level.

use carom::{Rect, Vec2};
use carom_levels::{Level, Object};

use crate::picture::{ONE_WAY, Picture, ROOM, Style, bright_color, solid_color};
use crate::{Result, pieces, solids};

/// The smallest rect around `first` and the others.
pub fn around(first: Rect, others: impl IntoIterator<Item = Rect>) -> Result<Rect> {
    others.into_iter().try_fold(first, |all, next| {
        let (left, top) = (all.left().min(next.left()), all.top().min(next.top()));
        let (right, bottom) = (all.right().max(next.right()), all.bottom().max(next.bottom()));
        Ok(Rect::new(left, top, right - left, bottom - top)?)
    })
}

/// Draws the rooms, and the solids in a colour for each layer.
pub fn draw_solids(level: &Level, picture: &mut Picture) -> Result {
    for (_, area) in level.areas() {
        picture.shape(&area.into(), Vec2::ZERO, 0.0, Style::filled(ROOM))?;
    }
    let mut has_one_way = false;
    for (index, (layer, objects)) in
        grouped(solids::of(level), |it| it.layer().to_owned()).into_iter().enumerate()
    {
        let mut is_used = false;
        for object in objects {
            pieces::visit(object.shape(), object.position(), object.angle(), &mut |piece| {
                let Some(facing) =
                    piece.one_way.or(object.one_way().map(|it| it.rotated(object.angle())))
                else {
                    is_used = true;
                    return picture.piece(&piece, Style::filled(solid_color(index)));
                };
                has_one_way = true;
                picture.piece(&piece, Style { stroke: 0.0, ..Style::tinted(ONE_WAY) });
                let corners = pieces::corners(&piece.shape);
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    if facing.cross(to - from) > 1e-9 {
                        picture.polyline(&[from, to], Style::line(ONE_WAY, 2.5));
                    }
                }
            })?;
        }
        if is_used {
            picture.explain(Style::filled(solid_color(index)), format!("{layer} (solid)"));
        }
    }
    if has_one_way {
        picture.explain(Style::tinted(ONE_WAY), "one-way, blocking at the bold side");
    }
    Ok(())
}

/// Draws the plain bodies, in a colour for each class.
pub fn draw_plain(level: &Level, picture: &mut Picture) -> Result {
    let kind = |object: &Object| {
        let is_cells = object.tags().iter().any(|tag| tag == object.name());
        let names = if is_cells {
            [object.name(), object.class()]
        } else {
            [object.class(), object.name()]
        };
        let part = names.into_iter().find(|name| !name.is_empty() && *name != object.layer());
        part.map_or(object.layer().to_owned(), |part| format!("{}/{part}", object.layer()))
    };
    let plain = level.objects().iter().filter(|object| !object.is_solid());
    for (index, (name, objects)) in grouped(plain, kind).into_iter().enumerate() {
        let style = Style::tinted(bright_color(index));
        for object in objects {
            // Large pictures that only decorate would hide the solids.
            let is_picture = object.name().is_empty() && object.class().is_empty();
            let style = if is_picture { Style { fill: 0.07, stroke: 0.7, ..style } } else { style };
            picture.shape(object.shape(), object.position(), object.angle(), style)?;
        }
        picture.explain(style, name);
    }
    Ok(())
}

/// Objects by a key, in the order in which the keys first come.
fn grouped<'a>(
    objects: impl Iterator<Item = &'a Object>,
    key: impl Fn(&Object) -> String,
) -> Vec<(String, Vec<&'a Object>)> {
    let mut groups: Vec<(String, Vec<&Object>)> = Vec::new();
    let mut indexes = std::collections::HashMap::new();
    for object in objects {
        let index = *indexes.entry(key(object)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push(object);
    }
    groups
}
