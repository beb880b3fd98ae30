//! Real editor files, against their twins and against other readers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use carom::{Shape, Vec2};
use carom_levels::{Level, Object, Options, Outcome, Sprite};

use crate::support::*;

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if extensions
            .iter()
            .any(|extension| path.extension().is_some_and(|it| it == *extension))
        {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The level with every layer solid.
fn all_solid(path: &Path) -> Level {
    let guessed = Level::load(path, &Options::new()).unwrap();
    Level::load(path, &Options::new().solid(guessed.decisions().iter().map(|it| &it.name))).unwrap()
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn every_sample_loads_but_the_worlds_whose_maps_are_missing() {
    let folder = samples();
    let paths = files(&folder, &["tmx", "tmj", "world", "ldtk", "ldtkl", "aseprite", "png"]);
    assert!(paths.len() > 100);
    for path in paths {
        match (Level::load(&path, &Options::new()), path.file_name().unwrap().to_str().unwrap()) {
            (Err(error), "world_basic.world") => {
                assert_mentions(&error, &["cannot read", "map01.tmx"])
            }
            (Err(error), "world_pattern.world") => assert_mentions(&error, &["match no file"]),
            (level, _) => {
                assert_eq!(world(level.as_ref().unwrap()).len(), level.unwrap().objects().len())
            }
        }
    }
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn json_twins_give_the_same_collision() {
    let folder = samples();
    let twins = files(&folder, &["tmj"]);
    assert!(twins.len() >= 10);
    for json in twins {
        let xml = json
            .with_file_name(json.file_name().unwrap().to_str().unwrap().replace("_embedded", ""))
            .with_extension("tmx");
        let (json, xml) = (all_solid(&json), all_solid(&xml));
        let body = |it: &Object| {
            (
                it.shape().clone(),
                it.position(),
                it.angle(),
                it.layer().to_owned(),
                it.class().to_owned(),
                it.properties().clone(),
            )
        };
        assert!(
            json.objects().iter().map(body).eq(xml.objects().iter().map(body)),
            "{:?}",
            xml.level_names()
        );
        assert_eq!(json.decisions(), xml.decisions());
    }
}

/// Compares the layers that the `tiled` crate found, and gives how many cells and objects they hold.
fn compare<'a>(
    layers: impl Iterator<Item = tiled::Layer<'a>>,
    offset: Vec2,
    ours: &mut std::slice::Iter<'_, Object>,
) -> usize {
    let count = |layer: tiled::Layer<'a>| {
        let offset = offset + Vec2::new(layer.offset_x.into(), layer.offset_y.into());
        match layer.layer_type() {
            tiled::LayerType::Group(group) => compare(group.layers(), offset, ours),
            tiled::LayerType::Tiles(tiles) => {
                let all = (-64..128).flat_map(|y| (-64..128).map(move |x| (x, y)));
                let filled: BTreeSet<_> =
                    all.filter(|(x, y)| tiles.get_tile(*x, *y).is_some()).collect();
                if !filled.is_empty() {
                    let object = ours.next().unwrap();
                    let Shape::TileMap(map) = object.shape() else { panic!("{object:?}") };
                    assert_eq!((object.layer(), object.position()), (&*layer.name, offset));
                    if layer.map().orientation == tiled::Orientation::Orthogonal {
                        assert_eq!(map.cells().map(|cell| cell.0).collect::<BTreeSet<_>>(), filled);
                    }
                    assert_eq!(map.len(), filled.len());
                }
                filled.len()
            }
            tiled::LayerType::Objects(group) => {
                for theirs in group.objects() {
                    let object = ours.next().unwrap();
                    assert_eq!(
                        (object.id(), object.name(), object.class()),
                        (&*theirs.id().to_string(), &*theirs.name, &*theirs.user_type)
                    );
                    let position = offset + Vec2::new(theirs.x.into(), theirs.y.into());
                    assert!((object.position() - position).length() < 1e-3);
                    assert!(
                        (object.angle().to_degrees() - f64::from(theirs.rotation)).abs() < 1e-3
                    );
                    assert!(theirs.properties.keys().all(|name| object.property(name).is_some()));
                    if let tiled::ObjectShape::Rect { width, height }
                    | tiled::ObjectShape::Ellipse { width, height } = theirs.shape
                    {
                        let size = object.shape().bounds().size();
                        assert!(
                            (size - Vec2::new(width.into(), height.into())).length() < 1e-3,
                            "{object:?}"
                        );
                    }
                }
                group.objects().len()
            }
            tiled::LayerType::Image(_) => 0,
        }
    };
    layers.map(count).sum()
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn the_tiled_crate_agrees_on_every_map_that_it_reads() {
    let folder = samples();
    let (mut maps, mut things) = (0, 0);
    for path in files(&folder, &["tmx"]) {
        let Ok(theirs) = tiled::Loader::new().load_tmx_map(&path) else { continue };
        let ours = all_solid(&path);
        let mut objects = ours.objects().iter();
        things += compare(theirs.layers(), Vec2::ZERO, &mut objects);
        assert_eq!(objects.len(), 0, "{path:?}");
        maps += 1;
    }
    assert!(maps >= 20 && things > 10_000, "{maps} maps with {things} things");
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn asefile_agrees_on_every_pixel() {
    let folder = samples();
    let mut painted = 0;
    for path in files(&folder, &["aseprite"]) {
        let (theirs, ours) =
            (asefile::AsepriteFile::read_file(&path).unwrap(), Sprite::load(&path).unwrap());
        assert_eq!(ours.frame_count(), theirs.num_frames() as usize);
        for (frame, threshold) in
            (0..theirs.num_frames()).flat_map(|frame| [(frame, 0), (frame, 127)])
        {
            let mask = ours.mask(frame as usize, threshold).unwrap();
            for (x, y, pixel) in theirs.frame(frame).image().enumerate_pixels() {
                assert_eq!(
                    mask.get((x as i32, y as i32)),
                    pixel[3] > threshold,
                    "{path:?} frame {frame} ({x}, {y})"
                );
            }
            painted += mask.count();
        }
        for (slice, key) in
            theirs.slices().iter().flat_map(|slice| slice.keys.iter().map(move |key| (slice, key)))
        {
            let expected =
                [key.origin.0, key.origin.1, key.size.0 as i32, key.size.1 as i32].map(f64::from);
            let boxes = ours.boxes(key.from_frame as usize).unwrap();
            assert!(
                boxes
                    .iter()
                    .any(|it| it.name == slice.name && sides(it.shape.bounds()) == expected)
            );
        }
    }
    assert!(painted > 1000);
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn ldtks_cells_and_entities_lie_where_its_json_says() {
    let folder = samples();
    for name in ["Typical_2D_platformer_example.ldtk", "WorldMap_GridVania_layout.ldtk"] {
        let path = folder.join("ldtk").join(name);
        let project: serde_json::Value =
            serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let level = Level::load(&path, &Options::new()).unwrap();
        let (world, mut entities) = (world(&level), 0);
        let number = |value: &serde_json::Value| value.as_f64().unwrap();
        for room in
            project["levels"].as_array().unwrap().iter().filter(|room| room["worldDepth"] == 0)
        {
            for layer in room["layerInstances"].as_array().unwrap() {
                for (value, index) in layer["intGridCsv"].as_array().unwrap().iter().zip(0..) {
                    let (index, width) = (f64::from(index), number(&layer["__cWid"]));
                    let x = number(&room["worldX"]) + index % width * 16.0 + 8.0;
                    let y = number(&room["worldY"]) + (index / width).floor() * 16.0 + 8.0;
                    // Value 2 is the ladder in one file, and the water in the other.
                    assert_eq!(
                        world.at_point((x, y)).layers(carom::SOLIDS).any(),
                        value != 0 && value != 2
                    );
                }
                for entity in layer["entityInstances"].as_array().unwrap() {
                    let object =
                        level.objects().iter().find(|object| entity["iid"] == object.id()).unwrap();
                    assert_eq!(
                        object.position(),
                        Vec2::new(number(&entity["__worldX"]), number(&entity["__worldY"]))
                    );
                    entities += 1;
                }
            }
        }
        assert!(entities > 10);
    }
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn the_loader_finds_the_walls_of_real_levels() {
    let folder = samples();
    for (name, expected) in [
        (
            "ldtk/0.9.3/Typical_2D_platformer_example.ldtk",
            &["Collisions/dirt", "Collisions/stone"][..],
        ),
        ("ldtk/Typical_TopDown_example.ldtk", &["Collisions/walls", "Entities/SecretWall"]),
        ("ldtk/multiWorldsTest.ldtk", &["IntGrid/1"]),
        ("tiled/sticker-knight/sandbox.tmx", &["bounds", "ground"]),
    ] {
        assert_eq!(
            named(&Level::load(folder.join(name), &Options::new()).unwrap(), Outcome::Solid),
            expected
        );
    }
}

#[test]
#[ignore = "needs CAROM_SAMPLES"]
fn the_suggested_solid_gives_the_same_bodies_in_every_sample() {
    for path in files(&samples(), &["tmx", "ldtk"]) {
        let guessed = Level::load(&path, &Options::new()).unwrap();
        let named = Level::load(&path, &Options::new().solid(guessed.solid())).unwrap();
        let solids = |level: &Level| {
            Vec::from_iter(level.objects().iter().filter(|it| it.is_solid()).cloned())
        };
        assert!(solids(&guessed) == solids(&named), "{path:?}: {:?}", guessed.solid());
    }
}
