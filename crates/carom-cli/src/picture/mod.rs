//! Pictures of shapes, with a legend, as PNG or SVG.

mod png;
mod svg;

use std::f64::consts::PI;
use std::path::{Path, PathBuf};

use carom::{Rect, Shape, Vec2};

use crate::Result;
use crate::pieces::{self, Piece};

pub type Color = [u8; 3];

pub const BACKGROUND: Color = [0x12, 0x15, 0x1b];
pub const ROOM: Color = [0x20, 0x26, 0x30];
pub const TEXT: Color = [0xe6, 0xe9, 0xee];
pub const ALARM: Color = [0xff, 0x4d, 0x4d];
pub const ONE_WAY: Color = [0xf2, 0xb1, 0x3c];
const SOLIDS: [Color; 4] =
    [[0x76, 0x86, 0x9e], [0x9c, 0x88, 0x74], [0x6f, 0x94, 0x88], [0x92, 0x7c, 0x9e]];
const BRIGHT: [Color; 10] = [
    [0x4f, 0xc3, 0xf7],
    [0x81, 0xd6, 0x7a],
    [0xf0, 0x7e, 0xc8],
    [0xff, 0xee, 0x70],
    [0xa9, 0x8c, 0xff],
    [0x4d, 0xe0, 0xc8],
    [0xff, 0x95, 0x6b],
    [0x6f, 0x8f, 0xff],
    [0xc8, 0xe0, 0x9a],
    [0xff, 0xc8, 0xd8],
];

const MARGIN: f64 = 16.0;
pub const LINE: f64 = 20.0;
/// The width of a letter.
pub const LETTER: f64 = 7.0;
const LEAST_WIDTH: f64 = 640.0;
const LONGEST_SIDE: f64 = 16_384.0;
const MOST_LEGEND_ENTRIES: usize = 48;

pub fn solid_color(index: usize) -> Color {
    SOLIDS[index % SOLIDS.len()]
}

pub fn bright_color(index: usize) -> Color {
    BRIGHT[index % BRIGHT.len()]
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub color: Color,
    /// The opacity of the inside.
    pub fill: f32,
    /// The width of the outline, in the picture's pixels.
    pub stroke: f32,
}

/// Figures of one style, in the picture's pixels.
struct Mark {
    style: Style,
    closed: bool,
    /// Smoothing its edges would show the seams between its figures.
    crisp: bool,
    figures: Vec<Vec<Vec2>>,
}

pub struct Picture {
    scale: f64,
    /// Where the level's origin is in the picture.
    origin: Vec2,
    size: Vec2,
    marks: Vec<Mark>,
    /// Each with its top-left corner.
    texts: Vec<(Vec2, String)>,
    legend: Vec<(Style, String)>,
}

