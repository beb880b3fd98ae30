//! A drawing as SVG.

use std::fmt::{self, Display, Write};

use super::{Drawing, Polyline, Role};
use crate::math::{Vec2, clamp};

/// The picture's longer side is kept within these, in pixels.
const SIDES: (f64, f64) = (640.0, 2048.0);
const MARGIN: f64 = 8.0;
const FONT_SIZE: f64 = 12.0;
const KEY_ROW: f64 = 18.0;

impl Drawing {
    /// This drawing as an SVG document, with a key to its colours below it. Solids are filled,
    /// actors bold and plain bodies dashed. Names are written as text, never as markup.
    pub fn to_svg(&self) -> String {
        Svg::new(self).to_string()
    }
}

/// A drawing, and how it is scaled onto the page. Page coordinates are small wherever the world
/// lies, which matters to viewers that compute in single precision.
struct Svg<'d> {
    drawing: &'d Drawing,
    origin: Vec2,
    scale: f64,
    size: Vec2,
}

impl<'d> Svg<'d> {
    fn new(drawing: &'d Drawing) -> Self {
        let bounds = drawing.bounds().to_bounds();
        let side = bounds.size().longer_side();
        let scale = if side > 1e-9 { clamp(side, SIDES.0, SIDES.1) / side } else { 1.0 };
        let size = bounds.size() * scale + Vec2::new(MARGIN, MARGIN) * 2.0;
        Self { drawing, origin: bounds.min, scale, size }
    }

    fn on_page(&self, point: Vec2) -> (Number, Number) {
        let Vec2 { x, y } = (point - self.origin) * self.scale;
        (Number(x + MARGIN), Number(y + MARGIN))
    }

    /// Writes strokes that are all of one tag, and all open or all closed.
    fn write_path(&self, out: &mut impl Write, strokes: &[Polyline]) -> fmt::Result {
        let first = self.drawing.outline(&strokes[0]);
        let (role, color) = (first.role(), first.tag.color());
        write!(out, r##"<path class="{}" stroke="#{color:06x}""##, role.name())?;
        if first.closed() && !first.tag.is_hollow {
            let opacity = match role {
                Role::Contact => 1.0,
                Role::Solid | Role::Hitbox => 0.35,
                _ => 0.12,
            };
            write!(out, r##" fill="#{color:06x}" fill-opacity="{opacity}""##)?;
        }
        out.write_str(match role {
            Role::Plain => r#" stroke-dasharray="5 2" d=""#,
            Role::Actor | Role::Normal => r#" stroke-width="2" d=""#,
            _ => r#" d=""#,
        })?;
        for outline in strokes.iter().map(|stroke| self.drawing.outline(stroke)) {
            for (index, &point) in outline.points().iter().enumerate() {
                let (x, y) = self.on_page(point);
                write!(out, "{}{x} {y}", if index == 0 { 'M' } else { ' ' })?;
            }
            out.write_str(if outline.closed() { "Z" } else { "" })?;
        }
        let colon = if first.name().is_empty() { "" } else { ": " };
        writeln!(out, r#""><title>{}{colon}{}</title></path>"#, role.name(), Text(first.name()))
    }

    /// The colour, name and place of each entry of the key.
    fn key(&self, width: f64) -> Vec<(u32, &'d str, Vec2)> {
        let mut entries = Vec::new();
        for outline in self.drawing.outlines() {
            let name = match outline.role() {
                Role::Plain | Role::Solid | Role::Actor => outline.name(),
                role @ (Role::Hitbox | Role::Hurtbox | Role::Contact) => role.name(),
                _ => continue,
            };
            if !entries.contains(&(outline.tag.color(), name)) {
                entries.push((outline.tag.color(), name));
            }
        }
        let mut pen = Vec2::new(MARGIN, self.size.y + FONT_SIZE);
        let place = |(color, name): (u32, &'d str)| {
            let length = (name.chars().count() as f64 * 0.62 + 2.5) * FONT_SIZE;
            if pen.x > MARGIN && pen.x + length > width {
                pen = Vec2::new(MARGIN, pen.y + KEY_ROW);
            }
            let at = pen;
            pen.x += length;
            (color, name, at)
        };
        entries.into_iter().map(place).collect()
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = libm::ceil(clamp(self.size.x, 200.0, f64::MAX));
        let key = self.key(width);
        let height = libm::ceil(key.last().map_or(self.size.y, |(_, _, at)| at.y + MARGIN));
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="{FONT_SIZE}" fill="#e6e6e6">
<rect width="{width}" height="{height}" fill="#14171f"/>
<svg width="{}" height="{}"><g fill="none" stroke-linejoin="round">"##,
            Number(self.size.x),
            Number(self.size.y),
        )?;
        for run in
            self.drawing.strokes.chunk_by(|a, b| (a.tag, a.is_closed) == (b.tag, b.is_closed))
        {
            self.write_path(out, run)?;
        }
        writeln!(out, "</g></svg>")?;
        for (point, text) in self.drawing.labels() {
            let (x, y) = self.on_page(point);
            let (y, text) = (Number(clamp(y.0 - 4.0, FONT_SIZE, f64::MAX)), Text(text));
            writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="middle">{text}</text>"#)?;
        }
        for (color, name, at) in key {
            let (x, top, left) = (Number(at.x), Number(at.y - 9.0), Number(at.x + 14.0));
            write!(
                out,
                r##"<rect x="{x}" y="{top}" width="10" height="10" fill="#{color:06x}"/>"##
            )?;
            writeln!(out, r#"<text x="{left}" y="{}">{}</text>"#, Number(at.y), Text(name))?;
        }
        writeln!(out, "</svg>")
    }
}

/// A coordinate on the page, to a hundredth of a pixel.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", libm::round(self.0 * 100.0) / 100.0 + 0.0)
    }
}

/// Anyone's text, made harmless.
struct Text<'t>(&'t str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' | '\t' | '\n' | '\r' => {
                write!(out, "&#{};", letter as u32)
            }
            // XML cannot hold these, even escaped.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(letter),
        })
    }
}
