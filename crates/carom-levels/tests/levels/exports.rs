//! Aseprite's JSON export, under each option of its dialog.

use carom_levels::{BoxRole, Sprite};
use serde_json::{Value, json};

use crate::support::*;

/// `attack 2` has one frame, and `combo` overlaps it and `attack`. Frame 0 is in no tag.
const TAGS: [(&str, usize, usize); 4] =
    [("attack", 1, 4), ("attack 2", 5, 5), ("combo", 3, 5), ("idle #1", 6, 7)];
const LAYERS: [&str; 2] = ["body", "hitbox (fist)"];
const FRAMES: usize = 8;

/// Frame 2 is empty, and the fist is out on frames 3 and 5.
fn is_painted(layer: Option<&str>, frame: usize) -> bool {
    if layer == Some(LAYERS[1]) { frame == 3 || frame == 5 } else { frame != 2 }
}

#[derive(Clone, Copy, Debug)]
struct Dialog {
    split_layers: bool,
    split_tags: bool,
    ignore_empty: bool,
    hash: bool,
    /// Item Filename.
    format: Option<&'static str>,
}

/// The entries in the exporter's order: for each tag, each layer, and for each of those, each frame.
fn export(dialog: Dialog) -> String {
    let tags = if dialog.split_tags { TAGS.map(Some).to_vec() } else { vec![None] };
    let layers = if dialog.split_layers { LAYERS.map(Some).to_vec() } else { vec![None] };
    let mut entries = Vec::new();
    for (tag, layer) in tags.iter().flat_map(|tag| layers.iter().map(move |layer| (tag, layer))) {
        let (first, last) = tag.map_or((0, FRAMES - 1), |tag| (tag.1, tag.2));
        for frame in (first..=last).filter(|it| is_painted(*layer, *it) || !dialog.ignore_empty) {
            let usual = [
                "hero (old) 2",
                layer.map_or("", |_| " ({layer})"),
                tag.map_or("", |_| " #{tag}"),
                if first < last { " {frame}" } else { "" },
                ".aseprite",
            ];
            let name = dialog
                .format
                .map_or(usual.concat(), str::to_owned)
                .replace("{layer}", layer.unwrap_or(""))
                .replace("{tag}", tag.map_or("", |tag| tag.0))
                .replace("{frame}", &(frame - first).to_string())
                .replace("{frame001}", &format!("{:03}", frame - first + 1));
            let [x, side] = if is_painted(*layer, frame) { [frame, 2] } else { [0, 1] };
            let rect = json!({"x": x, "y": 0, "w": side, "h": side});
            let entry = json!({"filename": name, "frame": rect, "spriteSourceSize": rect, "trimmed": true,
                "sourceSize": {"w": 16, "h": 16}, "duration": 10 + frame});
            entries.push(if dialog.hash {
                format!("{}: {entry}", json!(name))
            } else {
                entry.to_string()
            });
        }
    }
    let key =
        |frame: usize| json!({"frame": frame, "bounds": {"x": frame, "y": 9, "w": 1, "h": 1}});
    let meta = json!({
        "version": "1.3.7",
        "frameTags": TAGS.map(|(name, from, to)| json!({"name": name, "from": from, "to": to})),
        "layers": LAYERS.map(|name| json!({"name": name})),
        "slices": [{"name": "head", "keys": Vec::from_iter((0..FRAMES).map(key))}],
    });
    let (open, close) = if dialog.hash { ('{', '}') } else { ('[', ']') };
    format!(r#"{{"frames": {open}{}{close}, "meta": {meta}}}"#, entries.join(","))
}

fn sprite(text: &str) -> Sprite {
    Sprite::from_bytes("hero.json", text.as_bytes(), no_files).unwrap()
}

fn lefts(sprite: &Sprite, frame: usize, role: BoxRole) -> Vec<usize> {
    let boxes = sprite.boxes(frame).unwrap().into_iter().filter(|it| it.role == role);
    boxes.map(|it| it.shape.bounds().left() as usize).collect()
}

fn timeline(sprite: &Sprite, animation: usize) -> Vec<(usize, u32)> {
    sprite.animations().unwrap()[animation]
        .frames
        .iter()
        .map(|it| (it.frame, it.milliseconds))
        .collect()
}

#[test]
fn boxes_are_on_their_frames_under_every_option() {
    let formats = [None, Some("hero_{layer}_{tag}_{frame}"), Some("{tag}/{layer}/{frame001}.png")];
    for (options, format) in (0..16).flat_map(|options| formats.map(|format| (options, format))) {
        let [split_layers, split_tags, ignore_empty, hash] =
            [1, 2, 4, 8].map(|bit| options & bit != 0);
        let dialog = Dialog { split_layers, split_tags, ignore_empty, hash, format };
        let sprite = sprite(&export(dialog));
        for (index, (_, first, last)) in TAGS.into_iter().enumerate() {
            let lasts =
                |frame: usize| if frame == 2 && ignore_empty { 13 } else { 10 + frame as u32 };
            assert_eq!(
                timeline(&sprite, index),
                Vec::from_iter((first..=last).map(|it| (it, lasts(it)))),
                "{dialog:?}"
            );
            for frame in first..=last {
                let fist = (split_layers && is_painted(Some(LAYERS[1]), frame)).then_some(frame);
                assert_eq!(
                    lefts(&sprite, frame, BoxRole::Hitbox),
                    Vec::from_iter(fist),
                    "{dialog:?}"
                );
                assert_eq!(lefts(&sprite, frame, BoxRole::Hurtbox), [frame], "{dialog:?}");
            }
        }
        let warns = |words| sprite.warnings().iter().any(|it| it.message.contains(words));
        assert_eq!(
            (warns("leaves out frame 2"), warns("Split Layers")),
            (ignore_empty, !split_layers)
        );
    }
}

fn with_names(names: &[&str], meta: &Value) -> Sprite {
    let entry = |(name, index): (&&str, u32)| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 10 + index});
    sprite(
        &json!({"frames": Vec::from_iter(names.iter().zip(0..).map(entry)), "meta": meta})
            .to_string(),
    )
}

