//! What can go wrong while operating a machine.

/// An action that could not be carried out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No key of the CPC types this character.
    #[error("the CPC's keyboard has no {0:?}")]
    Untypable(char),
    /// A disc, a tape, a listing or a name cannot be used, for this reason.
    #[error("{0}")]
    Unusable(String),
    /// Something that was waited for did not happen.
    #[error("waited {seconds} s in vain for {awaited}. The screen:\n{screen}")]
    #[non_exhaustive]
    Timeout {
        /// What it was.
        awaited: String,
        /// How long it was given, in emulated time.
        seconds: f64,
        /// The text on the screen by then.
        screen: String,
    },
}
