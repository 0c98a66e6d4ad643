//! Macros that derive cloning, hashing, saving and loading from one list of fields.

/// Declares a struct and makes it a `Record` and a `Field`. After each field's type comes one of:
///
/// - `= 7`: hashed, and saved under that tag. A released tag never changes its meaning.
/// - `= 7 if Ages`: the same, but `World::situation` hashes it only at that `Detail` or above.
/// - `= 7 as relative_tick`: the same for a tick number, which `World::situation` hashes as an age.
/// - `= flatten`: a part whose own fields go into this record.
/// - `= derived`: hashed but not saved. `on_load` must compute it.
/// - `= transient`: neither hashed nor saved. It is a cache, or each tick sets it before reading it.
///
/// Two clauses may follow the struct. `needed_if` says whether an agent has this optional part, and
/// `on_load` checks or completes a loaded value.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {$(
            $(#[$field_meta:meta])*
            $field_vis:vis $field:ident: $type:ty = $how:tt $(as $map:ident)? $(if $detail:ident)?,
        )*}
        $(needed_if = $is_needed:expr;)?
        $(on_load = $on_load:expr;)?
    ) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        const _: () = {
            use $crate::checksum::Checksum;
            use $crate::error::Error;
            use $crate::format::{Field, Fields, Reader, Record, Tags, Writer, record_field};

            impl Record for $name {
                const TAGS: Tags = Tags::NONE $(.and(record_field!(tags $how, $type)))*;

                #[inline]
                fn digest_fields(&self, sum: &mut Checksum) {$(
                    if true $(&& sum.detail >= $crate::checksum::Detail::$detail)? {
                        let value = &self.$field;
                        $(let value = &sum.$map(*value);)?
                        record_field!(digest $how, value, sum);
                    }
                )*}

                fn save_fields(&self, writer: &mut Writer) {
                    $(record_field!(save $how, &self.$field, writer);)*
                }

                fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error> {
                    let loaded = Self { $($field: record_field!(load $how, fields)),* };
                    $(
                        let on_load: fn(&mut Self, &Reader<'_>) -> Result<(), Error> = $on_load;
                        let mut loaded = loaded;
                        on_load(&mut loaded, fields.reader)?;
                    )?
                    Ok(loaded)
                }

                $(fn is_needed(fields: &mut Fields<'_, '_>) -> Result<bool, Error> {
                    let is_needed: fn($crate::behavior::Parts, &mut Fields<'_, '_>) -> bool = $is_needed;
                    Ok(is_needed(fields.reader.behavior()?.program().parts(fields.reader.has_grid), fields))
                })?
            }

            impl Field for $name {
                #[inline]
                fn digest(&self, sum: &mut Checksum) {
                    self.digest_fields(sum);
                    sum.end_record();
                }

                fn save(&self, writer: &mut Writer) {
                    writer.map(|writer| self.save_fields(writer));
                }

                fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                    reader.record(Self::TAGS, Self::load_fields)
                }
            }
        };
    };
}
pub(crate) use record;

/// What `record!` does for one field.
#[rustfmt::skip]
macro_rules! record_field {
    (tags flatten, $type:ty) => { <$type>::TAGS };
    (tags $tag:literal, $type:ty) => { Tags::one($tag) };
    (tags $unsaved:ident, $type:ty) => { Tags::NONE };
    (digest flatten, $value:ident, $sum:ident) => { $value.digest_fields($sum) };
    (digest derived, $value:ident, $sum:ident) => { $value.digest($sum) };
    (digest transient, $value:ident, $sum:ident) => { _ = $value };
    (digest $tag:literal, $value:ident, $sum:ident) => { $sum.field($tag, $value) };
    (save flatten, $value:expr, $writer:ident) => { $value.save_fields($writer) };
    (save $tag:literal, $value:expr, $writer:ident) => { $writer.field($tag, $value) };
    (save $unsaved:ident, $value:expr, $writer:ident) => {};
    (load flatten, $fields:ident) => { Record::load_fields($fields)? };
    (load $tag:literal, $fields:ident) => { $fields.get($tag)? };
    (load $unsaved:ident, $fields:ident) => { Default::default() };
}
pub(crate) use record_field;

