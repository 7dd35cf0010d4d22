//! `array::map` for code that runs for each column, row or sprite.
//!
//! The standard one lands in a codegen unit of its own, so without link-time optimisation it stays
//! a call, and its array goes through memory.

pub trait Each<T, const N: usize> {
    fn each<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! each_of {
    ($count:literal: $($item:ident)*) => {
        impl<T> Each<T, $count> for [T; $count] {
            #[inline(always)]
            fn each<U>(self, mut change: impl FnMut(T) -> U) -> [U; $count] {
                let [$($item),*] = self;
                [$(change($item)),*]
            }
        }
    };
}

each_of!(2: a b);
each_of!(3: a b c);
each_of!(4: a b c d);
