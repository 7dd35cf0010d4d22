//! Custom properties as their maker wrote them, for programs to read.

use super::element::Element;
use super::project::{Class, Project};
use crate::Properties;
use crate::formats::blueprint::folder::Folder;
use crate::level::{Property, Sort};

/// Those that `owner` itself has. Files are relative to `folder`.
pub fn properties(owner: &Element, folder: &Folder, project: &Project) -> Properties {
    Context { folder, project }.members(owner, None)
}

struct Context<'a> {
    folder: &'a Folder,
    project: &'a Project,
}

impl Context<'_> {
    /// `class` is the type of `owner`, if that is itself a property.
    fn members(&self, owner: &Element, class: Option<&Class>) -> Properties {
        let member = |element: &Element| {
            let declared = class.and_then(|class| class.member(element.name()));
            self.property(element.name().into(), element, declared)
        };
        Properties::new(owner.all("property").map(member).collect())
    }

    /// JSON saves a member with no type, so that comes from where its class `declared` it.
    fn property(&self, name: String, element: &Element, declared: Option<&Element>) -> Property {
        let type_in = |attribute| {
            element
                .text(attribute)
                .or_else(|| declared?.text(attribute))
        };
        let custom_type = type_in("propertytype").unwrap_or_default();
        let class = self.project.class(custom_type, "property");
        let text = element.text("value").unwrap_or_default();
        let mut property = Property {
            name,
            ..Property::default()
        };
        match type_in("type").unwrap_or_default() {
            sort if sort == "list" || element.all("item").next().is_some() => {
                let item = |(index, item): (usize, _)| self.property(index.to_string(), item, None);
                let items = Vec::from_iter(element.all("item").enumerate().map(item));
                property.value = Vec::from_iter(items.iter().map(|it| it.value.as_str())).join(",");
                (property.sort, property.members) = (Sort::List, Properties::new(items));
            }
            sort if sort == "class" || element.all("property").next().is_some() => {
                property.members = self.members(element, class);
                property.defaults = class.map(|it| it.written.clone()).unwrap_or_default();
            }
            "object" => (property.sort, property.value) = (Sort::Reference, text.into()),
            // A path that leads out of a zip is only text.
            "file" if !text.is_empty() => {
                property.value = self.folder.absolute(text).unwrap_or_else(|_| text.into());
            }
            _ => {
                let choice = self.project.choice(custom_type, text);
                property.value = choice.unwrap_or_else(|| text.into());
            }
        }
        property
    }
}
