//! What the kernel generator knows about a CPU.

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// How many 32-bit numbers fill a vector register.
    pub lanes: i64,
    pub registers: i64,
    pub has_fma: bool,
    /// Whether a masked load or store costs no more than a plain one.
    pub has_masks: bool,
    /// The intrinsic that adds four products of unsigned and signed bytes to each lane.
    pub byte_dot: Option<&'static str>,
    /// A size that the second-level caches of such CPUs do not fall below.
    pub cache_bytes: i64,
    /// Without this, each loop nest is a kernel of its own, with no tiling.
    pub optimize: bool,
    /// The LLVM features that the code may use, with commas.
    pub features: String,
}

impl Target {
    /// `features` is LLVM's list, such as `+avx2,+fma`, with implied features spelt out.
    pub fn new(triple: &str, features: &str, optimize: bool) -> Self {
        let enabled: Vec<_> = features.split(',').filter(|feature| feature.starts_with('+')).collect();
        let has = |name: &str| enabled.iter().any(|feature| &feature[1..] == name);
        let baseline = Self {
            lanes: 4,
            registers: 32,
            has_fma: true,
            has_masks: false,
            byte_dot: None,
            cache_bytes: 512 << 10,
            optimize,
            features: enabled.join(","),
        };
        if !triple.starts_with("x86_64") {
            return baseline;
        }
        if has("avx512f") && has("avx512bw") {
            let byte_dot = has("avx512vnni").then_some("llvm.x86.avx512.vpdpbusd.512");
            return Self { lanes: 16, has_masks: true, byte_dot, cache_bytes: 1 << 20, ..baseline };
        }
        Self {
            lanes: if has("avx") { 8 } else { 4 },
            registers: 16,
            has_fma: has("fma"),
            byte_dot: has("avxvnni").then_some("llvm.x86.avx512.vpdpbusd.256"),
            ..baseline
        }
    }
}
