//! Custom properties, as a file saves them and as Tiled shows them.

use std::collections::BTreeMap;

use super::element::Element;
use super::project::{Class, Project};
use crate::error::Result;
use crate::formats::blueprint::folder::Folder;
use crate::formats::blueprint::values::{Values, property_name};

/// Values by name. A blank one stays, as it hides what would be inherited.
type Named = BTreeMap<String, String>;

/// The members of a property whose type is a class count as properties in their own right.
#[derive(Clone, Default)]
pub struct Properties {
    saved: Named,
    /// With what the project adds: defaults, and the names that enums' numbers stand for.
    shown: Named,
}

impl Properties {
    /// Files are relative to `folder`.
    pub fn of(owner: &Element, folder: &Folder, project: &Project) -> Result<Self> {
        let mut properties = Self::default();
        properties.add(owner, None, folder, project)?;
        Ok(properties)
    }

    /// These, and those of `under` that they do not hide.
    pub fn over(self, under: &Self) -> Self {
        let mut all = under.clone();
        all.saved.extend(self.saved);
        all.shown.extend(self.shown);
        all
    }

    pub fn with_defaults<'a>(mut self, defaults: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        for (name, value) in defaults {
            self.shown
                .entry(name.into())
                .or_insert_with(|| value.into());
        }
        self
    }

    pub fn shown(&self) -> Values {
        filled_in(&self.shown)
    }

    /// The values without the project, if it makes any difference.
    pub fn without_project(&self) -> Option<Values> {
        (self.saved != self.shown).then(|| self.saved())
    }

    pub fn saved(&self) -> Values {
        filled_in(&self.saved)
    }

    /// `class` is the type of `owner`, if that is itself a property.
    fn add(
        &mut self,
        owner: &Element,
        class: Option<&Class>,
        folder: &Folder,
        project: &Project,
    ) -> Result<()> {
        for property in owner.all("property") {
            let member = class.and_then(|class| class.member(property.name()));
            let type_in = |attribute| property.text(attribute).or_else(|| member?.text(attribute));
            let custom_type = type_in("propertytype").unwrap_or_default();
            let inner_class = project.class(custom_type, "property");
            for (name, value) in inner_class.into_iter().flat_map(Class::defaults) {
                self.shown
                    .entry(name.into())
                    .or_insert_with(|| value.into());
            }
            self.add(property, inner_class, folder, project)?;

            let is_class = type_in("type") == Some("class") || property.all("property").count() > 0;
            if property.name().is_empty() || is_class {
                continue;
            }
            let value = match value_of(property) {
                file if type_in("type") == Some("file") && !file.is_empty() => {
                    folder.absolute(&file)?
                }
                value => value,
            };
            let name = property_name(property.name());
            let choice = project.choice(custom_type, &value);
            self.shown
                .insert(name.clone(), choice.unwrap_or_else(|| value.clone()));
            self.saved.insert(name, value);
        }
        Ok(())
    }
}

/// A list is its items with commas between them.
fn value_of(property: &Element) -> String {
    let items = Vec::from_iter(property.all("item").map(value_of));
    if items.is_empty() {
        property.text("value").unwrap_or_default().trim().into()
    } else {
        items.join(",")
    }
}

fn filled_in(named: &Named) -> Values {
    let mut values = Values::default();
    for (name, value) in named {
        values.set(name, value);
    }
    values
}
