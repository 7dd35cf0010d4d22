//! A project as one run of bytes: a snapshot for storage, a link to share, or a zip to download.
//!
//! A *bundle* is a line of JSON that lists the files, and then the files themselves. A snapshot is
//! `gridcast project 1`, a line end and a bundle. A link is `1.` and a bundle, deflated, in Base64.

use std::collections::BTreeSet;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use gridcast::internal::has_extension;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;

use super::campaign::{CAMPAIGN_FILE, CampaignFile};
use super::{File, FileTable, Project, paths, pictures};
use crate::editor::document::Part;

const VERSION: u32 = 1;
const SNAPSHOT_MARK: &str = "gridcast project ";
/// Every browser takes an address of this length.
const MOST_LINK_CHARACTERS: usize = 60_000;
const MOST_UNPACKED_BYTES: usize = 2 << 20;
const MOST_LINK_FILES: usize = 256;
const MAP_EXTENSIONS: [&str; 3] = ["map", "txt", "csv"];
const DAMAGED_LINK: &str = "the link is damaged or cut short; ask for it again";

#[derive(Debug, Serialize)]
pub struct Link {
    /// It needs no escapes in an address.
    pub text: String,
    /// What did not fit, as sentences.
    pub left_out: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    /// Each name, with the file's length.
    files: Vec<(String, usize)>,
    levels: Vec<String>,
    /// The level that is shown, from 0.
    #[serde(default)]
    shown: usize,
}

impl Project {
    fn bundle(&self, shown: usize) -> Vec<u8> {
        let mut files = self.files();
        files.retain(|(name, _)| name != CAMPAIGN_FILE || self.is_campaign());
        let header = Header {
            files: files
                .iter()
                .map(|(name, bytes)| (name.clone(), bytes.len()))
                .collect(),
            levels: self.level_names(),
            shown: self.number_of(shown),
        };
        let header = serde_json::to_vec(&header).expect("names and numbers can be written");
        [header, b"\n".into()]
            .into_iter()
            .chain(files.into_iter().map(|(_, bytes)| bytes))
            .flatten()
            .collect()
    }

    /// With the level to show.
    fn from_bundle(bundle: &[u8], most_files: usize) -> Result<(Self, usize)> {
        let mut pieces = bundle.splitn(2, |&byte| byte == b'\n');
        let header: Header = serde_json::from_slice(pieces.next().unwrap_or_default())
            .ok()
            .context("it has no list of files")?;
        ensure!(
            header.files.len().max(header.levels.len()) <= most_files,
            "it has more than {most_files} files"
        );
        let (mut files, mut rest) = (FileTable::new(), pieces.next().unwrap_or_default());
        for (name, length) in header.files {
            let bytes = rest.split_off(..length).context("it is cut short")?;
            files.insert(name, bytes.into());
        }
        let is_map =
            |name: &String| files.contains_key(name) && !name.eq_ignore_ascii_case(CAMPAIGN_FILE);
        ensure!(
            header.levels.iter().all(is_map),
            "it lacks one of its levels"
        );
        let campaign = files
            .get(CAMPAIGN_FILE)
            .map(|bytes| CampaignFile::read(bytes, &header.levels));
        Ok((
            Self::assemble(files, &header.levels, campaign.unwrap_or_default())?,
            header.shown,
        ))
    }

    pub fn snapshot(&self, shown: usize) -> Vec<u8> {
        [
            format!("{SNAPSHOT_MARK}{VERSION}\n").into_bytes(),
            self.bundle(shown),
        ]
        .concat()
    }

    pub fn from_snapshot(snapshot: &[u8]) -> Result<(Self, usize)> {
        let rest = snapshot
            .strip_prefix(SNAPSHOT_MARK.as_bytes())
            .context("this is not a saved project")?;
        let mut pieces = rest.splitn(2, |&byte| byte == b'\n');
        check_version(
            "saved project",
            &String::from_utf8_lossy(pieces.next().unwrap_or_default()),
        )?;
        Self::from_bundle(pieces.next().unwrap_or_default(), usize::MAX)
            .context("the saved project cannot be opened")
    }

    /// The whole project if it fits, and else the level that is shown.
    pub fn link(&self, shown: usize) -> Result<Link> {
        self.check_fit_for_link()?;
        if let Some(text) = self.link_text(shown)? {
            return Ok(Link {
                text,
                left_out: Vec::new(),
            });
        }
        let Some(text) = self.only(shown)?.link_text(0)? else {
            bail!(
                "this level and its pictures do not fit in a link of {MOST_LINK_CHARACTERS} characters; send its download instead"
            );
        };
        let left_out = "The whole project does not fit in a link, so this one holds only the level that is shown.";
        Ok(Link {
            text,
            left_out: vec![left_out.into()],
        })
    }

