//! Names the shared library, so that a program finds it by name and not by the path that it was linked from.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos" | "ios") => link_with("-Wl,-install_name,@rpath/libwatchkeep.dylib"),
        Ok("linux" | "android" | "freebsd") => link_with("-Wl,-soname,libwatchkeep.so"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}

fn link_with(argument: &str) {
    println!("cargo::rustc-cdylib-link-arg={argument}");
}
