//! The JavaScript package: its lints, its tarball in Node, and its pages in a browser.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Result;
use crate::javascript::{install, node, npm, pack, package};
use crate::shell::{command, root, run, scratch_folder, which};
use crate::system::require;

pub fn lint() -> Result {
    install(&package())?;
    run(&mut npm(&package(), "exec -- biome ci --error-on-warnings --colors=off"))?;
    run(&mut npm(&package(), "exec -- tsc --noEmit --emitDeclarationOnly false"))
}

pub fn in_node() -> Result {
    let project = Project::with_tarball()?;
    let mut tests = Vec::new();
    for entry in fs::read_dir(package().join("tests"))? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), project.0.join(entry.file_name()))?;
            tests.extend(entry.file_name().into_string());
        }
    }
    tests.retain(|name| name.ends_with(".test.js"));
    run(command("node")
        .current_dir(&project.0)
        .env("CAROM_CHECKOUT", root())
        .args(["--test", "--test-reporter=spec"])
        .args(tests))?;
    // The declarations as a user's compiler sees them, and the playground and Phaser as users of them.
    run(node("node_modules/typescript/bin/tsc")
        .current_dir(&project.0)
        .args(["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "types.ts"]))?;
    run(&mut npm(&package(), "exec -- tsc --project playground"))?;
    run(&mut npm(&package(), "exec -- tsc --project tests/browser"))
}

pub fn in_browser() -> Result {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let find =
        || env::var_os("CAROM_BROWSER").map(PathBuf::from).or(names.into_iter().find_map(which));
    if find().is_none() {
        require(&[("chromium", "chromium")])?;
    }
    let project = Project::with_tarball()?;
    run(command("node")
        .args(["--test", "--test-reporter=spec", "--test-concurrency=1"])
        .args(
            ["pages", "phaser", "playground"]
                .map(|name| package().join(format!("tests/browser/{name}.test.js"))),
        )
        .env("CAROM_BROWSER", find().ok_or("there is no browser")?)
        .env("CAROM_PROJECT", &project.0))
}

/// A new project outside the checkout, which is deleted afterwards.
struct Project(PathBuf);

impl Project {
    fn with_tarball() -> Result<Self> {
        let project = Self(scratch_folder("js")?);
        let folder: &Path = &project.0;
        let tarball = pack(folder)?;
        fs::write(folder.join("package.json"), r#"{ "private": true, "type": "module" }"#)?;
        run(npm(folder, "install --offline --no-audit --no-fund").arg(tarball))?;
        Ok(project)
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}
