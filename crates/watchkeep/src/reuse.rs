//! Clones that keep the buffers which they are copied into.

/// A derived `clone_from` allocates anew, which would make going back to a saved moment dear.
macro_rules! clone_into_buffers {
    ($own:ident $(<$item:ident>)? { $($field:ident),* $(,)? }) => {
        impl $(<$item: Clone>)? Clone for $own $(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, Self { $($field),* }: &Self) {
                $(self.$field.clone_from($field);)*
            }
        }
    };
}
pub(crate) use clone_into_buffers;
