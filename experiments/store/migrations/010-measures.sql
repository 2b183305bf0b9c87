-- A measure of the user's own, as one sweep names it.
CREATE TABLE measures (
  id INTEGER PRIMARY KEY,
  sweep_id INTEGER NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  name TEXT NOT NULL,
  definition TEXT NOT NULL,
  -- A digest of all that decides its answers, and one of the question alone, whoever answers it.
  key TEXT NOT NULL,
  question_key TEXT NOT NULL,
  -- Where a function's file is on this machine. A pack never sets it, so a pack cannot make code run.
  path TEXT,
  UNIQUE (sweep_id, name)
) STRICT;

-- Answers and labels last as long as their episodes, whichever sweeps have the measure: they were paid for.
CREATE TABLE answers (
  key TEXT NOT NULL,
  episode_id INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  seats INTEGER NOT NULL,
  -- JSON lists, as are `claims` and `omitted`.
  figures TEXT,
  fault TEXT,
  reason TEXT,
  claims TEXT,
  answered_by TEXT,
  omitted TEXT NOT NULL,
  PRIMARY KEY (key, episode_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX answers_by_episode ON answers (episode_id);

CREATE TABLE hand_labels (
  question_key TEXT NOT NULL,
  episode_id INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  choice INTEGER NOT NULL,
  PRIMARY KEY (question_key, episode_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX hand_labels_by_episode ON hand_labels (episode_id);
