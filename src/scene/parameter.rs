//! A uniform view of the scene's typed fields, for the panels, `--set` and the range check.

use std::any::Any;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// How a parameter is shown, and which values it allows.
#[derive(Clone, Debug)]
pub struct Control {
    pub label: &'static str,
    pub unit: &'static str,
    /// What a number may be.
    pub range: RangeInclusive<f64>,
    /// What the slider spans, where that is less than the range. Typed values may go beyond it.
    pub slider_span: Option<RangeInclusive<f64>>,
    pub logarithmic: bool,
    /// Shown at the top of the panel, outside its section.
    pub essential: bool,
    /// False while the parameter belongs to another mode (another shape, say), and so is left out of the panel.
    pub shown: bool,
    /// Why the parameter has no effect at present.
    pub disabled_because: Option<&'static str>,
}

/// Starts the description of a parameter or a section.
pub fn control(label: &'static str) -> Control {
    Control {
        label,
        unit: "",
        range: f64::MIN..=f64::MAX,
        slider_span: None,
        logarithmic: false,
        essential: false,
        shown: true,
        disabled_because: None,
    }
}

impl Control {
    pub fn range(self, least: f64, most: f64) -> Self {
        Self { range: least..=most, ..self }
    }

    pub fn slider(self, least: f64, most: f64) -> Self {
        Self { slider_span: Some(least..=most), ..self }
    }

    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub fn essential(self) -> Self {
        Self { essential: true, ..self }
    }

    pub fn shown_if(self, shown: bool) -> Self {
        Self { shown, ..self }
    }

    pub fn enabled_if(self, enabled: bool, otherwise: &'static str) -> Self {
        Self { disabled_because: self.disabled_because.or((!enabled).then_some(otherwise)), ..self }
    }
}

/// One variant of a [`Choice`].
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub name: &'static str,
    pub help: &'static str,
}

impl Variant {
    /// The name as a person would write it.
    pub fn label(&self) -> String {
        match self.name {
            "AgX" => self.name.into(),
            "Aces" | "Rk4" | "Rk45" => self.name.to_uppercase(),
            "PaczynskiWiita" => "Paczyński–Wiita".into(),
            "SemiImplicitEuler" => "Semi-implicit Euler".into(),
            "MultiCluster" => "Multi-cluster".into(),
            name => {
                let spell = |(index, letter): (usize, char)| match index > 0 && letter.is_uppercase() {
                    true => format!(" {}", letter.to_lowercase()),
                    false => letter.into(),
                };
                name.char_indices().map(spell).collect()
            }
        }
    }
}

/// An enum declared with `choice!`.
pub trait Choice {
    fn variants(&self) -> &'static [Variant];
    fn index(&self) -> usize;
    fn choose(&mut self, index: usize);

    fn label(&self) -> String {
        self.variants()[self.index()].label()
    }
}

/// A structured value, such as a list, that has an editor of its own and is set as a piece of RON.
pub trait Structured: Serialize + DeserializeOwned + Clone + Any {
    /// What a valid value looks like, in words that follow "must be".
    const ALLOWED: &'static str;

    fn is_valid(&self) -> bool;
}

/// A [`Structured`] value with its type erased.
pub trait Data: Any {
    fn to_ron(&self) -> String;
    fn set_from_ron(&mut self, text: &str) -> Option<()>;
    /// Does nothing if `other` is of another type.
    fn copy_from(&mut self, other: &dyn Data);
    fn allowed(&self) -> &'static str;
    fn holds_valid_value(&self) -> bool;
}

impl<T: Structured> Data for T {
    fn to_ron(&self) -> String {
        super::preset::ron_options().to_string(self).expect("plain data serialises")
    }

    fn set_from_ron(&mut self, text: &str) -> Option<()> {
        *self = super::preset::ron_options().from_str(text).ok()?;
        Some(())
    }

    fn copy_from(&mut self, other: &dyn Data) {
        if let Some(other) = (other as &dyn Any).downcast_ref() {
            self.clone_from(other);
        }
    }

    fn allowed(&self) -> &'static str {
        T::ALLOWED
    }

    fn holds_valid_value(&self) -> bool {
        self.is_valid()
    }
}

/// A borrowed field of the scene.
pub enum Value<'a> {
    Real(&'a mut f64),
    /// `None` is "auto": the value follows from others.
    OptionalReal(&'a mut Option<f64>),
    Count(&'a mut u32),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Choice),
    /// Absolute in memory, and relative to the preset in a file.
    File(&'a mut Option<PathBuf>),
    Data(&'a mut dyn Data),
}

impl Value<'_> {
    /// Takes the value that the same field has in another scene.
    pub fn copy_from(&mut self, other: &Value<'_>) {
        match (self, other) {
            (Value::Real(own), Value::Real(other)) => **own = **other,
            (Value::OptionalReal(own), Value::OptionalReal(other)) => **own = **other,
            (Value::Count(own), Value::Count(other)) => **own = **other,
            (Value::Flag(own), Value::Flag(other)) => **own = **other,
            (Value::Choice(own), Value::Choice(other)) => own.choose(other.index()),
            (Value::File(own), Value::File(other)) => own.clone_from(other),
            (Value::Data(own), Value::Data(other)) => own.copy_from(&**other),
            _ => unreachable!("a field has one type"),
        }
    }
}

/// A field of the scene together with its declaration.
pub struct Parameter<'a> {
    /// The field's path in the RON file, such as `hole.spin`.
    pub key: String,
    /// The label of the section that directly holds it.
    pub section: &'static str,
    pub help: &'static str,
    pub control: Control,
    pub value: Value<'a>,
}

/// Where a field stands in the scene.
pub struct Place {
    key: String,
    section: &'static str,
    help: &'static str,
    control: Control,
}

impl Place {
    pub(super) fn root(label: &'static str) -> Self {
        Self { key: String::new(), section: "", help: "", control: control(label) }
    }

    /// The place of a field of this section. What hides or disables a section does the same to its fields.
    pub(super) fn child(&self, name: &str, help: &'static str, mut control: Control) -> Self {
        control.shown &= self.control.shown;
        control.disabled_because = self.control.disabled_because.or(control.disabled_because);
        let key = if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) };
        Self { key, section: self.control.label, help, control }
    }

    pub(super) fn holding(self, value: Value<'_>) -> Parameter<'_> {
        Parameter { key: self.key, section: self.section, help: self.help, control: self.control, value }
    }
}

/// A type that a section can hold: a single value, or another section.
pub trait Field {
    fn collect<'a>(&'a mut self, place: Place, into: &mut Vec<Parameter<'a>>);
}

macro_rules! single_values {
    ($( $kind:ty => $variant:ident ),+) => {$(
        impl Field for $kind {
            fn collect<'a>(&'a mut self, place: Place, into: &mut Vec<Parameter<'a>>) {
                into.push(place.holding(Value::$variant(self)));
            }
        }
    )+};
}

single_values!(f64 => Real, Option<f64> => OptionalReal, u32 => Count, bool => Flag, Option<PathBuf> => File);

impl<T: Structured> Field for T {
    fn collect<'a>(&'a mut self, place: Place, into: &mut Vec<Parameter<'a>>) {
        into.push(place.holding(Value::Data(self)));
    }
}
