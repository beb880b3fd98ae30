//! Gives the shared library the name by which programs find it once it is installed.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcarom.so"),
        Ok("macos") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcarom.dylib")
        }
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
