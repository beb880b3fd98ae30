//! The C package, used outside the checkout through CMake and pkg-config, and run under valgrind.

use std::fs;

use crate::Result;
use crate::c::Libraries;
use crate::shell::{self, UNOPTIMISED, cargo, command, output, root, scratch_folder};
use crate::system::require;

pub fn run() -> Result {
    shell::run(&mut cargo(&format!("test --locked --package carom-c {UNOPTIMISED}")))?;
    require(&[
        ("cmake", "cmake"),
        ("make", "make"),
        ("g++", "g++"),
        ("pkg-config", "pkg-config"),
        ("valgrind", "valgrind"),
        ("/usr/include/cjson/cJSON.h", "libcjson-dev"),
        ("/usr/include/zlib.h", "zlib1g-dev"),
    ])?;
    let outside = scratch_folder("c")?;
    let (package, build) = (outside.join("package"), outside.join("build"));
    Libraries::debug()?.pack_c(&package)?;

    let mut cmake = command("cmake");
    shell::run(
        cmake.args(["-S", "bindings/c/tests", "-B"]).arg(&build).env("CMAKE_PREFIX_PATH", &package),
    )?;
    shell::run(command("cmake").arg("--build").arg(&build))?;
    for program in ["api", "golden", "first"] {
        let checks = [
            "--quiet",
            "--error-exitcode=1",
            "--leak-check=full",
            "--errors-for-leak-kinds=definite",
        ];
        let mut valgrind = command("valgrind");
        valgrind.args(checks).arg("--show-leak-kinds=definite").current_dir(root().join("golden"));
        shell::run(valgrind.arg(build.join(program)))?;
    }

    let mut pkg_config = command("pkg-config");
    pkg_config.env("PKG_CONFIG_PATH", package.join("lib/pkgconfig"));
    let flags = output(pkg_config.args(["--cflags", "--libs", "carom"]))?;
    let manual = fs::read_to_string(root().join("docs/c.md"))?;
    for example in manual.split("\n```c\n").skip(1).filter_map(|rest| rest.split("```").next()) {
        fs::write(outside.join("example.c"), example)?;
        let mut compiler = command("cc");
        compiler.current_dir(&outside).args([
            "-std=c99",
            "-Wall",
            "-Wextra",
            "-Wpedantic",
            "-Werror",
            "example.c",
        ]);
        shell::run(compiler.args(flags.split_whitespace()))?;
        shell::run(command(outside.join("a.out")).env("LD_LIBRARY_PATH", package.join("lib")))?;
    }
    Ok(fs::remove_dir_all(outside)?)
}
