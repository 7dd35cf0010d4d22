use std::fmt::Display;

/// What went wrong, as one line that names the place and the cause.
///
/// ```
/// let error = gridcast::Scene::new(5000, 5).unwrap_err();
/// assert!(error.to_string().contains("1024"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
        }
    }

    /// Puts a file, line or record in front of the cause.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {}", self.message))
    }
}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use refuse;

/// Passes `value` through if it lies in `range`, which no NaN does.
pub(crate) fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T> {
    if !range.contains(&value) {
        refuse!(
            "{what} is {value}, but must be from {} to {}",
            range.start(),
            range.end()
        );
    }
    Ok(value)
}
