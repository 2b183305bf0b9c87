-- A sweep can hold one setup under several labels or groups, with a cell for each. SQLite cannot drop a constraint,
-- so the table is made again. So is `slots`, whose rows would be deleted along with the old cells.
CREATE TABLE new_cells (
  id INTEGER PRIMARY KEY,
  sweep_id INTEGER NOT NULL REFERENCES sweeps ON DELETE CASCADE,
  setup_id INTEGER NOT NULL REFERENCES setups,
  axes TEXT NOT NULL
) STRICT;
INSERT INTO new_cells SELECT id, sweep_id, setup_id, axes FROM cells;

CREATE TABLE new_slots (
  cell_id INTEGER NOT NULL REFERENCES new_cells ON DELETE CASCADE,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  episode_id INTEGER REFERENCES episodes,
  PRIMARY KEY (cell_id, seed, repeat)
) STRICT, WITHOUT ROWID;
INSERT INTO new_slots SELECT cell_id, seed, repeat, episode_id FROM slots;

DROP TABLE slots;
DROP TABLE cells;
ALTER TABLE new_cells RENAME TO cells;
ALTER TABLE new_slots RENAME TO slots;

CREATE INDEX cells_by_sweep ON cells (sweep_id, setup_id);
CREATE INDEX cells_by_setup ON cells (setup_id);
CREATE INDEX slots_by_episode ON slots (episode_id, cell_id);

-- Rises whenever episodes move to another label or group, so that readers know when to load the cells again.
ALTER TABLE sweeps ADD COLUMN relabelled INTEGER NOT NULL DEFAULT 0;
