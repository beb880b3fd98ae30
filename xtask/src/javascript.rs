//! Building the npm package, and the commands `pack-js`, `bench-js` and `playground`.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::shell::{command, out_folder, output, root, run, target_dir};
use crate::system::require;
use crate::{Result, wasm};

/// The package's folder.
pub fn package() -> PathBuf {
    root().join("bindings/js")
}

/// `npm` with these arguments, split at spaces, in `folder`.
pub fn npm(folder: &Path, arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder).args(arguments.split_whitespace());
    npm
}

/// `node` with a script of the package's.
pub fn node(script: &str) -> Command {
    let mut node = command("node");
    node.arg(package().join(script));
    node
}

/// Installs what the lock file in `folder` lists, unless that has been done since it changed.
pub fn install(folder: &Path) -> Result {
    require(&[("node", "nodejs"), ("npm", "npm")])?;
    let changed = |file| fs::metadata(folder.join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(&mut npm(folder, "ci --no-audit --no-fund --ignore-scripts"))?;
    }
    Ok(())
}

/// Builds the package's `dist` folder, once in a run.
pub fn build() -> Result {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if IS_BUILT.load(Ordering::Relaxed) {
        return Ok(());
    }
    install(&package())?;
    let modules = target_dir().join("js");
    wasm::build(&modules)?;
    run(node("scripts/build.js").arg(modules))?;
    IS_BUILT.store(true, Ordering::Relaxed);
    Ok(())
}

/// Writes the npm tarball into `folder`, and gives its path.
pub fn pack(folder: &Path) -> Result<PathBuf> {
    build()?;
    fs::create_dir_all(folder)?;
    let folder = path::absolute(folder)?;
    let name = output(npm(&package(), "pack --silent --pack-destination").arg(&folder))?;
    Ok(folder.join(name.trim()))
}

/// `cargo xtask pack-js --out DIR`.
pub fn pack_command(arguments: &[String]) -> Result {
    println!("{}", pack(&out_folder(arguments)?)?.display());
    Ok(())
}

/// `cargo xtask bench-js`.
pub fn bench(arguments: &[String]) -> Result {
    build()?;
    install(&package().join("bench"))?;
    run(node("bench/run.js").args(arguments))
}

/// `cargo xtask playground`.
pub fn playground(arguments: &[String]) -> Result {
    build()?;
    run(node("scripts/playground.js").current_dir(std::env::current_dir()?).args(arguments))
}
