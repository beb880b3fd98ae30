//! The golden scene on 64-bit Arm, under an emulator.

use crate::Result;
use crate::shell;
use crate::system::require;
use crate::toolchain::{ARM, Toolchain};

const LIBRARIES: &str = "/usr/aarch64-linux-gnu";

pub fn run() -> Result {
    require(&[
        ("qemu-aarch64", "qemu-user"),
        ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
        (&format!("{LIBRARIES}/lib/crt1.o"), "libc6-dev-arm64-cross"),
    ])?;
    let arguments = format!("test --locked -p carom-golden --test same_bits --target {ARM}");
    let setting = |name| format!("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_{name}");
    shell::run(
        Toolchain::for_target(ARM)?
            .cargo(&arguments)
            .args(["--", "--nocapture"])
            .env_remove("CAROM_BLESS")
            .env(setting("LINKER"), "aarch64-linux-gnu-gcc")
            .env(setting("RUNNER"), format!("qemu-aarch64 -L {LIBRARIES}")),
    )
}
