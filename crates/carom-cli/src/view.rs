//! `carom view`: the collision of a level or an animation, as a picture.

use std::path::PathBuf;

use carom::{Rect, Vec2};
use carom_levels::{BoxRole, Level, Object, Sprite, SpriteFrame};

use crate::picture::{
    self, ALARM, LETTER, LINE, Picture, ROOM, Style, TEXT, bright_color, solid_color,
};
use crate::source::{self, Content, Source};
use crate::{Result, Status, output, scene};

const MOST_COLUMNS: usize = 12;
const MOST_PANELS: usize = 600;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level, a sprite or an image
    file: PathBuf,
    /// Where the picture goes: a .png or .svg file
    #[arg(short, long, value_name = "OUT", value_parser = picture::path)]
    output: PathBuf,
    /// Pixels in the picture for each pixel of the file [default: to fit]
    #[arg(long, value_name = "FACTOR", value_parser = source::positive)]
    scale: Option<f64>,
    #[command(flatten)]
    source: Source,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let name = arguments.file.file_name().unwrap_or_default().to_string_lossy();
    let picture = match arguments.source.content(&arguments.file)? {
        Content::Level(level) => of_level(&level, &name, arguments.scale)?,
        Content::Sprite(sprite) => of_sprite(&sprite, &name, arguments.scale)?,
    };
    picture.save(&arguments.output)?;
    output::say(format_args!("wrote {}", arguments.output.display()));
    Ok(Status::Clean)
}

fn of_level(level: &Level, name: &str, scale: Option<f64>) -> Result<Picture> {
    source::warn_of_level(level);
    let area = scene::around(level.bounds(), level.objects().iter().map(Object::bounds))?;
    let corner = |x, y| output::point(Vec2::new(x, y));
    let (from, to) = (corner(area.left(), area.top()), corner(area.right(), area.bottom()));
    let mut picture = Picture::new(&format!("{name}: {from} to {to}"), area, scale)?;
    scene::draw_solids(level, &mut picture)?;
    scene::draw_plain(level, &mut picture)?;
    Ok(picture)
}

/// Each animation begins a row of panels, one for each frame as it plays.
fn of_sprite(sprite: &Sprite, name: &str, scale: Option<f64>) -> Result<Picture> {
    source::warn(sprite.warnings());
    let mut rows = Vec::new();
    let animations = sprite.animations()?;
    for animation in &animations {
        rows.extend(animation.frames.chunks(MOST_COLUMNS).map(|frames| (animation, frames)));
    }
    if rows.len() * MOST_COLUMNS > MOST_PANELS {
        rows.truncate(MOST_PANELS / MOST_COLUMNS);
        output::note(format_args!(
            "warning: only the first {} rows of frames are drawn",
            rows.len()
        ));
    }
    let canvas = Rect::new(0.0, 0.0, sprite.width().into(), sprite.height().into())?;
    let mut panel = canvas;
    for SpriteFrame { frame, .. } in rows.iter().flat_map(|row| row.1) {
        panel = scene::around(panel, sprite.boxes(*frame)?.iter().map(|it| it.shape.bounds()))?;
    }
    let longest = panel.width().max(panel.height()).max(1.0);
    let scale = scale.unwrap_or((128.0 / longest).ceil().min(256.0 / longest));
    let heading = 2.0 * LINE / scale;
    let step = Vec2::new(
        panel.width().max(14.0 * LETTER / scale) + 12.0 / scale,
        panel.height() + heading + 8.0 / scale,
    );
    let columns = rows.iter().map(|row| row.1.len()).max().unwrap_or(1);
    let area = Rect::new(0.0, 0.0, step.x * columns as f64, step.y * rows.len() as f64)?;
    let mut picture = Picture::new(name, area, Some(scale))?;

    let style = |role| match role {
        BoxRole::Hitbox => (Style::tinted(ALARM), "hitbox"),
        BoxRole::Hurtbox => (Style::tinted(bright_color(1)), "hurtbox"),
        _ => (Style::line(bright_color(0), 1.2), "other"),
    };
    picture.explain(Style::filled(solid_color(0)), "mask");
    let mut explained = std::collections::BTreeSet::new();
    for (row, (animation, frames)) in rows.into_iter().enumerate() {
        let top = step.y * row as f64 + heading;
        let plays = if animation.loops { "loops" } else { "plays once" };
        picture
            .caption(Vec2::new(0.0, top - heading / 2.0), format!("{} ({plays})", animation.name));
        for (column, &SpriteFrame { frame, milliseconds, .. }) in frames.iter().enumerate() {
            let corner = Vec2::new(step.x * column as f64, top);
            let origin = corner - Vec2::new(panel.left(), panel.top());
            picture.caption(corner, format!("{frame}: {milliseconds} ms"));
            picture.shape(&canvas.into(), origin, 0.0, Style::filled(ROOM))?;
            picture.shape(
                &sprite.mask(frame, 127)?.into(),
                origin,
                0.0,
                Style::filled(solid_color(0)),
            )?;
            for found in sprite.boxes(frame)? {
                let (style, role) = style(found.role);
                picture.shape(&found.shape, origin, 0.0, style)?;
                if let Some(pivot) = found.pivot {
                    picture.dot(origin + pivot, 2.5, Style::filled(TEXT));
                }
                if explained.insert((found.name.clone(), role)) {
                    picture.explain(style, format!("{} ({role})", found.name));
                }
            }
        }
    }
    Ok(picture)
}
