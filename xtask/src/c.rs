//! `cargo xtask pack-c` and `pack-lua`, and the library that both hold.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::Result;
use crate::shell::{UNOPTIMISED, cargo, command, copy_files, out_folder, root, run, target_dir};

const STATIC_LIBRARY: &str = if cfg!(windows) { "carom.lib" } else { "libcarom.a" };

/// What Rust's standard library needs, for a program that links the static library.
const SYSTEM_LIBRARIES: &str = if cfg!(windows) {
    "kernel32.lib ntdll.lib userenv.lib ws2_32.lib dbghelp.lib"
} else if cfg!(target_os = "macos") {
    "-lSystem -lm"
} else {
    "-lpthread -lm -ldl"
};

fn shared_library() -> String {
    format!("{DLL_PREFIX}carom{DLL_SUFFIX}")
}

/// The folder of the built libraries.
pub struct Libraries(PathBuf);

impl Libraries {
    /// Optimised, for users.
    pub fn release() -> Result<Self> {
        run(&mut cargo("build --locked --package carom-c --release"))?;
        Ok(Self(target_dir().join("release")))
    }

    /// With debug assertions, for tests.
    pub fn debug() -> Result<Self> {
        run(&mut cargo(&format!("build --locked --package carom-c {UNOPTIMISED}")))?;
        Ok(Self(target_dir().join("debug")))
    }

    /// Writes the C package into `out`.
    pub fn pack_c(&self, out: &Path) -> Result {
        let (source, shared) = (root().join("bindings/c"), shared_library());
        let import = cfg!(windows).then(|| format!("{shared}.lib"));
        let libraries = [&shared, STATIC_LIBRARY].into_iter().chain(import.as_deref());
        copy_files(&self.0, libraries, &out.join("lib"))?;
        copy_files(&source.join("include"), ["carom.h"], &out.join("include"))?;
        copy_files(&source.join("examples"), ["first.c"], &out.join("share/carom"))?;
        copy_files(&root(), ["LICENSE-APACHE", "LICENSE-MIT"], &out.join("share/carom"))?;
        for (name, folder) in [
            ("carom.pc", "lib/pkgconfig"),
            ("caromConfig.cmake", "lib/cmake/carom"),
            ("caromConfigVersion.cmake", "lib/cmake/carom"),
        ] {
            let text = fs::read_to_string(source.join("package").join(name))?
                .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
                .replace("@SYSTEM_LIBRARIES@", SYSTEM_LIBRARIES)
                .replace("@SHARED@", &shared)
                .replace("@STATIC@", STATIC_LIBRARY);
            fs::create_dir_all(out.join(folder))?;
            fs::write(out.join(folder).join(name), text)?;
        }
        Ok(())
    }

    /// Writes the folder `carom` of the Lua package into `out`.
    pub fn pack_lua(&self, out: &Path) -> Result {
        let (source, out) = (root().join("bindings/lua/carom"), out.join("carom"));
        let modules = fs::read_dir(&source)?.map(|entry| Ok(entry?.file_name()));
        copy_files(&source, modules.collect::<Result<Vec<_>>>()?, &out)?;
        copy_files(&self.0, [shared_library()], &out)?;
        copy_files(&root(), ["LICENSE-APACHE", "LICENSE-MIT"], &out)?;
        let header = fs::read_to_string(root().join("bindings/c/include/carom.h"))?;
        // LuaJIT has no preprocessor.
        let is_declaration = |line: &&str| {
            let line = line.trim();
            !(line.is_empty() || line.starts_with(['#', '/']) || line.contains("extern \"C\""))
        };
        let declarations = header.lines().filter(is_declaration).collect::<Vec<_>>().join("\n");
        let module = format!("-- The declarations of carom.h.\nreturn [[\n{declarations}\n]]\n");
        Ok(fs::write(out.join("declarations.lua"), module)?)
    }
}

/// `cargo xtask pack-c --out DIR`.
pub fn pack_c(arguments: &[String]) -> Result {
    let out = out_folder(arguments)?;
    Libraries::release()?.pack_c(&out)
}

/// `cargo xtask pack-lua --out DIR`.
pub fn pack_lua(arguments: &[String]) -> Result {
    let out = out_folder(arguments)?;
    Libraries::release()?.pack_lua(&out)
}

/// `cargo xtask bench-c`: what a call through the C API costs, beside the same call from Rust.
pub fn bench_c(_: &[String]) -> Result {
    let library = Libraries::release()?.0.join(shared_library());
    run(cargo("run --locked --release --package carom-c --example overhead").arg(library))
}

/// The `LUA_PATH` with which LuaJIT finds the package in `folder`.
pub fn lua_path(folder: &Path) -> String {
    format!("{0}/?.lua;{0}/?/init.lua;;", folder.display())
}

/// `cargo xtask bench-lua BUMP_LUA`: carom and its drop-in against a copy of bump.lua.
pub fn bench_lua(arguments: &[String]) -> Result {
    let [bump] = arguments else { return Err("give the path of bump.lua".into()) };
    let folder = target_dir().join("lua-bench");
    Libraries::release()?.pack_lua(&folder)?;
    let mut luajit = command("luajit");
    run(luajit
        .env("LUA_PATH", lua_path(&folder))
        .arg("bindings/lua/bench/bench.lua")
        .arg(path::absolute(bump)?))
}
