//! The Lua package outside the checkout: its lints, its specs, and its platformer played in LÖVE.

use std::{fs, io};

use crate::Result;
use crate::c::{Libraries, lua_path};
use crate::shell::{self, command, copy_files, root, scratch_folder};
use crate::system::require;

pub fn run() -> Result {
    require(&[
        ("luajit", "luajit"),
        ("luacheck", "lua-check"),
        ("/usr/bin/busted", "lua-busted"),
        ("/usr/share/lua/5.1/dkjson.lua", "lua-dkjson"),
        ("love", "love"),
        ("xvfb-run", "xvfb"),
        ("xauth", "xauth"),
        ("zip", "zip"),
        ("/usr/share/doc/libgl1", "libgl1"),
        ("/usr/share/doc/libgl1-mesa-dri", "libgl1-mesa-dri"),
    ])?;
    let source = root().join("bindings/lua");
    shell::run(command("luacheck").current_dir(&source).args(["--quiet", "."]))?;

    let outside = scratch_folder("lua")?;
    let game = outside.join("game");
    Libraries::debug()?.pack_lua(&game)?;
    let mut busted = command("luajit");
    busted.current_dir(&outside).env("LUA_PATH", lua_path(&game)).env("CAROM_ROOT", root());
    shell::run(busted.arg("/usr/bin/busted").arg(source.join("tests")))?;

    let example = source.join("examples/platformer");
    copy_files(&example, ["conf.lua", "cave.tmx"], &game)?;
    let parts = [example.join("main.lua"), source.join("tests/love_driver.lua")].map(fs::read);
    fs::write(game.join("main.lua"), parts.into_iter().collect::<io::Result<Vec<_>>>()?.concat())?;
    shell::run(command("zip").current_dir(&game).args(["-q", "-0", "-r", "../game.love", "."]))?;
    for form in ["game", "game.love"] {
        let mut love = command("xvfb-run");
        love.current_dir(&outside).env("XDG_DATA_HOME", &outside);
        shell::run(love.args(["-a", "timeout", "120", "love", form]))?;
    }
    Ok(fs::remove_dir_all(outside)?)
}
