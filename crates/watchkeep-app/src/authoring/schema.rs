//! The library's JSON Schema, from which the editor takes every key, shape, range and help text.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;
use watchkeep::Behavior;

use super::Value;
use super::inheritance::MARK;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Schema {
    pub description: String,
    pub properties: IndexMap<String, Schema>,
    #[serde(alias = "x-required")]
    pub required: Vec<String>,
    pub min_properties: usize,
    pub max_properties: Option<usize>,
    pub minimum: f64,
    pub maximum: f64,
    #[serde(rename = "x-unit")]
    pub unit: String,
    #[serde(rename = "type")]
    types: Json,
    #[serde(rename = "const")]
    constant: Json,
    #[serde(rename = "enum")]
    words: Vec<String>,
    default: Json,
    any_of: Vec<Schema>,
    items: Option<Box<Schema>>,
    max_items: Option<usize>,
    property_names: Option<Box<Schema>>,
    additional_properties: Option<Others>,
    #[serde(rename = "x-refers-to")]
    refers_to: Option<String>,
    #[serde(rename = "x-declares")]
    declares: Option<String>,
    #[serde(rename = "x-names")]
    names: Option<String>,
    #[serde(rename = "$ref")]
    reference: Option<String>,
    definitions: IndexMap<String, Schema>,
}

/// What a table's unlisted keys may hold.
#[derive(Deserialize)]
#[serde(untagged)]
enum Others {
    Forbidden(#[expect(dead_code, reason = "it is always false")] bool),
    Values(Box<Schema>),
}

/// What one form of a value is. A name comes with the noun for what it names.
pub enum Kind {
    /// One of these.
    Fixed(Vec<Value>),
    Number {
        is_whole: bool,
    },
    /// Two numbers.
    Interval(&'static Schema),
    Reference(&'static str),
    Declaration(&'static str),
    FreeName(&'static str),
    List(&'static Schema),
    Table,
    Map {
        keys: &'static Schema,
        values: &'static Schema,
    },
}

impl Schema {
    pub fn root() -> &'static Self {
        static ROOT: LazyLock<Schema> = LazyLock::new(|| {
            serde_json::from_str(&Behavior::json_schema()).expect("the tests read the schema")
        });
        &ROOT
    }

    /// One of the schema's definitions, such as `rule`.
    pub fn defined(name: &str) -> &'static Self {
        &Self::root().definitions[name]
    }

    /// The ways in which such a value can be written.
    pub fn forms(&'static self) -> Vec<&'static Self> {
        match self.reference.as_deref().and_then(|it| it.rsplit('/').next()) {
            Some(name) => Self::defined(name).forms(),
            None if self.constant == MARK => Vec::new(),
            None if self.types.is_null() && !self.any_of.is_empty() => {
                self.any_of.iter().flat_map(Self::forms).collect()
            }
            None => vec![self],
        }
    }

    /// For one of the [`Schema::forms`].
    pub fn kind(&'static self) -> Kind {
        let name = (self.refers_to.as_deref().map(Kind::Reference))
            .or(self.declares.as_deref().map(Kind::Declaration))
            .or(self.names.as_deref().map(Kind::FreeName));
        match (self.types.as_str(), &self.items, &self.property_names, &self.additional_properties)
        {
            _ if let Some(name) = name => name,
            _ if let Some(constant) = scalar(&self.constant) => Kind::Fixed(vec![constant]),
            (Some("string"), ..) => {
                Kind::Fixed(self.words.iter().map(|it| it.as_str().into()).collect())
            }
            (Some("boolean"), ..) => Kind::Fixed(vec![Value::Flag(true), Value::Flag(false)]),
            (Some(name @ ("number" | "integer")), ..) => {
                Kind::Number { is_whole: name == "integer" }
            }
            (_, Some(end), ..) if self.max_items == Some(2) => Kind::Interval(end),
            (_, Some(item), ..) => Kind::List(item),
            (_, _, Some(keys), Some(Others::Values(values))) => Kind::Map { keys, values },
            _ => Kind::Table,
        }
    }

    /// The form in which that value is written. A fixed word comes before a name.
    pub fn form_of(&'static self, value: &Value) -> Option<&'static Self> {
        let is_fixed =
            |form: &&'static Self| matches!(form.kind(), Kind::Fixed(all) if all.contains(value));
        let fits = |form: &&'static Self| match (form.kind(), value) {
            (Kind::Interval(_), Value::List(ends)) => ends.len() == 2,
            (Kind::Number { .. }, Value::Number(_))
            | (Kind::Reference(_) | Kind::Declaration(_) | Kind::FreeName(_), Value::Text(_))
            | (Kind::List(_), Value::List(_))
            | (Kind::Table | Kind::Map { .. }, Value::Table(_)) => true,
            _ => false,
        };
        let forms = self.forms();
        forms.iter().copied().find(is_fixed).or_else(|| forms.iter().copied().find(fits))
    }

    /// The schema of what a table holds under that key.
    pub fn property(&'static self, key: &str) -> Option<&'static Self> {
        match self.kind() {
            Kind::Map { values, .. } => Some(values),
            _ => self.properties.get(key),
        }
    }

    pub fn default_value(&self) -> Option<Value> {
        scalar(&self.default)
    }

    /// Whether it can be a plain list of new names.
    pub fn is_declaration(&'static self) -> bool {
        let declares = |item: &'static Self| item.forms().iter().any(|it| it.declares.is_some());
        self.forms().iter().any(|form| matches!(form.kind(), Kind::List(item) if declares(item)))
    }

    /// Sets a key of such a table. A new one goes after those that the schema lists before it.
    pub fn set(&self, table: &mut super::Table, key: &str, value: Value) {
        let rank = |key: &str| self.properties.get_index_of(key);
        let index =
            table.keys().rposition(|other| rank(other) < rank(key)).map_or(0, |last| last + 1);
        match table.get_mut(key) {
            Some(old) => *old = value,
            None => _ = table.shift_insert(index, key.into(), value),
        }
    }
}

fn scalar(json: &Json) -> Option<Value> {
    (json.as_bool().map(Value::Flag))
        .or(json.as_f64().map(Value::Number))
        .or(json.as_str().map(Value::from))
}
