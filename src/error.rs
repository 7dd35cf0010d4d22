use std::fmt::{self, Display};

/// A reader stops after this many errors in one file.
const MAX_ERRORS: usize = 50;

/// What went wrong, as one line that names the place and the cause. If a file has several errors,
/// the line gives the first, and counts the others.
///
/// ```
/// let error = gridcast::Scene::new(5000, 5).unwrap_err();
/// assert!(error.to_string().contains("1024"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// At least one.
    messages: Vec<String>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            messages: vec![message.to_string()],
        }
    }

    /// Puts a file, line or record in front of each cause.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        for message in &mut self.messages {
            *message = format!("{place}: {message}");
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.messages[0])?;
        match self.messages.len() - 1 {
            0 => Ok(()),
            1 => formatter.write_str(" (and 1 more error)"),
            more => write!(formatter, " (and {more} more errors)"),
        }
    }
}

impl std::error::Error for Error {}

/// Every message that an error stands for, each of which names its place and cause.
pub fn each_error(error: &Error) -> &[String] {
    &error.messages
}

/// Gathers a file's errors, so that its maker hears of them all at once.
#[derive(Debug, Default)]
pub struct Errors {
    messages: Vec<String>,
}

impl Errors {
    /// The value, or else `None` once the error is noted. A repeated message is given once.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.take_in(error)).ok()
    }

    /// Notes an error by its whole message.
    pub fn add(&mut self, message: impl Display) {
        self.take_in(Error::new(message));
    }

    /// Whether nothing has gone wrong so far.
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Whether further errors would go untold, so that the reader may as well stop.
    pub fn is_full(&self) -> bool {
        self.messages.len() >= MAX_ERRORS
    }

    /// Fails with the errors so far, if there are any.
    pub fn finish(&mut self) -> Result<()> {
        match std::mem::take(&mut self.messages) {
            messages if messages.is_empty() => Ok(()),
            messages => Err(Error { messages }),
        }
    }

    /// The errors so far, and then one past which the reader cannot go.
    pub fn ending_with(&mut self, last: Error) -> Error {
        self.take_in(last);
        Error {
            messages: std::mem::take(&mut self.messages),
        }
    }

    fn take_in(&mut self, error: Error) {
        for message in error.messages {
            if !self.is_full() && !self.messages.contains(&message) {
                self.messages.push(message);
            }
        }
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
