-- Game files as deflated JSON, by the hash of that JSON.
CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  content BLOB NOT NULL
) STRICT;

-- All that decides an episode but its seed and repeat number, as JSON. Generated games have no game_id here.
CREATE TABLE setups (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  setup TEXT NOT NULL,
  game_id INTEGER REFERENCES games
) STRICT;
CREATE INDEX setups_by_game ON setups (game_id) WHERE game_id IS NOT NULL;

-- An episode with an error has failed, and has no metrics or record.
CREATE TABLE episodes (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  setup_id INTEGER NOT NULL REFERENCES setups,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  payoffs TEXT,
  error TEXT,
  UNIQUE (setup_id, seed, repeat)
) STRICT;
CREATE INDEX failed_episodes ON episodes (id) WHERE error IS NOT NULL;

-- Gains a REAL column for each metric when that metric is first stored.
CREATE TABLE metrics (
  episode_id INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE
) STRICT;

CREATE TABLE records (
  episode_id INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
  game_id INTEGER NOT NULL REFERENCES games,
  moves TEXT NOT NULL
) STRICT;
CREATE INDEX records_by_game ON records (game_id);

CREATE TABLE sweeps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  family TEXT NOT NULL,
  notes TEXT NOT NULL DEFAULT '',
  created_at TEXT NOT NULL,
  planned INTEGER NOT NULL DEFAULT 0,
  -- Rises with every change to its results, so that readers know when to load them again.
  revision INTEGER NOT NULL DEFAULT 0,
  -- Why its last run stopped, if that was a fault.
  error TEXT
) STRICT;

-- Each resolved spec that was run under a sweep's name.
CREATE TABLE specs (
  id INTEGER PRIMARY KEY,
  sweep_id INTEGER NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  spec TEXT NOT NULL,
  product_version TEXT NOT NULL,
  added_at TEXT NOT NULL,
  UNIQUE (sweep_id, spec, product_version)
) STRICT;

-- Present while a process has the sweep in hand. One that has lapsed marks the sweep as interrupted.
CREATE TABLE leases (
  sweep_id INTEGER PRIMARY KEY REFERENCES sweeps ON DELETE CASCADE,
  token TEXT NOT NULL,
  host TEXT NOT NULL,
  pid INTEGER NOT NULL,
  state TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  seconds_left REAL,
  pause_requested INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Axes belong to a sweep's cells and not to episodes, since sweeps share episodes.
CREATE TABLE cells (
  id INTEGER PRIMARY KEY,
  sweep_id INTEGER NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  setup_id INTEGER NOT NULL REFERENCES setups,
  axes TEXT NOT NULL,
  UNIQUE (sweep_id, setup_id)
) STRICT;
CREATE INDEX cells_by_setup ON cells (setup_id);

-- One for each episode that a cell calls for. episode_id is null until it has been played.
CREATE TABLE slots (
  cell_id INTEGER NOT NULL REFERENCES cells ON DELETE CASCADE,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  episode_id INTEGER REFERENCES episodes,
  PRIMARY KEY (cell_id, seed, repeat)
) STRICT, WITHOUT ROWID;
CREATE INDEX slots_by_episode ON slots (episode_id, cell_id);
