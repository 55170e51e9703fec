//! Chooses how the CPU gets from one opcode to the next. That depends on the optimiser's level,
//! which no built-in `cfg` tells.

#![allow(clippy::disallowed_methods, reason = "a build script runs on the host")]

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, calls_become_jumps)");
    let variable = |name| std::env::var(name).unwrap_or_default();
    let level = variable("OPT_LEVEL");
    if level == "0" {
        println!("cargo::rustc-cfg=unoptimised");
    }
    // These have the six argument registers that a jump needs.
    let has_registers = matches!(&*variable("CARGO_CFG_TARGET_ARCH"), "x86_64" | "aarch64");
    if has_registers && matches!(&*level, "2" | "3") {
        println!("cargo::rustc-cfg=calls_become_jumps");
    }
}
