//! What the commands in `src/bin` share.
