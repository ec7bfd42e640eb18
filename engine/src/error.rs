//! Everything that can go wrong, each as one plain message.

use crate::SceneError;

/// Why the engine could not do what it was asked.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene, or a value given to a command, is out of bounds.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// No adapter can be used.
    #[error("{0}")]
    NoAdapter(String),
    /// The scene holds more bodies than the adapter can.
    #[error(
        "the scene needs room for {wanted} bodies, but only {fits} fit on {adapter}: make fewer, or set a lower `capacity`"
    )]
    #[non_exhaustive]
    TooBig {
        /// The scene's capacity.
        wanted: u64,
        /// The largest capacity that the adapter's buffers hold.
        fits: u32,
        /// The adapter's name.
        adapter: String,
    },
    /// A stated limit was reached.
    #[error("{0}")]
    Limit(String),
    /// A snapshot is cut short, corrupt or from a newer release.
    #[error("the snapshot {0}")]
    Snapshot(String),
    /// A shader that was reloaded does not compile.
    #[error("{0}")]
    Shader(String),
    /// The device was lost, or ran out of memory.
    #[error("the GPU failed: {0}")]
    Device(String),
}