#[test]
fn one_exported_tag_keeps_its_place_among_the_frames() {
    let tags = json!({"frameTags": [{"name": "idle", "from": 0, "to": 3}, {"name": "jab", "from": 4, "to": 5}]});
    let sprite = with_names(&["a #jab 0.ase", "a #jab 1.ase"], &tags);
    assert_eq!(
        (sprite.animations().unwrap().len(), timeline(&sprite, 0)),
        (1, vec![(4, 10), (5, 11)])
    );
}

#[test]
fn tags_that_share_a_name_or_are_not_listed_are_told_apart() {
    let tags = json!({"frameTags": [{"name": "Tag", "from": 0, "to": 1}, {"name": "Tag", "from": 2, "to": 3}]});
    let shared =
        with_names(&["a #Tag 0.ase", "a #Tag 1.ase", "a #Tag 0.ase", "a #Tag 1.ase"], &tags);
    let unlisted =
        with_names(&["a #run 0.ase", "a #run 1.ase", "a #jab 0.ase", "a #jab 1.ase"], &json!({}));
    for sprite in [shared, unlisted] {
        assert_eq!(timeline(&sprite, 1), [(2, 12), (3, 13)]);
    }
}

#[test]
fn old_versions_renumbered_their_tags_for_ignore_empty() {
    let meta = json!({"version": "1.2.25-x64", "frameTags": [{"name": "jab", "from": 1, "to": 2}]});
    assert_eq!(
        timeline(&with_names(&["a 0.ase", "a 2.ase", "a 3.ase"], &meta), 0),
        [(2, 11), (3, 12)]
    );
}

#[test]
fn entries_that_repeat_a_frame_are_taken_in_order_with_a_warning() {
    let tags = json!({"frameTags": [{"name": "jab", "from": 0, "to": 1}]});
    let sprite = with_names(&["a 0.ase", "a 0.ase", "a 1.ase", "a 1.ase"], &tags);
    assert!(
        sprite.frame_count() == 4
            && sprite.warnings().iter().any(|it| it.message.contains("Split Grid"))
    );
}

#[test]
fn ignore_empty_and_brackets_in_a_layers_name() {
    let sprite = Sprite::load(fixture_path("ase-ignore-empty/hero.json")).unwrap();
    assert_eq!(timeline(&sprite, 1), [(2, 50), (3, 200)]);
    assert_eq!([2, 3, 4].map(|frame| lefts(&sprite, frame, BoxRole::Hitbox).len()), [0, 1, 0]);
    let sprite = Sprite::load(fixture_path("ase-layer-with-brackets/hero.json")).unwrap();
    assert_eq!([0, 1].map(|frame| lefts(&sprite, frame, BoxRole::Hitbox)), [[5], [5]]);
}
