//! The macros with which a parameter is declared, once.

/// Declares a section of the scene. Each field gives its help, type, default and [`Control`](super::Control);
/// the RON form, slider, tooltip, range check, `--set` key and reference page all follow.
/// The name after `as` stands for the section itself, for controls that depend on their neighbours.
macro_rules! section {
    (
        $(#[doc = $section_doc:literal])+
        pub struct $name:ident $(as $this:ident)? {
            $( $(#[doc = $help:literal])+ $field:ident: $kind:ty = $default:expr => $control:expr, )+
        }
    ) => {
        $(#[doc = $section_doc])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $( $(#[doc = $help])+ pub $field: $kind, )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default, )+ }
            }
        }

        impl $crate::scene::Field for $name {
            fn collect<'a>(&'a mut self, place: $crate::scene::Place, into: &mut Vec<$crate::scene::Parameter<'a>>) {
                $( let $this = &*self; )?
                let [$( $field ),+] = [$( place.child(stringify!($field), concat!($( $help ),+).trim(), $control) ),+];
                $( $crate::scene::Field::collect(&mut self.$field, $field, into); )+
            }
        }
    };
}

/// Declares an enum that a parameter chooses from. Each variant's doc comment is its tooltip.
macro_rules! choice {
    (
        $(#[doc = $enum_doc:literal])+
        pub enum $name:ident { $( $(#[doc = $help:literal])+ $variant:ident, )+ }
    ) => {
        $(#[doc = $enum_doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $( $(#[doc = $help])+ $variant, )+ }

        impl $name {
            /// Every variant, in the order of declaration.
            pub const ALL: &[Self] = &[$( Self::$variant ),+];
        }

        impl $crate::scene::Choice for $name {
            fn variants(&self) -> &'static [$crate::scene::Variant] {
                const VARIANTS: &[$crate::scene::Variant] = &[$( $crate::scene::Variant {
                    name: stringify!($variant),
                    help: concat!($( $help ),+).trim_ascii(),
                } ),+];
                VARIANTS
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn choose(&mut self, index: usize) {
                *self = Self::ALL[index];
            }
        }

        impl $crate::scene::Field for $name {
            fn collect<'a>(&'a mut self, place: $crate::scene::Place, into: &mut Vec<$crate::scene::Parameter<'a>>) {
                into.push(place.holding($crate::scene::Value::Choice(self)));
            }
        }
    };
}

pub(crate) use {choice, section};
