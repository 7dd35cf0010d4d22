//! A wire in Tiled may lead to an object's name or number. In a text map it leads to an `id`.

use std::collections::HashSet;

use crate::Object;
use crate::formats::blueprint::Blueprint;
use crate::formats::blueprint::register::Owner;
use crate::level::MapData;

pub struct Ids<'a> {
    data: &'a MapData,
    /// What any wire leads to, in lower case.
    targets: HashSet<String>,
}

impl<'a> Ids<'a> {
    pub fn of(blueprint: &'a Blueprint) -> Self {
        let things = blueprint.spawns.iter().map(|(_, spawn, _)| &spawn.thing);
        let lists = things.filter_map(|thing| thing.property("target"));
        let targets = lists.flat_map(|list| list.split([',', ';', ' ']).chain([list]));
        Self {
            data: &blueprint.register.data,
            targets: targets.map(|name| name.trim().to_lowercase()).collect(),
        }
    }

    pub fn of_owner(&self, owner: Owner) -> Option<String> {
        self.of_object(&self.data.objects[owner?])
    }

    pub fn of_object(&self, object: &Object) -> Option<String> {
        let own = object.property("id").filter(|id| !id.is_empty());
        let others = [
            Some(object.name().to_owned()),
            object.id().map(|it| it.to_string()),
        ];
        let is_target =
            |name: &String| !name.is_empty() && self.targets.contains(&name.to_lowercase());
        own.map(String::from)
            .or(others.into_iter().flatten().find(is_target))
    }

    /// A list of targets, with each object's number turned into its id.
    pub fn renamed(&self, targets: &str) -> String {
        let id = |name: &str| {
            let number = name
                .trim()
                .parse()
                .ok()
                .filter(|_| !self.data.names.contains_key(name))?;
            self.of_owner(self.data.ids.get(&number).copied())
        };
        Vec::from_iter(
            targets
                .split(',')
                .map(|name| id(name).unwrap_or(name.into())),
        )
        .join(",")
    }
}
