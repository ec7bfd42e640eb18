//! How Orbstorm's programs write files and streams without losing work, and what else both need
//! of their process.

pub mod console;
mod draft;
mod failures;
mod interrupt;
mod output;
mod picture;
mod software_driver;
mod stream;

pub use draft::{DRAFT_PREFIX, Flush, replace};
pub use failures::Failures;
pub use interrupt::Interrupt;
pub use output::{Output, check_distinct, create_folder};
pub use picture::encode_png;
pub use software_driver::keep_software_driver_busy;
