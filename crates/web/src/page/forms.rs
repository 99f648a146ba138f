//! The forms that many pages have.

use askama::Template;

use crate::request::Request;

/// A form that narrows a view, and shows the values it was sent.
#[derive(Template)]
#[template(path = "filters.html")]
pub(crate) struct Filters<'a> {
    pub request: &'a Request,
    pub action: &'a str,
    pub button: &'static str,
    pub fields: Vec<Field>,
    /// Folded away until one of them is used.
    pub further: Vec<Field>,
}

impl<'a> Filters<'a> {
    pub fn new(request: &'a Request, fields: Vec<Field>) -> Self {
        Self {
            request,
            action: request.path(),
            button: request.lang.pick("絞り込む", "Filter"),
            fields,
            further: Vec::new(),
        }
    }

    fn value(&self, field: &Field) -> &str {
        self.request.text(field.name).unwrap_or_default()
    }

    fn is_unfolded(&self) -> bool {
        self.further.iter().any(|field| !self.value(field).is_empty())
    }
}

#[derive(Default)]
pub(crate) struct Field {
    pub name: &'static str,
    pub label: &'static str,
    /// The `type` of its input.
    pub kind: &'static str,
    pub example: &'static str,
    /// Values with their labels, which make it a menu.
    pub options: Vec<(String, String)>,
}

impl Field {
    pub fn text(name: &'static str, label: &'static str) -> Self {
        Self { name, label, kind: "text", ..Self::default() }
    }

    /// The main field, `q`.
    pub fn words(label: &'static str, example: &'static str) -> Self {
        Self { kind: "search", example, ..Self::text("q", label) }
    }

    pub fn menu(
        name: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = (impl Into<String>, String)>,
    ) -> Self {
        Self {
            options: options.into_iter().map(|(value, label)| (value.into(), label)).collect(),
            ..Self::text(name, label)
        }
    }
}

/// A button that posts hidden fields.
#[derive(Template)]
#[template(path = "button.html")]
pub(crate) struct Button {
    pub action: String,
    pub label: &'static str,
    pub fields: Vec<(&'static str, String)>,
    /// If there is one, the button is folded away under it.
    pub warning: Option<&'static str>,
}

impl Button {
    pub fn new(action: impl Into<String>, label: &'static str) -> Self {
        Self { action: action.into(), label, fields: Vec::new(), warning: None }
    }
}