/// As [`record!`], and also implements `Clone` with [`clone_fields!`].
macro_rules! state {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {$(
            $(#[$field_meta:meta])*
            $field_vis:vis $field:ident: $type:ty = $how:tt $(as $map:ident)? $(if $detail:ident)?,
        )*}
        $($clauses:tt)*
    ) => {
        $crate::format::record! {
            $(#[$meta])*
            $vis struct $name {
                $($(#[$field_meta])* $field_vis $field: $type = $how $(as $map)? $(if $detail)?,)*
            }
            $($clauses)*
        }
        $crate::format::clone_fields!($name { $($field),* });
    };
}
pub(crate) use state;

/// Implements `Clone` so that `clone_from` reuses buffers. A derived one would allocate in every
/// rollback.
macro_rules! clone_fields {
    ($name:ident $(<$item:ident>)? { $($field:ident),* }) => {
        impl $(<$item: Clone>)? Clone for $name $(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_fields;

/// Makes an enum a `Field`, given a tag for each variant. It is saved as an array of the tag and
/// the variant's values. With `default`, that variant is what an absent field means.
macro_rules! variants {
    (
        $name:ident { $($variant:ident $(($($value:ident),*))? = $tag:literal),* $(,)? }
        $(default $default:ident)?
    ) => {
        const _: () = {
            use $crate::checksum::Checksum;
            use $crate::error::Error;
            use $crate::format::{Field, Reader, Tags, Writer};

            // No two variants may share a tag.
            _ = Tags::NONE $(.and(Tags::one($tag + 1)))*;

            impl Field for $name {
                #[inline]
                fn digest(&self, sum: &mut Checksum) {
                    match self {$(Self::$variant $(($($value),*))? => {
                        u8::digest(&$tag, sum);
                        $($($value.digest(sum);)*)?
                    })*}
                }

                fn save(&self, writer: &mut Writer) {
                    match self {$(Self::$variant $(($($value),*))? => {
                        writer.array(1 $(+ [$(stringify!($value)),*].len())?);
                        u8::save(&$tag, writer);
                        $($($value.save(writer);)*)?
                    })*}
                }

                fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                    let length = reader.array()?;
                    match u8::load(reader)? {
                        $($tag if length == 1 $(+ [$(stringify!($value)),*].len())? => {
                            Ok(Self::$variant $(($({ let $value = Field::load(reader)?; $value }),*))?)
                        })*
                        _ => Err($crate::format::unknown_feature()),
                    }
                }

                $(
                    fn is_default(&self) -> bool {
                        matches!(self, Self::$default)
                    }

                    fn default_value() -> Option<Self> {
                        Some(Self::$default)
                    }
                )?
            }
        };
    };
}
pub(crate) use variants;

/// Makes a type a `Field` that is hashed and saved as another one. `load` may refuse a value.
macro_rules! field_as {
    ($name:ty as $plain:ty, save = $save:expr, load = $load:expr) => {
        const _: () = {
            use $crate::error::Error;
            use $crate::format::{Field, Reader, Writer};

            const SAVE: fn(&$name) -> $plain = $save;
            const LOAD: fn($plain) -> Result<$name, Error> = $load;

            impl Field for $name {
                #[inline]
                fn digest(&self, sum: &mut $crate::checksum::Checksum) {
                    SAVE(self).digest(sum);
                }

                fn save(&self, writer: &mut Writer) {
                    SAVE(self).save(writer);
                }

                fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                    LOAD(Field::load(reader)?)
                }

                #[inline]
                fn is_default(&self) -> bool {
                    SAVE(self).is_default()
                }

                fn default_value() -> Option<Self> {
                    LOAD(Field::default_value()?).ok()
                }
            }
        };
    };
}
pub(crate) use field_as;