/// Checks a picture's path before the work that it is to show.
pub fn path(text: &str) -> std::result::Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    match folder {
        Some(folder) => Err(format!("there is no folder {}", folder.display())),
        None if has_extension(&path, "png") || has_extension(&path, "svg") => Ok(path),
        None => Err("it must end in .png or .svg".to_owned()),
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Style {
    pub const fn filled(color: Color) -> Self {
        Self { color, fill: 1.0, stroke: 0.0 }
    }

    pub const fn tinted(color: Color) -> Self {
        Self { color, fill: 0.35, stroke: 1.2 }
    }

    pub const fn line(color: Color, stroke: f32) -> Self {
        Self { color, fill: 0.0, stroke }
    }
}

impl Picture {
    /// A picture of `area` under a title. Without a scale, it is between 1,000 and 2,600 pixels long.
    pub fn new(title: &str, area: Rect, scale: Option<f64>) -> Result<Self> {
        let longest = area.width().max(area.height()).max(1.0);
        let scale = scale.unwrap_or((1000.0 / longest).ceil().min(2600.0 / longest));
        if longest * scale > LONGEST_SIDE {
            let side = (longest * scale).ceil();
            return Err(format!(
                "the picture would be {side} pixels long; the limit is {LONGEST_SIDE}"
            )
            .into());
        }
        let corner = Vec2::new(MARGIN, MARGIN + LINE + 4.0);
        let size = corner + area.size() * scale + Vec2::new(MARGIN, MARGIN);
        Ok(Self {
            scale,
            origin: corner - Vec2::new(area.left(), area.top()) * scale,
            size: Vec2::new(size.x.ceil().max(LEAST_WIDTH), size.y.ceil()),
            marks: Vec::new(),
            texts: vec![(Vec2::new(MARGIN, MARGIN - 4.0), title.to_owned())],
            legend: Vec::new(),
        })
    }

    fn project(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    fn mark(&mut self, style: Style, closed: bool, crisp: bool, figure: Vec<Vec2>) {
        // Very long paths are slow to fill.
        let fits = |mark: &&mut Mark| {
            (mark.style, mark.closed, mark.crisp) == (style, closed, crisp)
                && mark.figures.len() < 512
        };
        match self.marks.last_mut().filter(fits) {
            Some(mark) => mark.figures.push(figure),
            None => self.marks.push(Mark { style, closed, crisp, figures: vec![figure] }),
        }
    }

    /// Draws a shape at a position and an angle.
    pub fn shape(&mut self, shape: &Shape, position: Vec2, angle: f64, style: Style) -> Result {
        pieces::visit(shape, position, angle, &mut |piece| self.piece(&piece, style))
    }

    pub fn piece(&mut self, piece: &Piece, style: Style) {
        let points: Vec<Vec2> = match &piece.shape {
            Shape::Circle(circle) => {
                self.rounded(circle.center(), circle.center(), circle.radius())
            }
            Shape::Capsule(capsule) => self.rounded(capsule.a(), capsule.b(), capsule.radius()),
            shape => pieces::corners(shape).into_iter().map(|point| self.project(point)).collect(),
        };
        match points[..] {
            [] => {}
            [point] => self.mark(Style::filled(style.color), true, false, arc(point, point, 4.0)),
            [_, _] => self.mark(Style::line(style.color, 2.0), false, false, points),
            _ if piece.is_run => self.mark(Style { stroke: 0.0, ..style }, true, true, points),
            // The outline covers the faint seam between two smoothed neighbours.
            _ => self.mark(Style { stroke: style.stroke.max(0.6), ..style }, true, false, points),
        }
    }

    fn rounded(&self, a: Vec2, b: Vec2, radius: f64) -> Vec<Vec2> {
        arc(self.project(a), self.project(b), radius * self.scale)
    }

    pub fn polyline(&mut self, points: &[Vec2], style: Style) {
        if points.len() > 1 {
            self.mark(
                style,
                false,
                false,
                points.iter().map(|point| self.project(*point)).collect(),
            );
        }
    }

    /// A circle whose radius is in the picture's pixels.
    pub fn dot(&mut self, center: Vec2, radius: f64, style: Style) {
        self.mark(style, true, false, arc(self.project(center), self.project(center), radius));
    }

    /// A line of text that stands on a point of the level.
    pub fn caption(&mut self, foot: Vec2, text: String) {
        self.texts.push((self.project(foot) - Vec2::new(0.0, LINE), text));
    }

    pub fn explain(&mut self, style: Style, text: impl Into<String>) {
        self.legend.push((style, text.into()));
    }

    /// Sets the legend out in rows under the picture.
    fn add_legend(&mut self) {
        let mut legend = std::mem::take(&mut self.legend);
        if legend.len() > MOST_LEGEND_ENTRIES {
            let more = legend.drain(MOST_LEGEND_ENTRIES - 1..).count();
            legend.push((Style::filled(BACKGROUND), format!("and {more} more")));
        }
        let mut at = Vec2::new(MARGIN, self.size.y - 4.0);
        for (style, text) in legend {
            let width = LINE + text.chars().count() as f64 * LETTER + LINE;
            if at.x > MARGIN && at.x + width > self.size.x {
                at = Vec2::new(MARGIN, at.y + LINE);
            }
            let swatch = [(0, 2), (12, 2), (12, 14), (0, 14)].map(|corner| at + corner.into());
            self.mark(style, true, false, swatch.to_vec());
            self.texts.push((at + Vec2::new(LINE - 2.0, 0.0), text));
            at.x += width;
        }
        self.size.y = at.y + LINE + MARGIN / 2.0;
    }

    pub fn save(mut self, path: &Path) -> Result {
        self.add_legend();
        let bytes = if has_extension(path, "svg") {
            svg::encode(&self).into_bytes()
        } else {
            png::encode(&self)?
        };
        std::fs::write(path, bytes)
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
    }
}

/// The outline of a capsule from `a` to `b`, clockwise.
fn arc(a: Vec2, b: Vec2, radius: f64) -> Vec<Vec2> {
    let steps = (4.0 * radius.sqrt()).clamp(4.0, 48.0) as u32;
    let along = (b - a).normalized().unwrap_or(Vec2::RIGHT) * radius;
    let cap = |center: Vec2, start: f64| {
        (0..=steps).map(move |step| {
            center + along.rotated(PI * (start + f64::from(step) / f64::from(steps)))
        })
    };
    cap(b, -0.5).chain(cap(a, 0.5)).collect()
}
