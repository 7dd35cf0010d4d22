//! Where bytes come from. Every loader reads through [`Files`], so none of them needs a disk.

pub mod disk;
mod names;
pub(crate) mod search;
pub mod signature;
pub mod site;
pub mod text;
mod tree;
mod zip;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::error::{Error, Result};
use crate::limits;
use tree::Tree;

/// Where a campaign's files are: on the disk, in memory or in a zip. Clones share them.
///
/// In memory and in a zip, names may be in any letter case and have either kind of slash, and no
/// path leads out to the disk.
///
/// ```
/// use gridcast::{Campaign, Files};
/// let files = Files::memory([
///     ("campaign.toml", "version = 1\nlevels = ['maps/hall.map']".as_bytes()),
///     ("maps/hall.map", "#####\n#>..#\n#####".as_bytes()),
/// ])?;
/// let level = Campaign::open_in(&files, "campaign.toml")?.level(1, 3)?;
/// assert_eq!(level.name(), "hall");
/// # Ok::<(), gridcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Files {
    /// `None` is the disk.
    tree: Option<Arc<Tree>>,
    /// The few files that come from the disk although there is a tree, as the user named them.
    from_disk: Arc<BTreeSet<PathBuf>>,
}

/// What a path leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File {
        length: u64,
    },
    Folder,
    /// A pipe or a device.
    Other,
}

