use std::path::Path;
use std::time::{Duration, Instant};

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Handle, LoadState};

use crate::game::*;

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/ground.tsx"/>
 <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" name="door" x="32" y="2" width="8" height="4" rotation="90"/>
 </objectgroup>
</map>"#;

fn tileset(top: u32) -> String {
    format!(
        r#"<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="ground.png" width="16" height="16"/>
 <tile id="0"><objectgroup><object id="1" x="0" y="{top}" width="16" height="8"/></objectgroup></tile>
</tileset>"#
    )
}

const PROJECT: &str = r#"{"__header__": {"app": "LDtk"}, "jsonVersion": "1.5.3", "worldLayout": "Free",
 "defs": {"layers": [{"uid": 1, "identifier": "Rock", "type": "IntGrid", "gridSize": 8,
   "intGridValues": [{"value": 1, "identifier": "rock"}]}], "tilesets": [], "entities": []},
 "levels": [{"identifier": "Cave", "iid": "a", "worldX": 80, "worldY": 40, "pxWid": 16, "pxHei": 16,
  "layerInstances": [{"__identifier": "Rock", "__type": "IntGrid", "__cWid": 2, "__cHei": 2,
   "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [0, 0, 0, 1]}]}]}"#;

struct Watcher;

impl AssetWatcher for Watcher {}

/// A game whose assets are in memory, and a function that saves a file as an editor would.
fn game_with_files() -> (Game, impl Fn(&str, &str)) {
    let folder = Dir::default();
    folder.insert_asset_text(Path::new("maps/cave.tmx"), MAP);
    folder.insert_asset_text(Path::new("sets/ground.tsx"), &tileset(0));
    folder.insert_asset_text(Path::new("cave.ldtk"), PROJECT);
    let (root, (give, take)) = (folder.clone(), std::sync::mpsc::channel());
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
            .with_watcher(move |changes| give.send(changes).ok().map(|()| Box::new(Watcher) as _));
    let game = Game::with(|app| {
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((TaskPoolPlugin::default(), assets));
    });
    let changes = take.recv().unwrap();
    (game, move |path: &str, text: &str| {
        folder.insert_asset_text(Path::new(path), text);
        changes.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
    })
}

fn wait(game: &mut Game, mut is_done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    while !is_done(game) {
        assert!(start.elapsed() < Duration::from_secs(30), "{:?}", logged());
        std::thread::sleep(Duration::from_millis(1));
        game.step();
    }
}

fn wait_for_level(game: &mut Game) {
    wait(game, |game| !game.messages::<LevelSpawned>().is_empty());
}

fn object(game: &mut Game, name: &str) -> Entity {
    let mut objects = game.world().query::<(Entity, &LevelObject)>();
    let named = objects.iter(game.0.world()).filter(|(_, object)| object.is_named(name));
    let [(entity, _)] = named.collect::<Vec<_>>()[..] else { panic!("not one {name}") };
    entity
}

#[test]
fn a_tiled_map_hangs_from_its_root_and_reloads_with_its_files() {
    let (mut game, save) = game_with_files();
    let level = game.world().resource::<AssetServer>().load("maps/cave.tmx");
    let root = game.spawn((LevelRoot(level), at(0.0, 100.0)));
    let hero = game.hero(8.0, 200.0);
    wait_for_level(&mut game);
    assert_eq!(game.walk(hero, 0.0, -500.0).position().y, 100.0 - 16.0 + 5.0);
    let door = object(&mut game, "door");
    assert_eq!(game.bounds(door), Rect::new(28.0, 90.0, 32.0, 98.0));

    save("sets/ground.tsx", &tileset(8));
    wait_for_level(&mut game);
    assert_eq!(game.walk(hero, 0.0, -500.0).position().y, 100.0 - 24.0 + 5.0);
    save("maps/cave.tmx", &MAP.replace(r#"x="32""#, r#"x="40""#));
    wait_for_level(&mut game);
    let door = object(&mut game, "door");
    assert_eq!(game.translation(door), vec2(40.0, -2.0));

    game.edit(root).remove::<LevelRoot>();
    game.step();
    assert_eq!(game.query().carom().len(), 1);
}

#[test]
fn an_ldtk_level_takes_settings_and_its_roots_scale() {
    let (mut game, _) = game_with_files();
    let settings = |settings: &mut LevelSettings| settings.solid = Some(vec!["Rock".into()]);
    let server = game.world().resource::<AssetServer>();
    let level = server.load_builder().with_settings(settings).load("cave.ldtk");
    let root = game.spawn((LevelRoot(level), Transform::from_scale(Vec3::splat(2.0))));
    wait_for_level(&mut game);
    let rock = object(&mut game, "Rock");
    assert_eq!(game.bounds(rock), Rect::new(176.0, -112.0, 192.0, -96.0));
    assert_eq!(game.edit(rock).get(), Some(&BodyKind::Solid));
    game.edit(root).despawn();
    game.step();
    assert!(game.query().carom().is_empty());
}

#[test]
fn a_missing_tileset_fails_the_load_and_is_named() {
    let (mut game, save) = game_with_files();
    save("maps/lost.tmx", &MAP.replace("ground.tsx", "lost.tsx"));
    let server = game.world().resource::<AssetServer>().clone();
    let level: Handle<CollisionLevel> = server.load("maps/lost.tmx");
    wait(&mut game, |_| server.load_state(&level).is_failed());
    let LoadState::Failed(error) = server.load_state(&level) else { panic!() };
    assert!(error.to_string().contains("sets/lost.tsx"), "{error}");
}

#[test]
fn a_hero_stands_still_through_a_reload() {
    let (mut game, save) = game_with_files();
    let level = game.world().resource::<AssetServer>().load("maps/cave.tmx");
    game.spawn(LevelRoot(level));
    wait_for_level(&mut game);
    let hero = game.hero(8.0, -11.0);
    game.0.add_systems(FixedUpdate, move |mut moves: Moves| {
        assert!(moves.move_and_walk(hero, Vec2::NEG_Y, Walk::new()).unwrap().on_floor());
    });
    game.step();
    let old = game.query().riding(hero).unwrap();
    save("maps/cave.tmx", &MAP.replace("door", "gate"));
    wait_for_level(&mut game);
    assert_ne!(game.query().riding(hero).unwrap(), old);
    assert_eq!(game.translation(hero), vec2(8.0, -11.0));
}
