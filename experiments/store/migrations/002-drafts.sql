-- Specs being written in the window, as typed: they need not be valid.
CREATE TABLE drafts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  text TEXT NOT NULL,
  -- What its relative paths are relative to.
  folder TEXT NOT NULL,
  edited_at TEXT NOT NULL
) STRICT;
