//! What the teacher's page is shown. `escape host` fills these in, and the page paints them.

mod answers;
mod exercises;
mod lesson;
mod records;

pub use self::answers::*;
pub use self::exercises::*;
pub use self::lesson::*;
pub use self::records::*;
