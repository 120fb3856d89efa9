//! The processor that a benchmark runs on.

use gridmill::Engine;

pub struct Cpu {
    pub name: String,
    /// The threads that can run at once, within any affinity mask and any container's quota.
    pub threads: usize,
    /// The physical cores among them, where the system says. The rest are SMT threads.
    pub physical_cores: Option<usize>,
}

impl Cpu {
    pub fn detect() -> Cpu {
        let threads = Engine::new().threads();
        Cpu { name: name(), threads, physical_cores: physical_cores().map(|cores| cores.min(threads)) }
    }

    /// The physical cores, if they are fewer than the threads.
    pub fn cores_with_smt(&self) -> Option<usize> {
        self.physical_cores.filter(|&cores| cores < self.threads)
    }

    pub fn describe(&self) -> String {
        match self.cores_with_smt() {
            Some(cores) => format!("{}, {cores} physical cores with {} threads", self.name, self.threads),
            None => format!("{}, {} cores", self.name, self.threads),
        }
    }

    /// The powers of two, the physical cores and all threads.
    pub fn sweep(&self) -> Vec<usize> {
        let powers = (0..).map(|power| 1 << power).take_while(|&count| count < self.threads);
        powers.chain(self.physical_cores).chain([self.threads]).collect()
    }
}

fn name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        info.lines().find(|line| line.starts_with("model name")).and_then(|line| line.split_once(':'));
    model.map_or_else(|| format!("{} CPU", std::env::consts::ARCH), |(_, name)| name.trim().into())
}

/// The threads of one core have the same list of siblings.
#[cfg(target_os = "linux")]
fn physical_cores() -> Option<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity};
    let allowed = sched_getaffinity(None).ok()?;
    let siblings =
        |cpu| std::fs::read(format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")).ok();
    let cores: Option<std::collections::HashSet<_>> =
        (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).map(siblings).collect();
    Some(cores?.len())
}

#[cfg(not(target_os = "linux"))]
fn physical_cores() -> Option<usize> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_stops_at_the_physical_cores_too() {
        let cpu = Cpu { name: "X".into(), threads: 12, physical_cores: Some(6) };
        assert_eq!(cpu.sweep(), [1, 2, 4, 8, 6, 12]);
        assert_eq!(cpu.describe(), "X, 6 physical cores with 12 threads");
    }
}
