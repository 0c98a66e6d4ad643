//! The values of a TOML file, without its spelling.

use indexmap::IndexMap;

/// It keeps its keys in order, but the order makes no difference to equality.
pub type Table = IndexMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(Table),
    /// A date, `inf` or `nan`, as it is written. No key of a behaviour takes one.
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The way from the top of a file to one of its values.
pub type Path = Vec<Step>;

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Table(Table::new())
    }
}

impl Value {
    /// `None` if the text is not TOML.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self::of_table(toml_edit::Document::parse(text).ok()?.as_table()))
    }

    fn of_table(table: &dyn toml_edit::TableLike) -> Self {
        let item = |item: &toml_edit::Item| match item {
            toml_edit::Item::Value(value) => Self::of_value(value),
            toml_edit::Item::Table(table) => Self::of_table(table),
            toml_edit::Item::ArrayOfTables(tables) => {
                Self::List(tables.iter().map(|table| Self::of_table(table)).collect())
            }
            toml_edit::Item::None => Self::default(),
        };
        Self::Table(table.iter().map(|(key, value)| (key.into(), item(value))).collect())
    }

    fn of_value(value: &toml_edit::Value) -> Self {
        use toml_edit::Value::*;
        match value {
            String(text) => Self::Text(text.value().clone()),
            Integer(whole) => Self::Number(*whole.value() as f64),
            Float(number) if number.value().is_finite() => Self::Number(*number.value()),
            Float(number) => Self::Other(number.value().to_string().to_lowercase()),
            Boolean(flag) => Self::Flag(*flag.value()),
            Datetime(date) => Self::Other(date.value().to_string()),
            Array(items) => Self::List(items.iter().map(Self::of_value).collect()),
            InlineTable(table) => Self::of_table(table),
        }
    }

    /// A table with one key.
    pub fn pair(key: &str, value: Self) -> Self {
        Self::Table(Table::from([(key.into(), value)]))
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn list_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// None unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// None unless it is a table.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.table().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.table_mut()?.get_mut(key)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.items().get(*index),
        })
    }

    pub fn at_mut(&mut self, path: &[Step]) -> Option<&mut Self> {
        path.iter().try_fold(self, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.list_mut()?.get_mut(*index),
        })
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Key(key) => formatter.write_str(&crate::output::printable(key)),
            Self::Index(index) => write!(formatter, "{}", index + 1),
        }
    }
}
