//! Sets `cfg(optimised)`, which the tuned CPU path inlines by. With no optimiser, each inlined
//! function keeps its own stack slots, and one pass would overflow a thread's stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
