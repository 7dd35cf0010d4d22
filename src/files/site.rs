//! A web site in place of the disk, which a page does not have. A site gives a file by its name, and
//! cannot say what a folder holds.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Kind;
use super::tree::{TOP, split};

/// The only sign that a name on a site is a folder's.
const FOLDER_MARK: &str = "campaign.toml";

/// Gives the file at a path such as `maps/keep.map`, or `None` if there is none.
type Fetch = dyn Fn(&str) -> io::Result<Option<Vec<u8>>>;

thread_local! {
    static MOUNTED: RefCell<Option<Site>> = const { RefCell::new(None) };
}

/// From now on, this thread's [`Files::disk`](crate::Files::disk) reads through `fetch`. It may ask
/// for a file several times, and never for a path with `..` or a leading slash.
pub fn mount_site(fetch: impl Fn(&str) -> io::Result<Option<Vec<u8>>> + 'static) {
    MOUNTED.set(Some(Site(Rc::new(fetch))));
}

#[derive(Clone)]
pub(super) struct Site(Rc<Fetch>);

impl Site {
    pub fn mounted() -> Option<Self> {
        MOUNTED.with_borrow(Clone::clone)
    }

    pub fn kind(&self, path: &Path) -> io::Result<Kind> {
        if let Some(bytes) = self.fetch(path)? {
            let length = bytes.len() as u64;
            return Ok(Kind::File { length });
        }
        if path.extension().is_some() {
            return Err(missing("there is no such file on this site"));
        }
        let mark = self.fetch(&path.join(FOLDER_MARK))?;
        mark.map(|_| Kind::Folder).ok_or_else(|| {
            missing(
                "there is no such file on this site; a folder needs a campaign.toml, or else zip it",
            )
        })
    }

    pub fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = self.fetch(path)?.ok_or(io::ErrorKind::NotFound)?;
        bytes.truncate(length.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    pub fn unlistable() -> io::Error {
        io::Error::other("a site cannot say what a folder holds")
    }

    pub fn absolute(path: &Path) -> PathBuf {
        Path::new(TOP).join(path)
    }

    fn fetch(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        let within = path.strip_prefix(TOP).unwrap_or(path);
        let parts = split(&within.to_string_lossy())
            .ok_or_else(|| io::Error::other("the path leads outside the site"))?;
        // Hosts keep such names to themselves, and take a request for `.git` as an attack.
        let is_hidden = parts.iter().any(|part| part.starts_with('.'));
        if parts.is_empty() || is_hidden {
            return Ok(None);
        }
        self.0(&parts.join("/"))
    }
}

fn missing(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Campaign, Frame};

    /// Runs on a thread of its own, whose disk is a site with a campaign. Gives what was asked for.
    fn with_site(test: impl FnOnce() + Send + 'static) -> Vec<String> {
        let run = || {
            let asked = Rc::new(RefCell::new(Vec::new()));
            let log = asked.clone();
            mount_site(move |path| {
                log.borrow_mut().push(path.to_owned());
                Ok(match path {
                    "keep/campaign.toml" => {
                        Some("version = 1\npack = 'a.toml'\nlevels = ['maps/hall.map']".into())
                    }
                    "keep/maps/hall.map" => {
                        Some("version = 1\n[legend]\nW = wall ../wall.png\n[grid]\nW>.W".into())
                    }
                    "keep/wall.png" => Frame::from_rgba(1, 1, &[9; 4]).unwrap().to_png().ok(),
                    _ => None,
                })
            });
            test();
            asked.take()
        };
        std::thread::spawn(run).join().unwrap()
    }

    #[test]
    fn a_campaign_is_fetched_with_what_it_names() {
        let asked = with_site(|| {
            let level = Campaign::open("keep").unwrap().level(1, 3).unwrap();
            let pack = Path::new(level.property("pack").unwrap());
            assert_eq!(pack, Path::new("/keep/a.toml"));
        });
        assert!(asked.contains(&"keep/wall.png".into()), "{asked:?}");
    }

    #[test]
    fn nothing_is_asked_for_outside_the_site() {
        let asked = with_site(|| {
            let refusal = |path: &str| Campaign::open(path).unwrap_err().to_string();
            assert_eq!(
                refusal("../a.map"),
                "../a.map: the path leads outside the site"
            );
            assert!(refusal("//elsewhere/a.map").contains("no such file on this site"));
            assert!(refusal(".git/a.map").contains("no such file on this site"));
        });
        let is_plain = |path: &String| !path.starts_with(['/', '.']) && !path.contains("..");
        assert!(asked.iter().all(is_plain), "{asked:?}");
    }
}
