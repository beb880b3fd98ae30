//! The Python package: its lints and types, and its wheel under both flavours of pygame.

use crate::Result;
use crate::python::Environment;
use crate::shell;

/// The tests whose outcome depends on the flavour.
const PYGAME_TESTS: [&str; 3] = ["sprite", "pygame", "examples"];

pub fn run() -> Result {
    let main = Environment::main()?;
    for check in ["ruff format --check", "ruff check", "mypy"] {
        shell::run(main.python("-m").args(check.split(' ')))?;
    }
    let wheel = main.maturin("build --locked")?;
    main.install(&wheel)?;
    let stubs = "-m mypy.stubtest carom --allowlist bindings/python/tests/stubtest-allowlist.txt";
    shell::run(&mut main.python(stubs))?;
    shell::run(&mut main.python("-m pytest -q -rs"))?;

    let pygame = Environment::pygame()?;
    pygame.install(&wheel)?;
    let files = PYGAME_TESTS.map(|name| format!("bindings/python/tests/test_{name}.py"));
    shell::run(pygame.python("-m pytest -q -rs").args(files))
}
