//! Modules come out of their packing as they went in.

use carom_squeeze::{pack, unpack};

fn round_trip(text: &str) -> Vec<u8> {
    let unpacked = unpack(&pack(&wat::parse_str(text).unwrap()).unwrap());
    wasmparser::validate(&unpacked).unwrap();
    unpacked
}

fn refusal(text: &str) -> String {
    pack(&wat::parse_str(text).unwrap()).unwrap_err().to_string()
}

/// Each leaves the stack as it found it. With a `#` for any number below 10,000.
const STATEMENTS: &[&str] = &[
    "(drop (i32.const -#))",
    "(drop (i64.const -9223372036854775808))",
    "(drop (i64.const ####))",
    "(drop (f32.const #.5))",
    "(drop (f64.const -#e-300))",
    "(local.set 0 (i32.load16_s offset=# (local.get 0)))",
    "(f64.store offset=# (local.tee 0 (global.get 0)) (local.get 1))",
    "(global.set 0 (memory.grow (memory.size)))",
    "(memory.copy (i32.const #) (local.get 0) (i32.trunc_sat_f64_u (local.get 1)))",
    "(memory.fill (i32.const #) (i32.const 0) (local.get 0))",
    "(block (loop (br_if 1 (local.get 0)) (br_table 0 1 0 1 (local.get 0))))",
    "(drop (if (result f64) (local.get 0) (then (local.get 1)) (else (unreachable))))",
    "(call 0 (i32.const #) (local.get 1))",
    "(call 19 (local.get 0) (f64.const #))",
    "(call_indirect (type 0) (local.get 0) (local.get 1) (i32.const #))",
    "(v128.store offset=# align=1 (local.get 0) (v128.const i32x4 # # # #))",
    "(drop (f64x2.extract_lane 1 (v128.load64_lane offset=# align=1 1 (local.get 0) (v128.const i64x2 0 #))))",
    "(drop (i8x16.shuffle 31 1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 (i32x4.splat (local.get 0)) (v128.load32_zero align=1 (local.get 0))))",
];

fn module(functions: &str) -> String {
    format!(
        r#"(module (type (func (param i32 f64))) (memory 1) (table 1 funcref)
            (global (mut i32) (i32.const 7)) (export "run" (func 0)) (elem (i32.const 0) 0)
            (data (i32.const 16) "carom\00\ff") {functions})"#
    )
}

#[test]
fn a_module_in_the_form_that_unpacking_gives_keeps_every_byte() {
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut functions = String::new();
        for _ in 0..20 {
            functions += "(func (type 0)";
            for _ in 0..random.usize(..40) {
                for letter in STATEMENTS[random.usize(..STATEMENTS.len())].chars() {
                    match letter {
                        '#' => functions += &(random.u32(..10_000) >> random.u32(..14)).to_string(),
                        _ => functions.push(letter),
                    }
                }
            }
            functions += ")";
        }
        let text = module(&functions);
        assert!(round_trip(&text) == wat::parse_str(&text).unwrap(), "seed {seed}");
    }
}

#[test]
fn locals_are_numbered_as_they_appear_and_unused_ones_go() {
    let given = "(func (type 0) (local i64 f32 v128 i32)
        (local.set 5 (local.get 0)) (drop (local.get 2)) (local.set 0 (local.get 5)))";
    let wanted = "(func (type 0) (local i32 i64)
        (local.set 2 (local.get 0)) (drop (local.get 3)) (local.set 0 (local.get 2)))";
    assert_eq!(round_trip(&module(given)), wat::parse_str(module(wanted)).unwrap());
}

#[test]
fn hundreds_of_locals_and_callees_keep_apart() {
    let declarations = "(local i32 f64)".repeat(150);
    let visit = |at: usize| format!("(call {at} (local.get {}) (local.get 1))", at / 2 * 2);
    let visits: String = (0..300).chain((0..300).step_by(7)).map(visit).collect();
    let uses: String = (2..302).map(|at| format!("(drop (local.get {at}))")).collect();
    let others = "(func (type 0))".repeat(300);
    let text = module(&format!("(func (type 0) {declarations} {uses} {visits}) {others}"));
    assert!(round_trip(&text) == wat::parse_str(&text).unwrap());
}

#[test]
fn what_cannot_be_packed_is_named() {
    assert!(refusal(r#"(module (import "a" "b" (func)) (func))"#).contains("imports"));
    assert!(refusal("(module (memory 1))").contains("no functions"));
    assert!(refusal("(module (func (drop (ref.null func))))").contains("RefNull"));
    assert!(refusal("(module (func (drop (local.get 3))))").contains("no local 3"));
    let whole = wat::parse_str(module("(func (type 0))")).unwrap();
    assert!(pack(&whole[..whole.len() - 1]).is_err());
}
