//! The two operations that need x86 instructions which `fearless_simd` lacks.

use fearless_simd::prelude::*;

use super::vector::Lanes;

/// In each group of eight lanes, interleaves the first four of `a` and `b`, and then the last four.
#[inline(always)]
pub(super) fn zip_groups<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> [Lanes<S>; 2] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match (Lanes::<S>::COUNT, a.0.token().level()) {
        (32, fearless_simd::Level::Avx512(token)) => return x86::zip_512(token, a, b),
        (16, fearless_simd::Level::Avx2(token)) => return x86::zip_256(token, a, b),
        _ => {}
    }
    assert_eq!(Lanes::<S>::COUNT, 8, "a wider kernel needs a shuffle of its own");
    let (low, high) = a.0.interleave(b.0);
    [Lanes(low), Lanes(high)]
}

/// The set less some digits, or the whole set where that would leave nothing.
#[inline(always)]
pub(super) fn narrowed<S: Simd>(set: Lanes<S>, digits: Lanes<S>) -> Lanes<S> {
    let rest = set & !digits;
    // Intel's cores take two or three steps for an AVX2 select.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let (16, fearless_simd::Level::Avx2(token)) = (Lanes::<S>::COUNT, set.0.token().level()) {
        return set & !x86::times_sign(token, digits, rest);
    }
    rest.is_empty().select(set, rest)
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, kernel, prelude::*, u16x16, u16x32};

    use crate::solver::lanes::vector::Lanes;

    macro_rules! zip {
        ($name:ident, $token:ident, $vector:ident, $low:ident, $high:ident) => {
            #[inline(always)]
            pub fn $name<S: Simd>(token: $token, a: Lanes<S>, b: Lanes<S>) -> [Lanes<S>; 2] {
                kernel!(
                    #[inline(always)]
                    fn unpack(token: $token, a: &[u16], b: &[u16]) -> [$vector<$token>; 2] {
                        let (a, b) =
                            ($vector::from_slice(token, a).into(), $vector::from_slice(token, b).into());
                        [$low(a, b).simd_into(token), $high(a, b).simd_into(token)]
                    }
                );
                let (simd, [low, high]) = (a.0.token(), unpack(token, a.0.as_slice(), b.0.as_slice()));
                [
                    Lanes(S::u16s::from_slice(simd, low.as_slice())),
                    Lanes(S::u16s::from_slice(simd, high.as_slice())),
                ]
            }
        };
    }

    zip!(zip_512, Avx512, u16x32, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16);
    zip!(zip_256, Avx2, u16x16, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);

    /// `a` where `b` is positive, and 0 where it is 0.
    #[inline(always)]
    pub fn times_sign<S: Simd>(token: Avx2, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
        kernel!(
            #[inline(always)]
            fn sign(token: Avx2, a: &[u16], b: &[u16]) -> u16x16<Avx2> {
                let (a, b) = (u16x16::from_slice(token, a).into(), u16x16::from_slice(token, b).into());
                _mm256_sign_epi16(a, b).simd_into(token)
            }
        );
        Lanes(S::u16s::from_slice(a.0.token(), sign(token, a.0.as_slice(), b.0.as_slice()).as_slice()))
    }
}
