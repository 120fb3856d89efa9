//! The instruction sets that the search is compiled for, chosen at run time.

use std::{fmt, str::FromStr};

use fearless_simd::Level;

use super::answer::Answer;
use super::lanes::{Goal, Report, search};
use crate::grid::Grid;

/// A build of the search that this CPU can run. All kernels give the same answers.
///
/// ```
/// use gridmill_core::Kernel;
///
/// assert_eq!(Kernel::available()[0], Kernel::best());
/// assert_eq!("portable".parse::<Kernel>()?.name(), "portable");
/// # Ok::<(), gridmill_core::UnknownKernel>(())
/// ```
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    level: Level,
}

/// A name that is not that of a kernel which this CPU can run. Its message lists those that are.
#[derive(Clone, Debug, thiserror::Error)]
#[error("this CPU has no kernel of that name; the usable ones are {}", usable_names())]
#[non_exhaustive]
pub struct UnknownKernel;

fn usable_names() -> String {
    usable().map(Kernel::name).collect::<Vec<_>>().join(", ")
}

/// Widest first. The portable kernel is always there.
fn usable() -> impl Iterator<Item = Kernel> {
    let levels = [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse", Level::new().as_sse4_2().map(Level::Sse4_2)),
        #[cfg(target_arch = "aarch64")]
        ("neon", Level::new().as_neon().map(Level::Neon)),
        (PORTABLE.name, Some(PORTABLE.level)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some(Kernel { name, level: level? }))
}

const PORTABLE: Kernel = Kernel { name: "portable", level: Level::fallback() };

impl Kernel {
    /// The fastest kernel for this CPU.
    pub fn best() -> Kernel {
        usable().next().unwrap_or(PORTABLE)
    }

    /// Every kernel that this CPU can run, fastest first.
    pub fn available() -> Vec<Kernel> {
        usable().collect()
    }

    /// `avx512`, `avx2`, `sse`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn level(self) -> Level {
        self.level
    }

    pub(super) fn search(self, puzzles: &[Grid], answers: &mut [Answer], goal: Goal<'_>) -> Report {
        match self.level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(simd) => search(simd, puzzles, answers, goal),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(simd) => search(simd, puzzles, answers, goal),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(simd) => search(simd, puzzles, answers, goal),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => search(simd, puzzles, answers, goal),
            _ => {
                let simd = fearless_simd::Fallback::new();
                search(simd, puzzles, answers, goal)
            }
        }
    }
}

impl Default for Kernel {
    fn default() -> Kernel {
        Kernel::best()
    }
}

impl FromStr for Kernel {
    type Err = UnknownKernel;

    fn from_str(name: &str) -> Result<Kernel, UnknownKernel> {
        usable().find(|kernel| kernel.name.eq_ignore_ascii_case(name)).ok_or(UnknownKernel)
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Kernel) -> bool {
        self.name == other.name
    }
}

impl Eq for Kernel {}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kernel({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_kernel_runs_at_its_own_width() {
        for kernel in Kernel::available() {
            let expected = match kernel.name() {
                "avx512" => 32,
                "avx2" => 16,
                _ => 8,
            };
            assert_eq!(
                kernel.search(&[], &mut [], Goal::up_to(1, &|_| std::ops::ControlFlow::Continue(()))).lanes,
                expected,
                "{kernel}"
            );
        }
    }
}
