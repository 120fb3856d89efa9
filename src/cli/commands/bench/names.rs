//! Naming the sets that arguments stand for, so that no two have the same name.

use std::path::{Component, Path, PathBuf};

/// Gives each path's last part, with as few folders as tell it from the others, since folders may name the user.
/// A path that is given again gets a number.
pub fn distinct(paths: &[&Path]) -> Vec<String> {
    let paths: Vec<Vec<Component<'_>>> = paths.iter().map(|path| parts_of(path)).collect();
    let mut names = Vec::new();
    for (index, own) in paths.iter().enumerate() {
        let is_unique = |ending: &&[Component<'_>]| {
            paths.iter().filter(|&other| other != own).all(|other| !other.ends_with(ending))
        };
        let ending = (0..own.len()).rev().map(|start| &own[start..]).find(is_unique).unwrap_or(own);
        let name = PathBuf::from_iter(ending).display().to_string();
        let repeats = paths[..index].iter().filter(|&earlier| earlier == own).count();
        names.push(if repeats == 0 { name } else { format!("{name} ({})", repeats + 1) });
    }
    names
}

/// The parts of a path, without a leading `./`.
fn parts_of(path: &Path) -> Vec<Component<'_>> {
    let parts: Vec<Component<'_>> = path.components().filter(|&part| part != Component::CurDir).collect();
    if parts.is_empty() { vec![Component::CurDir] } else { parts }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_only_the_folders_that_tell_it_apart() {
        for (paths, names) in [
            ("/home/me/p.txt,data/,.", "p.txt,data,."),
            ("a/x/p.txt,a/y/p.txt,a/q.txt", "x/p.txt,y/p.txt,q.txt"),
            ("a/x/p.txt,b/x/p.txt,b/y/p.txt", "a/x/p.txt,b/x/p.txt,y/p.txt"),
            ("p.txt,x/p.txt,/x/p.txt", "p.txt,x/p.txt,/x/p.txt"),
            ("x/p.txt,./x/p.txt", "p.txt,p.txt (2)"),
        ] {
            let paths: Vec<&Path> = paths.split(',').map(Path::new).collect();
            assert_eq!(distinct(&paths).join(","), names);
        }
    }
}
