//! C in, layouts out.
