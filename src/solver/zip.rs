//! The one shuffle that `fearless_simd` lacks: interleaving within each 128 bits of a vector.

use fearless_simd::prelude::*;

use super::lanes::Lanes;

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

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, kernel, prelude::*, u16x16, u16x32};

    use super::Lanes;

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
}
