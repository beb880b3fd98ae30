//! System packages, which are installed only in CI.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::shell::{command, output, run, which};
use crate::{Result, Skipped};

/// Whether this is a CI run: `CI=true`.
pub fn in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| value == "true")
}

/// Makes sure of some `(program or absolute path, Debian package)` pairs.
///
/// As root in CI it installs the missing ones. Elsewhere it skips the step, and names them.
pub fn require(needs: &[(&str, &str)]) -> Result {
    let present = |need: &str| {
        if Path::new(need).is_absolute() { Path::new(need).exists() } else { which(need).is_some() }
    };
    let missing: Vec<&str> =
        needs.iter().filter(|(need, _)| !present(need)).map(|(_, package)| *package).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !(in_ci() && is_root() && which("apt-get").is_some()) {
        return Err(Skipped(format!("needs the system packages {}", missing.join(" "))).into());
    }
    static UPDATED: AtomicBool = AtomicBool::new(false);
    if !UPDATED.swap(true, Ordering::Relaxed) {
        run(command("apt-get").args(["update", "-qq"]))?;
    }
    run(command("apt-get")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .args(["install", "-qq", "-y", "--no-install-recommends"])
        .args(missing))
}

fn is_root() -> bool {
    output(command("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}
