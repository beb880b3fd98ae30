//! A picture as SVG.

use super::{BACKGROUND, Color, Mark, Picture, TEXT};

pub fn encode(picture: &Picture) -> String {
    let (width, height) = (picture.size.x, picture.size.y);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(BACKGROUND)),
    ];
    lines.extend(picture.marks.iter().map(path));
    lines.push(format!(r#"<g font-family="monospace" font-size="11.6" fill="{}">"#, hex(TEXT)));
    lines.extend(picture.texts.iter().map(|(corner, text)| {
        format!(r#"<text x="{:.1}" y="{:.1}">{}</text>"#, corner.x, corner.y + 12.0, escape(text))
    }));
    lines.push("</g>\n</svg>\n".to_owned());
    lines.join("\n")
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn path(mark: &Mark) -> String {
    let mut steps = String::new();
    for figure in &mark.figures {
        let points: Vec<String> =
            figure.iter().map(|at| format!("{:.2},{:.2}", at.x, at.y)).collect();
        steps += &format!("M{}{}", points.join(" "), if mark.closed { "Z" } else { "" });
    }
    let (color, fill, stroke) = (hex(mark.style.color), mark.style.fill, mark.style.stroke);
    let edges =
        if mark.crisp { r#"shape-rendering="crispEdges""# } else { r#"stroke-linejoin="bevel""# };
    format!(
        r#"<path fill="{color}" fill-opacity="{fill}" stroke="{color}" stroke-width="{stroke}" {edges} d="{steps}"/>"#
    )
}

/// A name from a level stays text, whatever it holds.
fn escape(text: &str) -> String {
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(forbidden, "\u{fffd}")
}
