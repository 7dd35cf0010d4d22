//! The campaign file. Like a map, it is changed only where it must be.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};
use toml::{Spanned, Value};

use super::{Project, Roster};
use crate::editor::document::Encoding;
use crate::editor::history::Act;

pub const CAMPAIGN_FILE: &str = "campaign.toml";
pub const SETTINGS: [&str; 5] = ["name", "ending", "music", "view", "pack"];
const NEW_FILE: &str = "version = 1\n";

#[derive(Clone, Default)]
pub struct CampaignFile {
    pub settings: BTreeMap<String, String>,
    /// The file as it was opened, and the names that its levels then had in the project.
    original: Option<Rc<(Vec<u8>, Vec<String>)>>,
}

impl CampaignFile {
    pub fn of(settings: BTreeMap<String, String>) -> Self {
        Self {
            settings,
            original: None,
        }
    }

    /// For a file that the library has opened.
    pub fn read(bytes: &[u8], levels: &[String]) -> Self {
        let values = entries(&Encoding::decode(bytes).1).into_iter();
        let values = values.filter(|(name, _)| SETTINGS.contains(&&**name));
        Self {
            settings: values
                .filter_map(|(name, it)| Some((name, it.get_ref().as_str()?.into())))
                .collect(),
            original: Some(Rc::new((bytes.into(), levels.into()))),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.settings.is_empty() && self.original.is_none()
    }

    pub fn bytes(&self, levels: &[String]) -> Vec<u8> {
        let (bytes, first_levels) = match self.original.as_deref() {
            Some((bytes, levels)) => (&**bytes, &**levels),
            None => (NEW_FILE.as_bytes(), &[][..]),
        };
        let (encoding, mut text) = Encoding::decode(bytes);
        for name in SETTINGS {
            set(
                &mut text,
                name,
                self.settings.get(name).map(|value| value.as_str().into()),
            );
        }
        if levels != first_levels {
            set(&mut text, "levels", Some(levels.to_vec().into()));
        }
        encoding.encode(&text)
    }
}

fn entries(text: &str) -> BTreeMap<String, Spanned<Value>> {
    toml::from_str(text).unwrap_or_default()
}

fn set(text: &mut String, name: &str, value: Option<Value>) {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    match (entries(text).remove(name), value) {
        (Some(old), Some(new)) if *old.get_ref() != new => {
            text.replace_range(old.span(), &new.to_string())
        }
        (Some(old), None) => {
            let start = text[..old.span().start].rfind('\n').map_or(0, |at| at + 1);
            let is_all = text[old.span().end..].starts_with(line_end);
            text.replace_range(
                start..old.span().end + if is_all { line_end.len() } else { 0 },
                "",
            );
        }
        (None, Some(new)) => {
            let gap = if text.ends_with('\n') { "" } else { line_end };
            text.push_str(&format!("{gap}{name} = {new}{line_end}"));
        }
        _ => {}
    }
}

impl Project {
    pub fn set_campaign(
        &mut self,
        name: &str,
        value: Option<String>,
        acts: &mut Vec<Act>,
    ) -> Result<()> {
        ensure!(
            SETTINGS.contains(&name),
            "a campaign has no setting called {name:?}"
        );
        let mut campaign = self.roster.campaign.clone();
        match value.filter(|value| !value.trim().is_empty()) {
            Some(value) => campaign.settings.insert(name.into(), value),
            None => campaign.settings.remove(name),
        };
        if campaign.settings != self.roster.campaign.settings {
            acts.push(self.set_roster(Roster {
                campaign,
                ..self.roster.clone()
            }));
        }
        Ok(())
    }
}
