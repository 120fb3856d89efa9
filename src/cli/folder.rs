//! Output as a folder of parts. They are written to a hidden folder, each by a thread of its own, and get their
//! places only once all are whole.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, bail};
use crossbeam_channel::{Receiver, Sender, bounded};
use tempfile::TempDir;

use super::destination::folder_of;
use super::interrupt;
use super::writeback::Writeback;

/// A part's thread may fall behind by so many blocks, while the run goes on to the next part.
const BLOCKS_BEHIND: usize = 64;
const LARGEST_BLOCK: usize = 1 << 20;
/// The most parts that are complete, and still on their way to the disk.
const PARTS_BEHIND: usize = 8;

type Blocks = Sender<Vec<u8>>;

pub struct Folder {
    target: PathBuf,
    /// Dropping this removes the parts.
    hidden: TempDir,
    /// The hidden folder is inside the target, which was there before. Otherwise it becomes the target.
    is_inside: bool,
    writers: VecDeque<PartWriter>,
}

/// The thread that writes one part.
struct PartWriter {
    thread: JoinHandle<io::Result<()>>,
    blocks: Weak<Blocks>,
}

impl PartWriter {
    /// Whether the part has been dropped, so that its thread has been sent all its bytes.
    fn is_complete(&self) -> bool {
        self.blocks.strong_count() == 0
    }

    fn join(self) -> io::Result<()> {
        self.thread.join().expect("writing a part does not panic")
    }
}

/// One file of the folder. Dropping this ends the file.
pub struct Part(Arc<Blocks>);

impl Folder {
    pub fn create(target: &Path) -> Result<Folder> {
        let cannot_write = || format!("cannot write {}", target.display());
        let is_inside = target.components().collect::<PathBuf>().exists();
        if is_inside && fs::read_dir(target).with_context(cannot_write)?.next().is_some() {
            bail!(
                "{}: this folder is not empty; remove it, or name another folder with -o",
                target.display()
            );
        }
        let parent = if is_inside { target } else { folder_of(target) };
        let mut temporaries = interrupt::temporary_files();
        let hidden = fs::create_dir_all(parent)
            .and_then(|()| tempfile::Builder::new().prefix(".gridmill-").tempdir_in(parent));
        let hidden = hidden.with_context(cannot_write)?;
        temporaries.push(hidden.path().to_owned());
        Ok(Folder { target: target.to_owned(), hidden, is_inside, writers: VecDeque::new() })
    }

    pub fn add_part(&mut self, name: &str) -> io::Result<Part> {
        while self.writers.iter().filter(|writer| writer.is_complete()).count() >= PARTS_BEHIND {
            let oldest = self.writers.iter().position(PartWriter::is_complete);
            if let Some(writer) = oldest.and_then(|index| self.writers.remove(index)) {
                writer.join()?;
            }
        }
        let shown = self.target.join(name);
        let named =
            move |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", shown.display()));
        // The signal handler removes the folder, and must not find it growing meanwhile.
        let _no_signal = interrupt::temporary_files();
        let file = File::create_new(self.hidden.path().join(name)).map_err(&named)?;
        let (sender, blocks) = bounded(BLOCKS_BEHIND);
        let part = Part(sender.into());
        let thread = thread::Builder::new().spawn(move || write_part(file, blocks).map_err(named))?;
        self.writers.push_back(PartWriter { thread, blocks: Arc::downgrade(&part.0) });
        Ok(part)
    }

    /// Waits for the disk. The parts must have been dropped.
    pub fn sync(&mut self) -> Result<()> {
        let results: Vec<io::Result<()>> = self.writers.drain(..).map(PartWriter::join).collect();
        results.into_iter().collect::<io::Result<()>>().context("cannot write the output")
    }

    pub fn commit(self) -> Result<()> {
        let _no_signal = interrupt::temporary_files();
        let moved = if self.is_inside {
            let move_out = |part: io::Result<fs::DirEntry>| {
                part.and_then(|part| fs::rename(part.path(), self.target.join(part.file_name())))
            };
            fs::read_dir(&self.hidden).and_then(|mut parts| parts.try_for_each(move_out))
        } else {
            fs::rename(&self.hidden, &self.target)
        };
        moved.with_context(|| format!("cannot write {}", self.target.display()))?;
        // The parts are in place by now, and not every system can sync a folder.
        for folder in [&self.target, folder_of(&self.target)] {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

fn write_part(mut file: File, blocks: Receiver<Vec<u8>>) -> io::Result<()> {
    let mut writeback = Writeback::default();
    for block in blocks {
        file.write_all(&block)?;
        writeback.advance(&file, block.len())?;
    }
    file.sync_all().and(writeback.wait())
}

impl Write for Part {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let block = &bytes[..bytes.len().min(LARGEST_BLOCK)];
        // The part's thread has the cause, which `sync` reports.
        self.0.send(block.to_vec()).map_err(|_| io::Error::other("a part could not be written"))?;
        Ok(block.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
