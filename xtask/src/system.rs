//! System packages, which are installed only in CI.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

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
    // The lock also keeps two steps from running apt at once.
    static IS_UPDATED: Mutex<bool> = Mutex::new(false);
    let mut is_updated = IS_UPDATED.lock().unwrap_or_else(PoisonError::into_inner);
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
    if !*is_updated {
        run(command("apt-get").args(["update", "-qq"]))?;
        *is_updated = true;
    }
    run(command("apt-get")
        .env("DEBIAN_FRONTEND", "noninteractive")
        .args(["install", "-qq", "-y", "--no-install-recommends"])
        .args(missing))
}

fn is_root() -> bool {
    output(command("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}
