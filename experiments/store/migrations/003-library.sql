-- The user's own games. Sweeps keep their own copies in `games`, so nothing refers to these rows.
CREATE TABLE library (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  -- The name without its letter case, which SQLite itself can fold only for ASCII.
  folded_name TEXT NOT NULL UNIQUE,
  family TEXT NOT NULL,
  game_group TEXT,
  defaults TEXT NOT NULL,
  -- A checked game file, as JSON.
  file TEXT NOT NULL,
  -- The editor's unsaved work, which need not be a valid game.
  draft TEXT
) STRICT;
