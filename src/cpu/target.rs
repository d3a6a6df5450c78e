//! What the kernel generator knows about a CPU.

/// An intrinsic that multiplies small integers and adds neighbouring products.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Dot {
    /// Adds four products of unsigned and signed bytes to each lane of a sum.
    Fused(&'static str),
    /// Gives the sums of two products of 16-bit integers.
    Pairs(&'static str),
    /// The same intrinsic, used twice on bytes that are widened first.
    Widened(&'static str),
}

impl Dot {
    /// How many steps of depth a contraction takes at once.
    pub fn group(dot: Option<Self>) -> i64 {
        match dot {
            None => 1,
            Some(Self::Pairs(_)) => 2,
            Some(Self::Fused(_) | Self::Widened(_)) => 4,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// How many 32-bit numbers fill a vector register.
    pub lanes: i64,
    pub registers: i64,
    pub has_fma: bool,
    /// Whether a masked load or store costs no more than a plain one.
    pub has_masks: bool,
    /// Whether one instruction can truncate integers and store them under a mask.
    pub(super) has_truncating_stores: bool,
    pub(super) fused_dot: Option<&'static str>,
    pub(super) pair_dot: Option<&'static str>,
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
            has_truncating_stores: has("avx512f"),
            fused_dot: None,
            pair_dot: None,
            cache_bytes: 512 << 10,
            optimize,
            features: enabled.join(","),
        };
        if !triple.starts_with("x86_64") {
            return baseline;
        }
        if has("avx512f") && has("avx512bw") {
            return Self {
                lanes: 16,
                has_masks: true,
                fused_dot: has("avx512vnni").then_some("llvm.x86.avx512.vpdpbusd.512"),
                pair_dot: Some("llvm.x86.avx512.pmaddw.d.512"),
                cache_bytes: 1 << 20,
                ..baseline
            };
        }
        let (lanes, pair_dot) = match (has("avx"), has("avx2")) {
            (_, true) => (8, Some("llvm.x86.avx2.pmadd.wd")),
            (true, false) => (8, None),
            (false, false) => (4, Some("llvm.x86.sse2.pmadd.wd")),
        };
        Self {
            lanes,
            registers: 16,
            has_fma: has("fma"),
            fused_dot: has("avxvnni").then_some("llvm.x86.avx512.vpdpbusd.256"),
            pair_dot,
            ..baseline
        }
    }
}
