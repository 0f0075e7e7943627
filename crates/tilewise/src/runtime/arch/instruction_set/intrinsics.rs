//! Two short ways to write a set's operations, each of which calls its intrinsics.

/// Operations that are written out.
macro_rules! operations {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        #[cfg_attr(target_feature = "simd128", allow(unused_unsafe, reason = "its intrinsics are safe"))]
        fn $name($($parameters)*) -> $output {
            // SAFETY: only the set's `run` hands out its vector, so the processor has the set.
            unsafe { $body }
        }
    )+};
}

/// Operations that are one instruction on two vectors.
macro_rules! instructions {
    ($($name:ident = $instruction:ident,)+) => {
        operations! {$(
            fn $name(self, other: Self) -> Self { Self($instruction(self.0, other.0)) }
        )+}
    };
}

pub(super) use {instructions, operations};
