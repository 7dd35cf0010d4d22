//! Every class, property and setting, with its sort of field and its meaning. `schema.toml` has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub struct Schema {
    pub classes: Vec<Class<Field>>,
    pub settings: Vec<Field>,
    pub campaign: Vec<Field>,
}

#[derive(Serialize, Deserialize)]
pub struct Class<F> {
    pub name: String,
    meaning: String,
    pub fields: Vec<F>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Field {
    #[serde(default)]
    pub name: String,
    pub meaning: String,
    /// What holds if it is left out.
    #[serde(default)]
    usual: String,
    #[serde(flatten)]
    pub input: Input,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Input {
    Flag,
    Text,
    Colour {
        #[serde(default)]
        or_none: bool,
    },
    Heading,
    Picture {
        group: String,
        #[serde(default)]
        also: Vec<String>,
    },
    Number {
        min: f64,
        max: f64,
        step: f64,
    },
    Choice {
        choices: Vec<String>,
        #[serde(default)]
        open: bool,
    },
}

/// As it is written. Lists name their fields, which may be shared.
#[derive(Deserialize)]
struct Source {
    /// A key is the field's name, and perhaps `/` and a word that tells it from its namesakes.
    fields: BTreeMap<String, Field>,
    /// Lists that a class can take in whole.
    groups: BTreeMap<String, Vec<String>>,
    classes: Vec<Class<String>>,
}

impl Source {
    fn fields(&self, keys: &[String]) -> Vec<Field> {
        let fields = keys.iter().flat_map(|key| match self.groups.get(key) {
            Some(group) => self.fields(group),
            None => {
                let name = key.split('/').next().unwrap_or(key).into();
                vec![Field {
                    name,
                    ..self.fields[key].clone()
                }]
            }
        });
        fields.collect()
    }
}

pub fn schema() -> Schema {
    let source: Source = toml::from_str(include_str!("schema.toml")).expect("the schema is valid");
    let class = |class: &Class<String>| Class {
        name: class.name.clone(),
        meaning: class.meaning.clone(),
        fields: source.fields(&class.fields),
    };
    Schema {
        classes: source.classes.iter().map(class).collect(),
        settings: source.fields(&source.groups["SETTINGS"]),
        campaign: source.fields(&source.groups["CAMPAIGN"]),
    }
}
