//! The scale: ratings, and the techniques that earn them.

use std::{fmt, str::FromStr};

/// A rating on the scale of Sudoku Explainer 1.2.1, such as 7.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

/// Text that is not a [`Rating`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected a rating from 0 to 20 with at most one decimal, such as 7.2")]
#[non_exhaustive]
pub struct InvalidRating;

impl Rating {
    /// The rating of a puzzle that no technique advances.
    pub const HIGHEST: Rating = Rating(200);

    /// The rating that is nearest to a number, if that is on the scale.
    pub fn from_f64(number: f64) -> Option<Rating> {
        (0.0..=20.0).contains(&number).then(|| Rating((number * 10.0).round() as u8))
    }

    /// Whether some step has this rating. Loops, graves and chains fill ranges of them.
    pub(crate) fn is_on_scale(self) -> bool {
        matches!(self.0, 15 | 45..=54 | 56..=62 | 65..)
            || Technique::ALL.iter().any(|technique| technique.lowest_rating() == self)
    }

    /// Ten times the rating.
    #[inline]
    pub fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl FromStr for Rating {
    type Err = InvalidRating;

    fn from_str(text: &str) -> Result<Rating, InvalidRating> {
        let number: f64 = text.trim().parse().map_err(|_| InvalidRating)?;
        Rating::from_f64(number).filter(|rating| rating.to_f64() == number).ok_or(InvalidRating)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

macro_rules! techniques {
    ($($variant:ident $name:literal $tenths:literal,)*) => {
        /// A way to place a digit or remove candidates. `docs/rating.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

            /// The name that output files use.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Technique::$variant => $name,)*
                }
            }

            /// The lowest rating of its steps. Longer chains and larger patterns add to it.
            pub const fn lowest_rating(self) -> Rating {
                match self {
                    $(Technique::$variant => Rating($tenths),)*
                }
            }
        }
    };
}

techniques! {
    LastCell "last_cell" 10,
    HiddenSingle "hidden_single" 12,
    DirectPointing "direct_pointing" 17,
    DirectClaiming "direct_claiming" 19,
    DirectHiddenPair "direct_hidden_pair" 20,
    NakedSingle "naked_single" 23,
    DirectHiddenTriple "direct_hidden_triple" 25,
    Pointing "pointing" 26,
    Claiming "claiming" 28,
    NakedPair "naked_pair" 30,
    XWing "x_wing" 32,
    HiddenPair "hidden_pair" 34,
    NakedTriple "naked_triple" 36,
    Swordfish "swordfish" 38,
    HiddenTriple "hidden_triple" 40,
    XyWing "xy_wing" 42,
    XyzWing "xyz_wing" 44,
    UniqueRectangle "unique_rectangle" 45,
    UniqueLoop "unique_loop" 46,
    NakedQuad "naked_quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden_quad" 54,
    BivalueGrave "bivalue_grave" 56,
    AlignedPairExclusion "aligned_pair_exclusion" 62,
    XCycle "x_cycle" 65,
    XChain "x_chain" 66,
    YCycle "y_cycle" 65,
    Cycle "cycle" 70,
    Chain "chain" 70,
    AlignedTripletExclusion "aligned_triplet_exclusion" 75,
    Nishio "nishio" 75,
    MultipleChain "multiple_chain" 80,
    DynamicChain "dynamic_chain" 85,
    DynamicChainPlus "dynamic_chain_plus" 90,
    NestedStaticChain "nested_static_chain" 95,
    NestedMultipleChain "nested_multiple_chain" 100,
    NestedDynamicChain "nested_dynamic_chain" 105,
    TwiceNestedChain "twice_nested_chain" 110,
}

impl Technique {
    /// The ratings that its steps can have.
    pub(crate) fn ratings(self) -> std::ops::RangeInclusive<Rating> {
        let highest = match self {
            Technique::HiddenSingle => Rating(15),
            Technique::UniqueRectangle => Rating(48),
            Technique::UniqueLoop => Rating(54),
            Technique::BivalueGrave => Rating(62),
            Technique::AlignedTripletExclusion => self.lowest_rating(),
            _ if self.lowest_rating() >= Technique::XCycle.lowest_rating() => Rating::HIGHEST,
            _ => self.lowest_rating(),
        };
        self.lowest_rating()..=highest
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
