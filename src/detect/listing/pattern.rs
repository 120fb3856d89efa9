//! The paths that match a pattern. The `glob` crate matches the names, but its own search follows a link that loops
//! until the system stops it, which takes hours if there are two.

use std::io;
use std::path::{Component, Path, PathBuf, is_separator};

use super::notes::is_hidden;
use super::tree::{Visited, entries, name_of, or_current};

pub(crate) fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

#[derive(Default)]
pub(super) struct Matches {
    /// They are sorted.
    pub paths: Vec<PathBuf>,
    /// The hidden files and folders that a wildcard would have matched. Only a name that is spelt out finds those.
    pub hidden: Vec<PathBuf>,
}

impl Matches {
    pub fn of(pattern: &str) -> io::Result<Matches> {
        let mut matches = Matches { paths: vec![PathBuf::new()], hidden: Vec::new() };
        for step in Path::new(pattern).components() {
            let mut folders = std::mem::take(&mut matches.paths);
            folders.retain(|path| or_current(path).is_dir());
            matches.add_step(step, folders)?;
        }
        let wants_folders = pattern.ends_with(is_separator);
        matches.paths = matches.paths.iter().map(|path| or_current(path).to_owned()).collect();
        matches
            .paths
            .retain(|path| if wants_folders { path.is_dir() } else { path.symlink_metadata().is_ok() });
        matches.paths.sort();
        Ok(matches)
    }

    /// Adds what one part of the pattern matches in some folders.
    fn add_step(&mut self, step: Component<'_>, folders: Vec<PathBuf>) -> io::Result<()> {
        let text = step.as_os_str().to_string_lossy();
        if !matches!(step, Component::Normal(_)) || !is_pattern(&text) {
            self.paths.extend(folders.iter().map(|folder| folder.join(step)));
        } else if text == "**" {
            let mut visited = Visited::default();
            for folder in folders {
                self.add_with_subfolders(folder, &mut visited)?;
            }
        } else {
            let pattern = glob::Pattern::new(&text).map_err(io::Error::other)?;
            for folder in folders {
                let found = self.visible_in(&folder, |path| pattern.matches(&name_of(path)))?;
                self.paths.extend(found);
            }
        }
        Ok(())
    }

    fn add_with_subfolders(&mut self, folder: PathBuf, visited: &mut Visited) -> io::Result<()> {
        if visited.insert(or_current(&folder), &or_current(&folder).metadata()?) {
            for subfolder in self.visible_in(&folder, Path::is_dir)? {
                self.add_with_subfolders(subfolder, visited)?;
            }
            self.paths.push(folder);
        }
        Ok(())
    }

    /// A folder's entries that pass a test. The hidden ones among them are set aside.
    fn visible_in(&mut self, folder: &Path, test: impl Fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
        let found = entries(folder)?.into_iter().filter(|path| test(path));
        let (hidden, visible): (Vec<_>, Vec<_>) = found.partition(|path| is_hidden(&name_of(path)));
        self.hidden.extend(hidden);
        Ok(visible)
    }
}
