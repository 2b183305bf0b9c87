-- Calls to language models. They name their episode by its parts, since they are stored before it is.
CREATE TABLE calls (
  setup_id INTEGER NOT NULL REFERENCES setups ON DELETE CASCADE,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  number INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  attempt INTEGER NOT NULL,
  seat TEXT NOT NULL,
  agent TEXT NOT NULL,
  -- Deflated JSON.
  messages BLOB NOT NULL,
  reply TEXT NOT NULL,
  cut_off INTEGER NOT NULL,
  fault TEXT,
  reason TEXT,
  prompt_tokens INTEGER,
  reply_tokens INTEGER,
  seconds REAL NOT NULL,
  -- The parts of the request that the model refuses, as a JSON list.
  omitted TEXT NOT NULL,
  PRIMARY KEY (setup_id, seed, repeat, number)
) STRICT;

ALTER TABLE sweeps ADD COLUMN calls_spent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sweeps ADD COLUMN tokens_spent INTEGER NOT NULL DEFAULT 0;

-- The latest wait that a server has asked of the run, as JSON.
ALTER TABLE leases ADD COLUMN wait TEXT;
