//! Which vector instructions the processor has, and the one way into code compiled for them.
//!
//! To add a set, write a file like `avx2.rs`, with its [`Vector`] and its proof of presence, and
//! give it a variant here. The tests then hold it, and every kernel on it, to their plain twins.

use super::{Kernel, Vector};

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod intrinsics;
#[cfg(test)]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// Plain arrays of the narrowest and the widest vector, for tests.
    #[cfg(test)]
    Portable16,
    #[cfg(test)]
    Portable64,
}

impl InstructionSet {
    /// The best set, if there is one. The processor is asked only the first time.
    pub fn detect() -> Option<Self> {
        Self::present().next()
    }

    /// The sets that this processor has, the best first.
    fn present() -> impl Iterator<Item = Self> {
        let sets: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
        ];
        sets.into_iter().flatten()
    }

    /// Every set that can run here.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        Self::present().chain([Self::Portable16, Self::Portable64])
    }

    /// Runs `kernel`, compiled for this set.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match (self, kernel) {
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512(avx512), kernel) => {
                if K::GAINS_FROM_WIDTH {
                    avx512.run(kernel)
                } else {
                    avx512.0.run(kernel)
                }
            }
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2(avx2), kernel) => avx2.run(kernel),
            #[cfg(target_feature = "simd128")]
            (Self::Simd128, kernel) => kernel.run::<simd128::V128>(),
            #[cfg(test)]
            (Self::Portable16, kernel) => kernel.run::<portable::Portable<16>>(),
            #[cfg(test)]
            (Self::Portable64, kernel) => kernel.run::<portable::Portable<64>>(),
        }
    }

    /// The bytes in its widest vector.
    pub fn bytes(self) -> usize {
        struct Width;
        impl Kernel for Width {
            type Output = usize;
            const GAINS_FROM_WIDTH: bool = true;

            fn run<V: Vector>(self) -> usize {
                V::BYTES
            }
        }
        self.run(Width)
    }
}

/// Runs ordinary `work` compiled for the set, if there is one, so that the compiler may use it.
/// Only what is inlined into `work` gains.
#[inline(always)]
pub(crate) fn at_best<T>(vectors: Option<InstructionSet>, work: impl FnOnce() -> T) -> T {
    struct Ordinary<F>(F);
    impl<T, F: FnOnce() -> T> Kernel for Ordinary<F> {
        type Output = T;

        #[inline(always)]
        fn run<V: Vector>(self) -> T {
            self.0()
        }
    }
    match vectors {
        Some(set) => set.run(Ordinary(work)),
        None => work(),
    }
}
