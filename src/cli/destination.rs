//! Where output goes. A regular file is written beside its target and renamed, so it is all or nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::interrupt;
use super::options::is_dash;
use super::writeback::Writeback;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Destination {
    name: String,
    file: File,
    replacement: Option<Replacement>,
    is_terminal: bool,
    hides_control_characters: bool,
}

struct Replacement {
    /// Dropping this removes the file.
    temporary: TempPath,
    target: PathBuf,
    writeback: Writeback,
}

impl Destination {
    /// Opens a path. None, or `-`, is standard output.
    pub fn open(path: Option<&Path>) -> Result<Destination> {
        let path = path.filter(|path| !is_dash(path));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let (file, replacement) = match path {
            None => standard_output().map(|file| (file, None)),
            Some(path) if is_stream(path) => {
                OpenOptions::new().append(true).open(path).map(|file| (file, None))
            }
            Some(path) => create_beside(path).map(|(file, replacement)| (file, Some(replacement))),
        }
        .with_context(|| format!("cannot write {name}"))?;
        let is_terminal = file.is_terminal();
        Ok(Destination { name, file, replacement, is_terminal, hides_control_characters: is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn allow_control_characters(&mut self) {
        self.hides_control_characters = false;
    }

    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).context("cannot write the output")?;
        self.sync()?;
        self.commit()
    }

    /// Waits for the disk. A full one shows here at the latest.
    pub fn sync(&mut self) -> Result<()> {
        let Some(Replacement { writeback, .. }) = &mut self.replacement else { return Ok(()) };
        self.file.sync_all().and(writeback.wait()).with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts the synced file in its place.
    pub fn commit(self) -> Result<()> {
        let Some(Replacement { temporary, target, .. }) = self.replacement else { return Ok(()) };
        let renamed = temporary.persist(&target).map_err(|failure| failure.error);
        renamed.with_context(|| format!("cannot write {}", self.name))?;
        // The file is in place by now, and not every system can sync a folder.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if self.hides_control_characters {
            let is_hidden = |c: char| c.is_control() && c != '\n' && c != '\t';
            let shown = String::from_utf8_lossy(bytes).replace(is_hidden, "\u{FFFD}");
            self.file.write_all(shown.as_bytes()).map(|()| bytes.len())
        } else {
            self.file.write(bytes)
        };
        let written = written.and_then(|count| match &mut self.replacement {
            Some(replacement) => replacement.writeback.advance(&self.file, count).map(|()| count),
            None => Ok(count),
        });
        written.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.name)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Standard output without its line buffer, which would search and copy every block.
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?.into());
}

/// A device, FIFO or open descriptor, which a rename would replace instead of feeding.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|prefix| path.starts_with(prefix))
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// The file that a symbolic link leads to, even if it does not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_beside(path: &Path) -> io::Result<(File, Replacement)> {
    let mut temporaries = interrupt::temporary_files();
    let Draft { file, temporary, target } = Draft::beside(path)?;
    temporaries.push(temporary.to_path_buf());
    Ok((file, Replacement { temporary, target, writeback: Writeback::default() }))
}

/// A temporary file that is to replace a regular file. Dropping it removes it.
///
/// It handles no signals and starts no thread, so the Python package can use it inside another program.
pub struct Draft {
    file: File,
    temporary: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Creates the draft in the target's folder, with the owner and permissions of any file that it replaces.
    pub fn beside(path: &Path) -> io::Result<Draft> {
        let target = follow_links(path)?;
        // A rename would not notice that the old file is protected.
        let old =
            target.exists().then(|| OpenOptions::new().write(true).open(&target)?.metadata()).transpose()?;
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".gridmill-").make_in(folder_of(&target), create)?.into_parts();
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owner(&file, &old);
            file.set_permissions(old.permissions())?;
            #[cfg(unix)]
            keep_attributes(&file, &target)?;
        }
        Ok(Draft { file, temporary, target })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Renames the draft to its target, without waiting for the disk.
    pub fn commit(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map_err(|failure| failure.error)
    }
}

/// Only root may give a file away, but any member of its group may keep that.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

/// Copies extended attributes. On Linux the access control list is one, and the only one that must not be lost.
#[cfg(unix)]
fn keep_attributes(file: &File, old: &Path) -> io::Result<()> {
    use xattr::FileExt;
    const ACCESS_LIST: &str = "system.posix_acl_access";

    // The folder may have given the new file a list that the old one lacks.
    let _ = file.remove_xattr(ACCESS_LIST);
    for name in xattr::list(old).into_iter().flatten() {
        let copied =
            xattr::get(old, &name).and_then(|value| file.set_xattr(&name, &value.unwrap_or_default()));
        if name == ACCESS_LIST {
            copied?;
        }
    }
    Ok(())
}
