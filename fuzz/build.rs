//! Cargo does not pass on the library's link arguments, so the targets need their own path to MLIR.

fn main() {
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}/lib", env!("MLIR_SYS_220_PREFIX"));
}
