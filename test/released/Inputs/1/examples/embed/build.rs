//! Lets the program find libMLIR.so, which is not on the library path.

fn main() {
    let prefix = std::env::var("MLIR_SYS_220_PREFIX").unwrap_or("/usr/lib/llvm-22".into());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{prefix}/lib");
}
