//! Running programs from the repository's root.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Result;

/// For cargo, in a step that builds the core for itself and then runs it only briefly.
pub const UNOPTIMISED: &str = "--config profile.dev.package.carom.opt-level=0";

/// The repository's root.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the root").to_owned()
}

/// Cargo's build directory, where chores also keep the tools that they install.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The folder of the arguments `--out DIR`.
pub fn out_folder(arguments: &[String]) -> Result<PathBuf> {
    match arguments {
        [option, folder] if option == "--out" => Ok(path::absolute(folder)?),
        _ => Err("say where to write, with --out DIR".into()),
    }
}

/// A new, empty folder outside the checkout.
pub fn scratch_folder(name: &str) -> Result<PathBuf> {
    let folder = env::temp_dir().join(format!("carom-{name}-{}", std::process::id()));
    fs::create_dir(&folder)?;
    Ok(folder)
}

/// Copies some files of one folder into another, which is made if need be.
pub fn copy_files(
    from: &Path,
    names: impl IntoIterator<Item = impl AsRef<Path>>,
    to: &Path,
) -> Result {
    fs::create_dir_all(to)?;
    for name in names {
        let source = from.join(&name);
        fs::copy(&source, to.join(name))
            .map_err(|error| format!("{}: {error}", source.display()))?;
    }
    Ok(())
}

/// A command that starts in the repository's root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// `cargo` with these arguments, split at spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command("cargo");
    cargo.args(arguments.split_whitespace());
    cargo
}

/// Prints a command and runs it. A failing exit status is an error.
pub fn run(command: &mut Command) -> Result {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("cannot start `{line}`: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed: {status}").into()) }
}

/// Runs a command, and gives what it printed. A failing exit status is an error.
pub fn output(command: &mut Command) -> Result<String> {
    let line = describe(command);
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot start `{line}`: {error}"))?;
    if !output.status.success() {
        return Err(format!("`{line}` failed: {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Where a program is on the `PATH`.
pub fn which(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(&file)).find(|path| path.is_file())
}

fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
