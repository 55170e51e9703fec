//! Tells the crate when it is built without optimisation, which `debug_assertions` does not.

#[allow(clippy::disallowed_methods, reason = "a build script runs on the host")]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
