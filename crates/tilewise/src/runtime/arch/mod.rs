//! What depends on the processor: prefetching and vector instructions.

#![allow(unsafe_code)]

mod instruction_set;
mod vector;

pub(crate) use instruction_set::{InstructionSet, at_best};
pub(crate) use vector::{ByteTable, Kernel, Scratch, Vector};

/// Asks for the cache line at `address`. Any address will do, since nothing is read.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no register.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
