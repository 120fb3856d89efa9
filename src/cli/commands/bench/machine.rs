//! The machine that a benchmark runs on. Nothing here names its user or its host.

use std::env::consts::{ARCH, OS};

use gridmill::Engine;
use serde::{Deserialize, Serialize};

use crate::cli::wording::plural;

/// The fields' names are keys of the benchmark JSON. The first release wrote no `cpu_id` and no `os`.
#[derive(Deserialize, Serialize)]
pub struct Machine {
    pub cpu: String,
    /// The vendor, family and model, which tell apart CPUs that have the same name.
    pub cpu_id: Option<String>,
    /// The threads that can run at once, within any affinity mask and any container's quota.
    pub cores: usize,
    /// The physical cores among them, where the system says. The rest are SMT threads.
    pub physical_cores: Option<usize>,
    pub os: Option<String>,
}

impl Machine {
    pub fn detect() -> Machine {
        let cores = Engine::new().threads();
        let release = std::fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        Machine {
            cpu: cpu_info("model name").unwrap_or_else(|| format!("{ARCH} CPU")),
            cpu_id: Some(cpu_id().unwrap_or_else(|| ARCH.into())),
            cores,
            physical_cores: physical_cores().map(|physical| physical.min(cores)),
            os: Some(format!("{OS} {ARCH} {release}").trim().into()),
        }
    }

    pub fn describe(&self) -> String {
        let cpu = match &self.cpu_id {
            Some(id) => format!("{} ({id})", self.cpu),
            None => self.cpu.clone(),
        };
        match self.physical_cores.filter(|&physical| physical < self.cores) {
            Some(physical) => {
                format!("{cpu}, {} with {} threads", plural(physical as u64, "physical core"), self.cores)
            }
            None => format!("{cpu}, {}", plural(self.cores as u64, "core")),
        }
    }

    /// The thread counts to time by default: the powers of two, the physical cores and all threads.
    pub fn sweep(&self) -> Vec<usize> {
        let powers = (0..).map(|power| 1 << power).take_while(|&count| count < self.cores);
        powers.chain(self.physical_cores).chain([self.cores]).collect()
    }
}

/// What Linux says of the first CPU under a key.
fn cpu_info(key: &str) -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, value) =
        info.lines().filter_map(|line| line.split_once(':')).find(|(own, _)| own.trim() == key)?;
    Some(value.trim().into())
}

#[cfg(target_arch = "x86_64")]
fn cpu_id() -> Option<String> {
    let cpu = raw_cpuid::CpuId::new();
    let features = cpu.get_feature_info()?;
    Some(format!("{} family {} model {}", cpu.get_vendor_info()?, features.family_id(), features.model_id()))
}

#[cfg(not(target_arch = "x86_64"))]
fn cpu_id() -> Option<String> {
    let vendor = cpu_info("CPU implementer")?;
    Some(format!("{vendor} family {} model {}", cpu_info("CPU architecture")?, cpu_info("CPU part")?))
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
        let machine = Machine { cpu: "X".into(), cpu_id: None, cores: 12, physical_cores: Some(6), os: None };
        assert_eq!(machine.sweep(), [1, 2, 4, 8, 6, 12]);
        assert_eq!(machine.describe(), "X, 6 physical cores with 12 threads");
    }
}