impl Files {
    /// The machine's own files. Relative paths start from the working folder.
    ///
    /// ```
    /// let picture = gridcast::Sheet::open_in(&gridcast::Files::disk(), "assets/art/font.png")?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn disk() -> Self {
        Self::of(None)
    }

    /// Files by their relative paths. Their bytes are a `Vec<u8>`, or a static slice that is not copied.
    ///
    /// ```
    /// let map: &[u8] = include_bytes!("../../assets/crawler/dungeon.map");
    /// let files = gridcast::Files::memory([("dungeon.map", map)])?;
    /// let campaign = gridcast::Campaign::open_in(&files, "dungeon.map")?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn memory(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Cow<'static, [u8]>>)>,
    ) -> Result<Self> {
        let mut tree = Tree::in_memory();
        for (path, bytes) in files {
            tree.insert(&path.as_ref().to_string_lossy(), Ok(bytes.into()))?;
        }
        Ok(Self::of(Some(tree)))
    }

    /// Unpacks a zip into memory, as a folder called `name`: its `level.map` is `NAME/level.map`.
    ///
    /// A zip holds at most 10,000 entries and 256 MiB, packed or unpacked. For one on the disk,
    /// [`Campaign::open`](crate::Campaign::open) is enough.
    ///
    /// ```no_run
    /// use gridcast::{Campaign, Files};
    /// # let download: Vec<u8> = Vec::new();
    /// let files = Files::zip("keep.zip", &download)?;
    /// let campaign = Campaign::open_in(&files, "keep.zip")?;
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn zip(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        let name = name.as_ref();
        Self::unpack(name, Path::new(tree::TOP).join(name), bytes)
    }

    /// Reads a whole file, unless it is longer than `max_bytes`. An error names the file.
    ///
    /// ```
    /// let files = gridcast::Files::memory([("Sounds/Door.wav", vec![1, 2, 3])])?;
    /// assert_eq!(files.read("sounds/door.wav", 1 << 20)?, [1, 2, 3]);
    /// # Ok::<(), gridcast::Error>(())
    /// ```
    pub fn read(&self, path: impl AsRef<Path>, max_bytes: u64) -> Result<Vec<u8>> {
        let path = path.as_ref();
        if self.length_of_plain_file(path)? > max_bytes {
            return Err(past_limit(max_bytes).at(path.display()));
        }
        self.read_start(path, max_bytes)
    }

    /// The zip that these files were unpacked from, if they were.
    ///
    /// ```
    /// assert_eq!(gridcast::Files::disk().zip_path(), None);
    /// ```
    pub fn zip_path(&self) -> Option<&Path> {
        self.tree.as_ref()?.zip_path()
    }

    /// The first `length` bytes of a file, or all of a shorter one.
    pub(crate) fn read_start(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        self.length_of_plain_file(path)?;
        let bytes = match self.tree_for(path) {
            Some(tree) => tree
                .bytes(path)
                .map(|bytes| bytes[..length.min(bytes.len() as u64) as usize].to_vec()),
            None => disk::read_start(path, length),
        };
        bytes.map_err(|cause| self.fault(path, cause))
    }

    pub(crate) fn read_text(&self, path: &Path, max_bytes: u64) -> Result<String> {
        text::decode_text(&self.read(path, max_bytes)?, path.display())
    }

    pub(crate) fn kind(&self, path: &Path) -> Result<Kind> {
        self.look_at(path).map_err(|cause| self.fault(path, cause))
    }

    /// A file in a zip exists even if it cannot be unpacked, so that reading it says why.
    pub(crate) fn exists(&self, path: &Path) -> bool {
        match self.tree_for(path) {
            Some(tree) => tree.has(path),
            None => disk::kind(path).is_ok(),
        }
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        matches!(self.look_at(path), Ok(Kind::Folder))
    }

    /// The names of the files and folders in a folder, in order.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<OsString>> {
        self.entries(folder)
            .map_err(|cause| self.fault(folder, cause))
    }

    /// A path as a property, which means the same whatever folder it is joined to.
    pub(crate) fn absolute(&self, path: &Path) -> Result<String> {
        Ok(self.absolute_path(path)?.to_string_lossy().into_owned())
    }

    /// The files that `path` is to be looked for in: those of a zip if it names one or leads through
    /// one, and else these. Only a path that a user gives may do that, and none that a map does.
    pub(crate) fn through_zip(&self, path: &Path) -> Result<Self> {
        let nearest = path.ancestors().find(|ancestor| self.exists(ancestor));
        match nearest.filter(|nearest| zip::is_zip(self, nearest)) {
            Some(zip) => {
                let bytes = self.read(zip, limits::ZIP_BYTES)?;
                Self::unpack(zip, self.absolute_path(zip)?, &bytes)
            }
            None => Ok(self.clone()),
        }
    }

    pub(crate) fn add_from_disk(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        Arc::make_mut(&mut self.from_disk).extend(paths);
    }

    fn of(tree: Option<Tree>) -> Self {
        Self {
            tree: tree.map(Arc::new),
            from_disk: Arc::default(),
        }
    }

    fn unpack(path: &Path, absolute: PathBuf, bytes: &[u8]) -> Result<Self> {
        let mut tree = Tree::in_zip(path.into(), absolute);
        zip::unpack(bytes, &mut tree).map_err(|error| error.at(path.display()))?;
        Ok(Self::of(Some(tree)))
    }

    fn tree_for(&self, path: &Path) -> Option<&Tree> {
        self.tree
            .as_deref()
            .filter(|_| !self.from_disk.contains(path))
    }

    fn look_at(&self, path: &Path) -> io::Result<Kind> {
        match self.tree_for(path) {
            Some(tree) => tree.kind(path),
            None => disk::kind(path),
        }
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let mut names = match self.tree_for(folder) {
            Some(tree) => tree.list(folder),
            None => disk::list(folder),
        }?;
        names.sort();
        Ok(names)
    }

    fn length_of_plain_file(&self, path: &Path) -> Result<u64> {
        match self.kind(path)? {
            Kind::File { length } => Ok(length),
            // Opening a pipe or a device could wait for ever.
            Kind::Folder | Kind::Other => Err(Error::new("not a plain file").at(path.display())),
        }
    }

    fn absolute_path(&self, path: &Path) -> Result<PathBuf> {
        match self.tree_for(path) {
            Some(tree) => Ok(tree.absolute(path)),
            None => disk::absolute(path).map_err(Error::new),
        }
    }
}

/// The disk.
impl Default for Files {
    fn default() -> Self {
        Self::disk()
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.zip_path(), &self.tree) {
            (Some(zip), _) => write!(formatter, "Files::zip({zip:?}, ..)"),
            (None, Some(_)) => formatter.write_str("Files::memory(..)"),
            (None, None) => formatter.write_str("Files::disk()"),
        }
    }
}

fn past_limit(max_bytes: u64) -> Error {
    const MIB: u64 = 1 << 20;
    let limit = if max_bytes.is_multiple_of(MIB) {
        format!("{} MiB", max_bytes / MIB)
    } else {
        format!("{max_bytes} bytes")
    };
    Error::new(format_args!("the file is past the limit of {limit}"))
}
