//! Writes JSON. The library has no other use for it, and so takes no crate for it.

use std::fmt::Write;

#[derive(Clone)]
pub(super) enum Json {
    /// A number, a boolean or a string, as it is written.
    Literal(String),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

impl From<&str> for Json {
    /// The vocabulary's texts have no control characters.
    fn from(text: &str) -> Self {
        Self::Literal(format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
    }
}

impl From<f64> for Json {
    fn from(number: f64) -> Self {
        Self::Literal(number.to_string())
    }
}

impl From<bool> for Json {
    fn from(flag: bool) -> Self {
        Self::Literal(flag.to_string())
    }
}

impl<T: Into<Json>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Json {
    /// An object with one key.
    pub fn of(key: &'static str, value: impl Into<Json>) -> Self {
        Self::Object(vec![(key, value.into())])
    }

    /// Sets a key of an object.
    pub fn with(mut self, key: &'static str, value: impl Into<Json>) -> Self {
        if let Self::Object(entries) = &mut self {
            entries.retain(|entry| entry.0 != key);
            entries.push((key, value.into()));
        }
        self
    }

    /// What holds only literals goes on one line.
    pub fn write(&self, text: &mut String, depth: usize) {
        let (brackets, entries) = match self {
            Self::Literal(literal) => return text.push_str(literal),
            Self::List(items) => (['[', ']'], Vec::from_iter(items.iter().map(|it| (None, it)))),
            Self::Object(entries) => {
                (['{', '}'], entries.iter().map(|(key, value)| (Some(key), value)).collect())
            }
        };
        let is_flat = entries.iter().all(|(_, value)| matches!(value, Self::Literal(_)));
        let gap = |depth| if is_flat { " ".into() } else { format!("\n{}", "  ".repeat(depth)) };
        text.push(brackets[0]);
        for (index, (key, value)) in entries.into_iter().enumerate() {
            _ = write!(text, "{}{}", if index > 0 { "," } else { "" }, gap(depth + 1));
            if let Some(key) = key {
                _ = write!(text, "\"{key}\": ");
            }
            value.write(text, depth + 1);
        }
        _ = write!(text, "{}{}", gap(depth), brackets[1]);
    }
}
