"""Things that draw themselves from tracked values, and keep no other state."""
