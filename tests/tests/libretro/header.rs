//! The core's numbers and layouts are written by hand, so a C compiler checks them.

use std::process::Command;

use ayocpc_libretro::abi::{CONSTANTS, LAYOUTS};
use ayocpc_tests::Ran;

#[test]
#[cfg_attr(not(libretro_header), ignore = "needs libretro.h")]
fn every_number_size_and_offset_is_that_of_libretro_h() {
    let mut claims = Vec::new();
    for (name, value) in CONSTANTS {
        claims.push(format!("RETRO_{name} == {value}"));
    }
    for (name, size, fields) in LAYOUTS {
        claims.push(format!("sizeof(struct {name}) == {size}"));
        let offset = |(field, offset): &_| format!("offsetof(struct {name}, {field}) == {offset}");
        claims.extend(fields.iter().map(|field: &(&str, usize)| offset(field)));
    }
    let assertion = |claim| format!("_Static_assert({claim}, \"{claim}\");\n");
    let source: String = claims.iter().map(assertion).collect();
    let mut compiler = Command::new("cc");
    compiler.args([
        "-fsyntax-only",
        "-include",
        env!("LIBRETRO_HEADER"),
        "-xc",
        "-",
    ]);
    Ran::of(&mut compiler, &source).expect(0, &[]);
}
