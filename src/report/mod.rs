//! Shows a placement to people: as text, as JSON, and as a page.

mod accuracy;
mod arithmetic;
mod basis;
mod comparison;
mod dataflow;
mod explanation;
pub(crate) mod format;
mod handler_calls;
mod outline;
mod page;
mod selection;
mod supported_ops;
mod text;
mod totals;

pub(crate) use explanation::Explanation;
pub(crate) use page::Page;
pub(crate) use selection::Selection;
pub(crate) use supported_ops::supported_ops;