    fn link_text(&self, shown: usize) -> Result<Option<String>> {
        let bundle = self.bundle(shown);
        let files = self.roster.others.len() + self.roster.levels.len() + 1;
        if bundle.len() > MOST_UNPACKED_BYTES || files > MOST_LINK_FILES {
            return Ok(None);
        }
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&bundle)?;
        let text = format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(encoder.finish()?));
        Ok(Some(text).filter(|text| text.len() <= MOST_LINK_CHARACTERS))
    }

    /// One level, with the files that it needs.
    fn only(&self, shown: usize) -> Result<Self> {
        let (_, level) = self.load(shown, 1)?;
        let pack = crate::game::Pack::for_level(&level, None)?;
        let name_of = |path: &Path| paths::parts(path).join("/").to_lowercase();
        let needed = BTreeSet::from_iter(
            level
                .sources()
                .iter()
                .chain(&pack.sources)
                .map(|it| name_of(it)),
        );
        let music = level
            .property("music")
            .map(|it| it.rsplit(['/', '\\']).next().unwrap_or(it).to_lowercase());
        let mut files = FileTable::clone(&self.roster.others);
        files.retain(|name, _| {
            let name = name.to_lowercase();
            needed.contains(&name) || music.as_deref() == Some(&name[paths::folder(&name).len()..])
        });
        let mut document = self.documents[shown].clone();
        for setting in ["next", "secret_next"] {
            document.define(Part::Settings, setting, None)?;
        }
        files.insert(document.name.clone(), document.bytes().into());
        let mut settings = self.roster.campaign.settings.clone();
        settings.remove("ending");
        Self::assemble(files, &[document.name], CampaignFile::of(settings))
    }

    /// A link comes from a stranger, so each size is checked before anything of that size is made.
    pub fn from_link(link: &str) -> Result<(Self, usize)> {
        let link = link.trim();
        ensure!(
            link.len() <= MOST_LINK_CHARACTERS,
            "the link is past the limit of {MOST_LINK_CHARACTERS} characters"
        );
        let (version, text) = link
            .split_once('.')
            .context("this is not a link to a level")?;
        check_version("link", version)?;
        let packed = URL_SAFE_NO_PAD.decode(text).ok().context(DAMAGED_LINK)?;
        let mut bundle = Vec::new();
        let mut unpacker = DeflateDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES as u64 + 1);
        unpacker
            .read_to_end(&mut bundle)
            .ok()
            .context(DAMAGED_LINK)?;
        ensure!(
            bundle.len() <= MOST_UNPACKED_BYTES,
            "unpacked, the link is past the limit of {} MiB",
            MOST_UNPACKED_BYTES >> 20
        );
        let opened =
            Self::from_bundle(&bundle, MOST_LINK_FILES).context("the link cannot be opened")?;
        opened.0.check_fit_for_link().map(|()| opened)
    }

    /// What a link holds ends up in its visitor's downloads, so it has no program and no page.
    fn check_fit_for_link(&self) -> Result<()> {
        let is_fit = |name: &String| {
            let extensions = [&MAP_EXTENSIONS[..], &pictures::EXTENSIONS, &["toml"]].concat();
            has_extension(Path::new(name), &extensions) || crate::sound::is_file(name)
        };
        let mut names = self
            .level_names()
            .into_iter()
            .chain(self.roster.others.keys().cloned());
        match names.find(|name| !is_fit(name)) {
            Some(name) => bail!(
                "a link holds only maps, packs, pictures and sounds, and {name:?} is not named as one"
            ),
            None => Ok(()),
        }
    }

    pub fn download(&self) -> Result<File> {
        let first = &self.documents[self.roster.levels[0]];
        if !self.is_campaign() && self.roster.others.is_empty() {
            return Ok((
                first.name[paths::folder(&first.name).len()..].into(),
                first.bytes(),
            ));
        }
        let name = self
            .roster
            .campaign
            .settings
            .get("name")
            .map_or(paths::stem(&first.name), |it| it);
        Ok((format!("{}.zip", paths::plain(name)), zip(&self.files())?))
    }
}

fn check_version(what: &str, version: &str) -> Result<()> {
    match version.parse::<u32>() {
        Ok(VERSION) => Ok(()),
        Ok(newer) if newer > VERSION => {
            bail!("this {what} is of version {newer}, and needs a newer gridcast")
        }
        _ => bail!("this is not a {what} of gridcast's"),
    }
}

/// The same files always give the same bytes.
pub fn zip(files: &[File]) -> Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        paths::check(name)?;
        writer.start_file(
            name,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated),
        )?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
