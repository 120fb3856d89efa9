//! The vector that holds one 16-bit value for each puzzle in flight.

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ops::{
    Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Mul, Not, Shl, Shr, Sub,
};

use fearless_simd::prelude::*;

/// The most lanes that any kernel has.
pub(super) const MAX_LANES: usize = 32;

/// One value for each lane: mostly a set of digits, sometimes a small number.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>(pub S::u16s);

/// One truth value for each lane.
#[derive(Clone, Copy)]
pub(super) struct Flags<S: Simd>(S::mask16s);

impl<S: Simd> Lanes<S> {
    pub const COUNT: usize = S::u16s::LEN;

    /// One bit for each lane.
    pub const EVERY: u64 = (1 << Self::COUNT) - 1;

    #[inline(always)]
    pub fn splat(simd: S, value: u16) -> Self {
        Self(S::u16s::splat(simd, value))
    }

    /// A vector with one value in every lane, on this vector's kernel.
    #[inline(always)]
    pub fn constant(self, value: u16) -> Self {
        Self::splat(self.0.token(), value)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u16 {
        self.0.as_slice()[lane]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: u16) {
        self.0.as_mut_slice()[lane] = value;
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Flags<S> {
        Flags(self.0.simd_eq(other.0))
    }

    /// Compares values under 2^15, which the narrower kernels do in one instruction.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Flags<S> {
        Flags(self.0.bitcast::<S::i16s>().simd_gt(other.0.bitcast::<S::i16s>()))
    }

    #[inline(always)]
    pub fn is_empty(self) -> Flags<S> {
        self.equals(self.constant(0))
    }

    /// The set without its lowest digit.
    #[inline(always)]
    pub fn drop_one(self) -> Self {
        self & (self - self.constant(1))
    }

    /// The set if it has one digit, and else the empty set.
    #[inline(always)]
    pub fn if_single(self) -> Self {
        // This is twice the lowest bit less the set, which any higher bit takes below zero.
        let less_one = self - self.constant(1);
        (self ^ less_one).saturating_sub(less_one)
    }

    /// Not empty in the lanes whose set has more than `count` digits.
    #[inline(always)]
    pub fn beyond(mut self, count: u16) -> Self {
        // Only the widest kernel counts bits in one instruction.
        if Self::COUNT == MAX_LANES {
            return self.len().saturating_sub(self.constant(count));
        }
        for _ in 0..count {
            self = self.drop_one();
        }
        self
    }

    /// The number of digits in the set.
    #[inline(always)]
    pub fn len(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The value where the flag is set, and 0 elsewhere.
    #[inline(always)]
    pub fn when(self, flags: Flags<S>) -> Self {
        self & flags.spread()
    }

    /// The value where the flag is clear, and 0 elsewhere.
    #[inline(always)]
    pub fn unless(self, flags: Flags<S>) -> Self {
        self & !flags.spread()
    }
}

impl<S: Simd> Flags<S> {
    #[inline(always)]
    pub fn from_bits(simd: S, lanes: u64) -> Self {
        Self(S::mask16s::from_bitmask(simd, lanes))
    }

    /// One bit for each lane.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.to_bitmask()
    }

    /// All ones where the flag is set, and 0 elsewhere.
    #[inline(always)]
    pub fn spread(self) -> Lanes<S> {
        Lanes(S::u16s::from_bytes(self.0.to_vector().to_bytes()))
    }

    #[inline(always)]
    pub fn select(self, set: Lanes<S>, clear: Lanes<S>) -> Lanes<S> {
        Lanes(self.0.select(set.0, clear.0))
    }
}

macro_rules! forward_operators {
    ($type:ident: $($trait:ident $method:ident $($assign_trait:ident $assign:ident)?),*) => {
        $(impl<S: Simd> $trait for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        $(impl<S: Simd> $assign_trait for $type<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        })?)*
        impl<S: Simd> Not for $type<S> {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }
    };
}

forward_operators!(Flags: BitAnd bitand, BitOr bitor);
forward_operators!(Lanes:
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign,
    Add add,
    Sub sub
);

impl<S: Simd> Mul<u16> for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: u16) -> Self {
        Self(self.0 * factor)
    }
}

impl<S: Simd> Shl<u32> for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, places: u32) -> Self {
        Self(self.0 << places)
    }
}

impl<S: Simd> Shr<u32> for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        Self(self.0 >> places)
    }
}

/// Compiles a stage of the search as a function of its own, with the kernel's instructions enabled.
/// Inlined into one another, the stages would compete for registers.
macro_rules! stage {
    ($simd:expr, $body:expr) => {
        $crate::solver::lanes::call_apart(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(in crate::solver) use stage;

#[inline(never)]
pub(in crate::solver) fn call_apart<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    simd.vectorize(
        #[inline(always)]
        || {
            // This makes the compiler align the frame. Otherwise a spilled vector can straddle two pages,
            // which slows a thread by a quarter if its stack happens to lie that way.
            black_box(&MaybeUninit::<S::u16s>::uninit());
            body()
        },
    )
}
