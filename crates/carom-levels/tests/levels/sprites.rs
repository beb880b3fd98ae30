//! Aseprite's files and exports.

use carom::{Shape, Value};
use carom_levels::{BoxRole, Sprite};

use crate::images::{drawn, text};
use crate::sprite_file::{cel, file, layer, link, slice, tags, tiles, tileset, user_data};
use crate::support::{assert_mentions, no_files, sides};

fn sprite(bytes: &[u8]) -> Sprite {
    Sprite::from_bytes("hero.aseprite", bytes, no_files).unwrap()
}

fn boxes(sprite: &Sprite, frame: usize) -> Vec<(String, BoxRole, [i32; 4])> {
    let boxes = sprite.boxes(frame).unwrap().into_iter();
    boxes.map(|it| (it.name, it.role, sides(it.shape.bounds()).map(|side| side as i32))).collect()
}

/// A fighter of 4 by 2 pixels, whose hidden layer of hitboxes is live on frame 2.
pub fn fighter() -> Vec<u8> {
    let first = vec![
        layer("attack art", true, 0, 0, 255),
        layer("Hitbox", false, 0, 0, 90),
        tags(&[("idle", 0, 0, 0, 0), ("jab", 1, 2, 0, 1)]),
        slice("body", &[[0, 0, 0, 2, 2]]),
        user_data("soft"),
        cel(0, (0, 0), &["#.", "##"]),
    ];
    file(
        4,
        2,
        &[
            (100, first),
            (25, vec![link(0, (1, 0), 0)]),
            (25, vec![link(0, (0, 0), 0), cel(1, (2, 0), &["##"])]),
        ],
    )
}

/// The same fighter, exported with Split Layers, Trim Cels and Ignore Empty.
pub fn exported_fighter() -> String {
    let entry = |name: &str, from: i32, x: i32, height: i32, milliseconds: i32| {
        format!(
            r#""hero ({name}.aseprite":{{"frame":{{"x":{from},"y":0,"w":2,"h":{height}}},"trimmed":true,"duration":{milliseconds},
            "spriteSourceSize":{{"x":{x},"y":0,"w":2,"h":{height}}},"sourceSize":{{"w":4,"h":2}}}}"#
        )
    };
    let frames = [
        entry("attack art) 0", 0, 0, 2, 100),
        entry("attack art) 1", 0, 1, 2, 25),
        entry("attack art) 2", 0, 0, 2, 25),
        entry("Hitbox) 2", 2, 2, 1, 25),
    ];
    format!(
        r#"{{"frames":{{{}}},"meta":{{"image":"C:\\art\\hero.png","layers":[{{"name":"attack art"}},{{"name":"Hitbox"}}],
        "frameTags":[{{"name":"idle","from":0,"to":0}},{{"name":"jab","from":1,"to":2,"direction":"forward","repeat":"1"}}],
        "slices":[{{"name":"body","data":"soft","keys":[{{"frame":0,"bounds":{{"x":0,"y":0,"w":2,"h":2}}}}]}}]}}}}"#,
        frames.join(",")
    )
}

#[test]
fn a_slice_has_each_key_until_the_next() {
    let mut frames = vec![(100, Vec::new()); 8];
    frames[0].1.push(slice("hit", &[[2, 1, 1, 4, 4], [5, -2, 0, 3, 9], [7, 0, 0, 0, 0]]));
    let sprite = sprite(&file(8, 8, &frames));
    let found: Vec<_> = (0..8).map(|frame| boxes(&sprite, frame).pop().map(|it| it.2)).collect();
    let (first, second) = (Some([1, 1, 4, 4]), Some([-2, 0, 3, 9]));
    assert_eq!(found, [None, None, first, first, first, second, second, None]);
    assert_mentions(&sprite.boxes(8).unwrap_err(), &["below 8"]);
}

