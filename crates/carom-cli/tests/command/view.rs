//! `carom view`.

use tiny_skia::Pixmap;

use crate::{carom, map, scratch, write};

#[test]
fn a_png_shows_solids_where_they_are() {
    let level = write("corner.txt", "#.\n..");
    assert_eq!(carom(&["view", level, "-o", "corner.PNG", "--scale", "2"]).code, 0);
    let picture = Pixmap::load_png(scratch("corner.PNG")).unwrap();
    // The level begins under the title, at (16, 40).
    let is_bright = |(x, y): (u32, u32)| picture.pixel(16 + x, 40 + y).unwrap().green() > 100;
    assert_eq!([(0, 0), (31, 31), (32, 31), (31, 32)].map(is_bright), [true, true, false, false]);
}

#[test]
fn names_in_an_svg_stay_text() {
    let level = map(
        r#"<objectgroup name="&lt;b&gt;&amp;walls"><object width="9" height="9"/></objectgroup>"#,
    );
    assert_eq!(carom(&["view", write("names.tmx", &level), "-o", "names.svg"]).code, 0);
    let svg = std::fs::read_to_string(scratch("names.svg")).unwrap();
    assert!(svg.contains(">&lt;b&gt;&amp;walls (solid)</text>") && !svg.contains("<b>"));
}

#[test]
fn an_animation_has_a_panel_for_each_frame() {
    let frame = r#"{"frame":{"x":0,"y":0,"w":8,"h":8},"duration":80}"#;
    let slice = r#"{"name":"hitbox","keys":[{"frame":1,"bounds":{"x":6,"y":2,"w":5,"h":2}}]}"#;
    let export = format!(
        r#"{{"frames":[{frame},{frame}],"meta":{{"frameTags":[{{"name":"jab","from":0,"to":1}}],"slices":[{slice}]}}}}"#
    );
    assert_eq!(carom(&["view", write("jab.json", &export), "-o", "jab.svg"]).code, 0);
    let svg = std::fs::read_to_string(scratch("jab.svg")).unwrap();
    assert!(
        ["jab (loops)", "0: 80 ms", "1: 80 ms", "hitbox (hitbox)"]
            .iter()
            .all(|text| svg.contains(text))
    );
}
