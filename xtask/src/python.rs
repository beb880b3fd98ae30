//! Python environments with carom's wheel in them, and the commands that use them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{command, output, root, run, scratch_folder, target_dir, which};
use crate::{Result, Skipped, system};

/// A program that shows that an installed package works.
pub const EXAMPLE: &str = "import carom; world = carom.World(); world.add_solid((0, 50, 99, 9)); \
        assert world.add_actor((0, 0, 9, 9)).move_and_walk((0, 99)).on_floor; print(carom)";

/// A virtual environment under `target/python`.
pub struct Environment(PathBuf);

impl Environment {
    /// That with pygame-ce and all the tools.
    pub fn main() -> Result<Self> {
        Self::with("pygame-ce", "requirements.txt")
    }

    /// That with pygame, which cannot share one with pygame-ce.
    pub fn pygame() -> Result<Self> {
        Self::with("pygame", "requirements-pygame.txt")
    }

    /// It is kept for as long as its requirements stay the same.
    fn with(name: &str, requirements: &str) -> Result<Self> {
        let folder = target_dir().join("python").join(name);
        let requirements = root().join("bindings/python").join(requirements);
        let (wanted, stamp) = (fs::read(&requirements)?, folder.join("requirements.txt"));
        if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
            return Ok(Self(folder));
        }
        let environment = Self::empty(folder)?;
        run(environment.pip("install").arg("--no-compile").arg("-r").arg(requirements))?;
        fs::write(stamp, wanted)?;
        Ok(environment)
    }

    /// A new one with nothing installed.
    pub fn empty(folder: PathBuf) -> Result<Self> {
        let python = ["python3", "python"].into_iter().find_map(which);
        let python = python.ok_or_else(|| Skipped("needs Python 3.10 or later".into()))?;
        if output(command(&python).args(["-c", "import ensurepip"])).is_err() {
            system::require(&[("/usr/share/doc/python3-venv", "python3-venv")])?;
        }
        run(command(python).args(["-m", "venv", "--clear"]).arg(&folder))?;
        Ok(Self(folder))
    }

    fn interpreter(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// Its Python, with these arguments split at spaces.
    pub fn python(&self, arguments: &str) -> Command {
        let mut python = command(self.interpreter());
        python.args(arguments.split_whitespace()).env_remove("PYTHONPATH");
        python.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        python
    }

    /// Its pip, with this verb.
    pub fn pip(&self, verb: &str) -> Command {
        self.python(&format!("-m pip --disable-pip-version-check --quiet {verb}"))
    }

    /// Runs `maturin` with these arguments, and gives the one file that it makes.
    pub fn maturin(&self, arguments: &str) -> Result<PathBuf> {
        let folder = target_dir().join("python/dist");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        let mut maturin = command(self.interpreter().with_file_name("maturin"));
        run(maturin.args(arguments.split_whitespace()).arg("--out").arg(&folder))?;
        Ok(fs::read_dir(&folder)?.next().ok_or("maturin made no file")??.path())
    }

    /// Installs carom in place of any earlier build.
    pub fn install(&self, package: &Path) -> Result {
        run(self.pip("install --force-reinstall --no-deps").arg(package))
    }
}

/// `cargo xtask bench-python [NAME...]`: carom against pygame-ce and pymunk.
pub fn bench(names: &[String]) -> Result {
    let environment = Environment::main()?;
    environment.install(&environment.maturin("build --release --locked")?)?;
    run(environment.python("bindings/python/bench/bench.py").args(names))
}

/// `cargo xtask package-python`: the source distribution and the last commit's git URL each install
/// outside the checkout, and run an example. Both are built from nothing, which takes minutes.
pub fn package(_: &[String]) -> Result {
    let sdist = Environment::main()?.maturin("sdist")?;
    let outside = scratch_folder("python")?;
    for source in [sdist, format!("git+file://{}", root().display()).into()] {
        let environment = Environment::empty(outside.clone())?;
        let mut install = environment.pip("install --no-cache-dir");
        run(install.arg(source).env_remove("CARGO_TARGET_DIR").current_dir(&outside))?;
        run(environment.python("-c").arg(EXAMPLE).current_dir(&outside))?;
    }
    Ok(fs::remove_dir_all(outside)?)
}
