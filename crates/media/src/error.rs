/// Why some bytes cannot be used. The text reads well after a file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}
