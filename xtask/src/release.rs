//! `cargo xtask release --out DIR [PACKAGE...]`: builds the packages for this system, and then installs
//! and runs each one with no Rust on the `PATH`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::c::{Libraries, lua_path};
use crate::python::{self, Environment};
use crate::shell::{
    cargo, command, copy_files, out_folder, root, run, scratch_folder, target_dir, which,
};
use crate::{Result, javascript};

/// Writes a package into the first folder, and tries it in the second.
type Package = fn(&Path, &Path) -> Result;

const PACKAGES: [(&str, Package); 5] =
    [("python", wheel), ("js", npm), ("c", c), ("lua", lua), ("command", program)];

/// Builds and tries the named packages, or all of them.
pub fn run_command(arguments: &[String]) -> Result {
    let (options, names) = arguments.split_at(arguments.len().min(2));
    let out = out_folder(options)?;
    if let Some(name) = names.iter().find(|name| PACKAGES.iter().all(|package| package.0 != *name))
    {
        return Err(format!(
            "no package is named `{name}`; there are {:?}",
            PACKAGES.map(|it| it.0)
        )
        .into());
    }
    fs::create_dir_all(&out)?;
    for (name, package) in PACKAGES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            let outside = scratch_folder(name)?;
            package(&out, &outside)?;
            fs::remove_dir_all(outside)?;
        }
    }
    Ok(())
}

/// Runs a command in `folder` as a user without Rust would.
fn as_user(command: &mut Command, folder: &Path) -> Result {
    let has_rust = |folder: &PathBuf| {
        ["cargo", "rustc"].iter().any(|it| folder.join(format!("{it}{EXE_SUFFIX}")).exists())
    };
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).filter(|folder| !has_rust(folder)))?;
    run(command.env("PATH", path).current_dir(folder))
}

/// Archives what `fill` writes into a folder, and gives the folder that the archive unpacks to.
fn archive(
    kind: &str,
    out: &Path,
    outside: &Path,
    fill: impl FnOnce(&Path) -> Result,
) -> Result<PathBuf> {
    let name = format!("carom-{kind}-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let (file, staging) = (format!("{name}.tar.gz"), outside.join("staging"));
    fill(&staging.join(&name))?;
    run(command("tar").current_dir(&staging).args(["-czf", &format!("../{file}"), &name]))?;
    copy_files(outside, [&file], out)?;
    run(command("tar").current_dir(outside).args(["-xzf", &file]))?;
    Ok(outside.join(name))
}

fn wheel(out: &Path, outside: &Path) -> Result {
    let wheel = Environment::main()?.maturin("build --release --locked")?;
    fs::copy(&wheel, out.join(wheel.file_name().ok_or("the wheel has no name")?))?;
    let environment = Environment::empty(outside.join("environment"))?;
    as_user(environment.pip("install --no-index").arg(wheel), outside)?;
    as_user(environment.python("-c").arg(python::EXAMPLE), outside)
}

fn npm(out: &Path, outside: &Path) -> Result {
    const EXAMPLE: &str = "const world = new (require('carom').World)(); world.addSolid([0, 50, 99, 9]); \
        assert(world.addActor([0, 0, 9, 9]).moveAndWalk([0, 99]).onFloor)";
    fs::write(outside.join("package.json"), "{}")?;
    let tarball = javascript::pack(out)?;
    as_user(
        javascript::npm(outside, "install --offline --no-audit --no-fund").arg(tarball),
        outside,
    )?;
    as_user(command("node").args(["-e", EXAMPLE]), outside)
}

fn c(out: &Path, outside: &Path) -> Result {
    const PROJECT: &str = "cmake_minimum_required(VERSION 3.16)\nproject(first C)\nfind_package(carom REQUIRED)\n\
        add_executable(first ${carom_DIR}/../../../share/carom/first.c)\ntarget_link_libraries(first carom::static)\n\
        add_custom_command(TARGET first POST_BUILD COMMAND first)\n";
    let package = archive("c", out, outside, |folder| Libraries::release()?.pack_c(folder))?;
    fs::write(outside.join("CMakeLists.txt"), PROJECT)?;
    as_user(command("cmake").args(["-B", "build"]).env("CMAKE_PREFIX_PATH", package), outside)?;
    as_user(command("cmake").args(["--build", "build", "--config", "Release"]), outside)
}

fn lua(out: &Path, outside: &Path) -> Result {
    const EXAMPLE: &str = "local carom = require('carom') local world = carom.World() \
        world:add_solid(carom.Rect(0, 50, 99, 9)) \
        assert(world:add_actor(carom.Rect(0, 0, 9, 9)):move_and_walk(0, 99).on_floor)";
    let package = archive("lua", out, outside, |folder| Libraries::release()?.pack_lua(folder))?;
    let Some(luajit) = which("luajit") else {
        eprintln!("The Lua package was not tried, since there is no luajit.");
        return Ok(());
    };
    as_user(command(luajit).env("LUA_PATH", lua_path(&package)).args(["-e", EXAMPLE]), outside)
}

fn program(out: &Path, outside: &Path) -> Result {
    run(&mut cargo("build --locked --release --package carom-cli"))?;
    let name = format!("carom{EXE_SUFFIX}");
    let package = archive("command", out, outside, |folder| {
        copy_files(&target_dir().join("release"), [OsStr::new(&name)], folder)?;
        copy_files(&root(), ["LICENSE-APACHE", "LICENSE-MIT"], folder)
    })?;
    as_user(command(package.join(name)).args(["run", "--frames", "10"]), outside)
}
