//! The `carom` command.

fn main() {
    println!("carom {}", env!("CARGO_PKG_VERSION"));
}
