//! The procedural macros of c-layout.
