//! Links against the shared MLIR, compiles the C++ shim, and packs the C runtime into the compiler.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SHARED_MARK: &str = "stickler_has_shared_mlir";
const PLUGIN_ENTRY_POINTS: [&str; 2] = ["mlirGetPassPluginInfo", "mlirGetDialectPluginInfo"];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let llvm = Path::new(stickler_llvm_check::PREFIX);
    link_shared_mlir(llvm, &out)?;
    refuse_static_mlir(&out)?;
    link_plugin_as_library(&out)?;
    compile_shim(llvm)?;
    pack_runtime(&out)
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
    fs::write(
        out.join("libMLIR-C.so"),
        format!("GROUP({})\nHIDDEN({SHARED_MARK} = 1);\n", quoted.join(" ")),
    )?;
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", lib.display());
    Ok(())
}

/// Cargo keeps an mlir-sys that was built for a static MLIR, and only the linker can tell.
fn refuse_static_mlir(out: &Path) -> Result<()> {
    let advice = "the plugin would hold a second MLIR; run cargo clean -p mlir-sys, then build with \
        MLIR_SYS_LINK_SHARED=1";
    let script = out.join("one_mlir.ld");
    fs::write(&script, format!("ASSERT(DEFINED({SHARED_MARK}), \"{advice}\")\n"))?;
    println!("cargo::rustc-link-arg={}", script.display());
    Ok(())
}

/// See src/bin/plugin.rs.
fn link_plugin_as_library(out: &Path) -> Result<()> {
    let exports = out.join("plugin.map");
    fs::write(&exports, format!("{{ global: {}; local: *; }};\n", PLUGIN_ENTRY_POINTS.join("; ")))?;
    let kept =
        PLUGIN_ENTRY_POINTS.map(|name| format!("-Wl,--undefined={name},--export-dynamic-symbol={name}"));
    let flags = ["-shared".into(), "-Xlinker".into(), format!("--version-script={}", exports.display())];
    flags.iter().chain(&kept).for_each(|flag| println!("cargo::rustc-link-arg-bin=stickler-plugin={flag}"));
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

/// Embeds the runtime's sources, for other targets, and two archives of it for the host.
fn pack_runtime(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=runtime");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("runtime");
    let mut table = String::from("&[\n");
    for (archive, folders) in [("stickler_runtime", ["", "include"]), ("stickler_nnpa", ["nnpa", "emulator"])]
    {
        let mut build = cc::Build::new();
        for folder in folders.map(|name| root.join(name)) {
            let sources = files_in(&folder, "c")?;
            build.files(&sources);
            for path in sources.iter().chain(&files_in(&folder, "h")?) {
                writeln!(table, "({:?}, include_str!({path:?})),", path.strip_prefix(&root)?)?;
            }
        }
        build
            .std("c11")
            .opt_level(3)
            .debug(false)
            .pic(true)
            .flag("-fvisibility=hidden")
            .warnings_into_errors(true)
            .cargo_metadata(false)
            .compile(archive);
    }
    Ok(fs::write(out.join("runtime_sources.rs"), table + "]")?)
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
