//! The names of the SIMD tiers, and the way from a name to the kernel's proof that the CPU has it.

use std::fmt;

use crate::kernel::simd::cpu::Cpu;

/// A tier is an instruction set for which the hot loops are compiled.
/// Every tier gives the same answers and the same errors.
///
/// ```
/// use gridhop::Tier;
///
/// assert!(Tier::supported().any(|tier| tier == Tier::Portable));
/// assert_eq!(Tier::supported().next(), Some(Tier::best()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tier {
    /// Any CPU.
    Portable,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// x86-64 with AVX-512, including VBMI2.
    Avx512,
    /// AArch64.
    Neon,
}

impl Tier {
    /// The tiers that this CPU has, fastest first.
    pub fn supported() -> impl Iterator<Item = Tier> {
        Cpu::detect().map(Tier::of)
    }

    /// The fastest tier that this CPU has.
    pub fn best() -> Tier {
        Tier::of(Cpu::best())
    }

    /// The name that `--simd` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Tier::Portable => "portable",
            Tier::Avx2 => "avx2",
            Tier::Avx512 => "avx512",
            Tier::Neon => "neon",
        }
    }

    pub(crate) fn cpu(self) -> Option<Cpu> {
        Cpu::detect().find(|&cpu| Tier::of(cpu) == self)
    }

    fn of(cpu: Cpu) -> Tier {
        match cpu {
            Cpu::Portable(_) => Tier::Portable,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => Tier::Avx2,
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            Cpu::Avx512(_) => Tier::Avx512,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Cpu::Neon(_) => Tier::Neon,
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
