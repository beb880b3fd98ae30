//! `include/carom.h` is what cbindgen makes of the source.

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    if std::env::var_os("CAROM_BLESS").is_some() {
        std::fs::write("include/carom.h", &header).unwrap();
    }
    let is_current = std::fs::read("include/carom.h").unwrap() == header;
    assert!(is_current, "the header is out of date: run again with CAROM_BLESS=1");
}
