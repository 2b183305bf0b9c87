-- Games that people started here, and episode files that they opened. No sweep counts them.
CREATE TABLE saved_games (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  label TEXT NOT NULL,
  origin TEXT NOT NULL,
  setup TEXT NOT NULL,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  -- A copy of its own, since the games table is cleared of whatever no sweep uses.
  game_hash TEXT NOT NULL,
  game BLOB NOT NULL,
  -- JSON: the moves, the handovers, and any move that awaits an answer.
  line TEXT NOT NULL,
  over INTEGER NOT NULL,
  updated_at TEXT NOT NULL
) STRICT;

-- Other ways that an episode or a saved game could have gone. Each holds its whole line, from the first turn.
CREATE TABLE branches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  episode_id INTEGER REFERENCES episodes ON DELETE CASCADE,
  saved_game_id INTEGER REFERENCES saved_games ON DELETE CASCADE,
  name TEXT NOT NULL,
  -- How many turns had been played where it began.
  fork INTEGER NOT NULL,
  line TEXT NOT NULL,
  CHECK ((episode_id IS NULL) <> (saved_game_id IS NULL))
) STRICT;
CREATE INDEX branches_by_episode ON branches (episode_id);
CREATE INDEX branches_by_saved_game ON branches (saved_game_id);

-- The episodes that came from files. The fingerprint tells a second copy from a second game.
CREATE TABLE imports (
  episode_id INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
  fingerprint TEXT NOT NULL UNIQUE,
  origin TEXT NOT NULL,
  file_name TEXT NOT NULL,
  handovers TEXT NOT NULL
) STRICT;