#[test]
fn a_file_and_its_export_give_the_same_boxes_and_masks() {
    let sheet = |path: &str| {
        if path == "art/hero.png" { Ok(drawn(&["#.##", "##.."])) } else { no_files(path) }
    };
    let exported =
        Sprite::from_bytes("art/hero.json", exported_fighter().as_bytes(), sheet).unwrap();
    for sprite in [sprite(&fighter()), exported] {
        assert_eq!(
            [0, 1, 2].map(|frame| text(&sprite.mask(frame, 127).unwrap())),
            ["#...|##..", ".#..|.##.", "#...|##.."]
        );
        let set = sprite.box_set(60.0, (1, 2)).unwrap();
        let (idle, jab) = (set.state("idle").unwrap(), set.state("jab").unwrap());
        assert!(idle.loops() && !jab.loops());
        // Rounding each frame alone would make two ticks of each, and the jab a third too long.
        assert_eq!(
            jab.frames().iter().map(|it| (it.ticks(), it.hitboxes().len())).collect::<Vec<_>>(),
            [(2, 0), (1, 1)]
        );
        assert_eq!(sides(jab.frames()[1].hitboxes()[0].shape().bounds()), [1.0, -2.0, 2.0, 1.0]);
        let body = &idle.frames()[0].hurtboxes()[0];
        assert_eq!(
            (body.name(), body.data()),
            ("body", &Value::Map(vec![("text".into(), "soft".into())]))
        );
    }
}

#[test]
fn an_export_without_its_sheet_keeps_its_boxes() {
    let sprite = Sprite::from_bytes("hero.json", exported_fighter().as_bytes(), no_files).unwrap();
    assert_eq!(boxes(&sprite, 2)[1], ("Hitbox".into(), BoxRole::Hitbox, [2, 0, 2, 1]));
    assert!(sprite.warnings()[0].message.contains("hero.png"));
}

#[test]
fn tags_play_in_their_directions() {
    let mut frames = vec![(100, Vec::new()); 4];
    frames[0].1.push(tags(&[
        ("a", 1, 3, 1, 0),
        ("a", 0, 3, 2, 0),
        ("b", 0, 2, 3, 3),
        ("c", 2, 2, 2, 0),
        ("d", 2, 9, 0, 2),
    ]));
    let sprite = sprite(&file(1, 1, &frames));
    let orders: Vec<Vec<usize>> = sprite
        .animations()
        .unwrap()
        .iter()
        .map(|it| it.frames.iter().map(|it| it.frame).collect())
        .collect();
    assert_eq!(
        orders,
        [&[3, 2, 1][..], &[0, 1, 2, 3, 2, 1], &[2, 1, 0, 1, 2, 1, 0], &[2], &[2, 3, 2, 3]]
    );
    assert_eq!(sprite.box_set(60.0, (0, 0)).unwrap().states()[1].name(), "a (2)");
    assert_eq!(sprite.warnings().len(), 1);
}

#[test]
fn each_patch_on_a_layer_of_boxes_is_a_box() {
    let chunks = vec![
        layer("hurtboxes", true, 1, 0, 0),
        layer("legs", true, 0, 1, 255),
        layer("blade", true, 0, 0, 255),
        cel(1, (-1, 0), &["###..#.", "#.#..##", "###...."]),
        cel(2, (0, 3), &["##"]),
    ];
    let sprite = sprite(&file(8, 4, &[(100, chunks)]));
    let shapes: Vec<Shape> = sprite.boxes(0).unwrap().into_iter().map(|it| it.shape).collect();
    assert!(matches!(shapes[..], [Shape::Rect(_), Shape::Mask(_)]));
    assert_eq!(
        boxes(&sprite, 0),
        [[-1, 0, 3, 3], [4, 0, 2, 2]].map(|sides| ("legs".into(), BoxRole::Hurtbox, sides))
    );
    assert_eq!(
        (sprite.mask(0, 0).unwrap().count(), sprite.layer_mask("hurtboxes", 0, 0).unwrap().count()),
        (2, 8)
    );
    assert_mentions(
        &sprite.clone().with_role("edge", BoxRole::Hitbox).unwrap_err(),
        &["\"edge\"", "\"blade\""],
    );
    assert_eq!(
        boxes(&sprite.with_role("blade", BoxRole::Hitbox).unwrap(), 0)[2],
        ("blade".into(), BoxRole::Hitbox, [0, 3, 2, 1])
    );
}

pub fn tiled_sprite() -> Vec<u8> {
    let set = tileset(&["..", "..", ".#", ".."]);
    file(
        10,
        2,
        &[(
            100,
            vec![
                set,
                layer("map", true, 2, 0, 255),
                tiles(0, &[1, 0, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]),
            ],
        )],
    )
}

#[test]
fn tile_map_layers_are_drawn_with_their_flips() {
    assert_eq!(text(&sprite(&tiled_sprite()).mask(0, 127).unwrap()), ".#..#.....|.......##.");
}
