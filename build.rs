//! Links against the shared MLIR, compiles the C++ shim, and packs the C runtime into the compiler.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let llvm = llvm_prefix()?;
    link_shared_mlir(&llvm, &out)?;
    compile_shim(&llvm)?;
    pack_runtime(&out)
}

fn llvm_prefix() -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_LINK_SHARED");
    let prefix = PathBuf::from(env::var("MLIR_SYS_220_PREFIX").unwrap_or("/usr/lib/llvm-22".into()));
    if !prefix.join("lib/libMLIR.so").exists() {
        let prefix = prefix.display();
        return Err(format!("no MLIR 22 in {prefix}: run `make setup`, or set MLIR_SYS_220_PREFIX").into());
    }
    if env::var("MLIR_SYS_LINK_SHARED").as_deref() != Ok("1") {
        return Err("set MLIR_SYS_LINK_SHARED=1 and run `cargo clean -p mlir-sys`: without it the plugin holds a second MLIR".into());
    }
    Ok(prefix)
}

/// mlir-sys asks for `libMLIR-C.so`, which Debian lacks. A linker script of that name supplies the
/// static C API on top of the `libMLIR.so` that `mlir-opt` uses.
fn link_shared_mlir(llvm: &Path, out: &Path) -> Result<()> {
    let lib = llvm.join("lib");
    let mut members = files_in(&lib, "a")?;
    members.retain(|path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("libMLIRCAPI"))
    });
    members.extend([lib.join("libMLIR.so"), lib.join("libLLVM.so")]);
    let quoted: Vec<_> = members.iter().map(|path| format!("\"{}\"", path.display())).collect();
    fs::write(out.join("libMLIR-C.so"), format!("GROUP({})\n", quoted.join(" ")))?;
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", lib.display());
    Ok(())
}

fn compile_shim(llvm: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=src/ffi/shim");
    cc::Build::new()
        .cpp(true)
        // With g++, trait type ids differ from those in libMLIR.so.
        .compiler(llvm.join("bin/clang++"))
        .std("c++17")
        .opt_level(1)
        .debug(false)
        .flags(["-fno-exceptions", "-DNDEBUG", "-Wno-unused-parameter", "-isystem"])
        .flag(llvm.join("include"))
        .warnings_into_errors(true)
        .files(files_in(Path::new("src/ffi/shim"), "cpp")?)
        .compile("stickler_shim");
    Ok(())
}

/// Embeds the runtime's sources, for other targets, and an archive of it for the host.
fn pack_runtime(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("runtime");
    let mut table = String::from("&[\n");
    let mut build = cc::Build::new();
    for folder in ["", "include", "nnpa", "emulator"].map(|name| root.join(name)) {
        let sources = files_in(&folder, "c")?;
        build.files(&sources);
        for path in sources.iter().chain(&files_in(&folder, "h")?) {
            writeln!(table, "({:?}, include_str!({path:?})),", path.strip_prefix(&root)?)?;
        }
    }
    fs::write(out.join("runtime_sources.rs"), table + "]")?;
    build
        .std("c11")
        .opt_level(3)
        .debug(false)
        .pic(true)
        .flag("-fvisibility=hidden")
        .warnings_into_errors(true)
        .cargo_metadata(false)
        .compile("stickler_runtime");
    Ok(())
}

fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}
