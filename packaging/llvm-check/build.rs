//! Looks for LLVM where `mlir-sys` will.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const PREFIX_VARIABLE: &str = "MLIR_SYS_220_PREFIX";
const SHARED_VARIABLE: &str = "MLIR_SYS_LINK_SHARED";

/// One file of each Debian package that the build needs.
const NEEDED: [(&str, &str); 4] = [
    ("bin/clang++", "clang-22"),
    ("include/llvm-c/Core.h", "llvm-22-dev"),
    ("include/mlir-c/IR.h", "libmlir-22-dev"),
    ("lib/libPolly.a", "libpolly-22-dev"),
];

fn main() {
    println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
    println!("cargo::rerun-if-env-changed={SHARED_VARIABLE}");
    match find() {
        Ok(prefix) => println!("cargo::rustc-env=LLVM_PREFIX={prefix}"),
        Err(problem) => {
            println!("cargo::error={problem}");
            println!(
                "cargo::error=on Debian: apt install clang-22 llvm-22-dev libmlir-22-dev mlir-22-tools \
                 libpolly-22-dev libclang-22-dev libzstd-dev zlib1g-dev g++"
            );
            println!("cargo::error=then build with PATH=/usr/lib/llvm-22/bin:$PATH {SHARED_VARIABLE}=1");
        }
    }
}

fn find() -> Result<String, String> {
    let folder = env::var_os(PREFIX_VARIABLE).map(|prefix| PathBuf::from(prefix).join("bin"));
    let program = folder.unwrap_or_default().join("llvm-config");
    let version = ask(&program, "--version")?;
    if !version.starts_with("22.") {
        return Err(format!("Stickler needs LLVM 22, but {} is version {version}", program.display()));
    }
    let prefix = ask(&program, "--prefix")?;
    if let Some((file, package)) = NEEDED.iter().find(|(file, _)| !Path::new(&prefix).join(file).exists()) {
        return Err(format!("{prefix} has no {file}, which comes with {package}"));
    }
    if env::var(SHARED_VARIABLE).as_deref() != Ok("1") {
        return Err(format!("set {SHARED_VARIABLE}=1: without it the plugin would hold a second MLIR"));
    }
    Ok(prefix)
}

fn ask(program: &Path, flag: &str) -> Result<String, String> {
    match Command::new(program).arg(flag).output() {
        Ok(answer) => Ok(String::from_utf8_lossy(&answer.stdout).trim().into()),
        Err(_) => Err(format!("Stickler needs LLVM 22, but cannot run {}", program.display())),
    }
}
