-- Copies of large cells as columns of numbers, which a chart reads far faster than their rows. They say nothing that
-- the rows do not, and the triggers below drop a cell's copy in the very statement that changes what it was made from.
CREATE TABLE kept_cells (
  cell_id INTEGER PRIMARY KEY REFERENCES cells ON DELETE CASCADE,
  -- A copy is made a part at a time. These say how many slots it has so far, and which was the last.
  size INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  repeat INTEGER NOT NULL,
  whole INTEGER NOT NULL,
  -- The metric sets of those slots' records, as a JSON list.
  metric_sets TEXT NOT NULL
) STRICT;

CREATE TABLE kept_columns (
  cell_id INTEGER NOT NULL REFERENCES kept_cells,
  name TEXT NOT NULL,
  -- Each part is that of the cell's slots from `start`, by seed and repeat.
  start INTEGER NOT NULL,
  size INTEGER NOT NULL,
  -- Doubles, with NaN for null. One alone stands for them all.
  numbers BLOB NOT NULL,
  UNIQUE (cell_id, name, start)
) STRICT;

-- A cascade would not do this for another tool, which may have foreign keys off.
CREATE TRIGGER copy_dropped BEFORE DELETE ON kept_cells
BEGIN DELETE FROM kept_columns WHERE cell_id = OLD.cell_id; END;

CREATE TRIGGER slot_added AFTER INSERT ON slots
WHEN EXISTS (SELECT 1 FROM kept_cells WHERE cell_id = NEW.cell_id)
BEGIN DELETE FROM kept_cells WHERE cell_id = NEW.cell_id; END;

CREATE TRIGGER slot_deleted AFTER DELETE ON slots
WHEN EXISTS (SELECT 1 FROM kept_cells WHERE cell_id = OLD.cell_id)
BEGIN DELETE FROM kept_cells WHERE cell_id = OLD.cell_id; END;

CREATE TRIGGER slot_changed AFTER UPDATE ON slots
WHEN EXISTS (SELECT 1 FROM kept_cells WHERE cell_id = OLD.cell_id)
  OR EXISTS (SELECT 1 FROM kept_cells WHERE cell_id = NEW.cell_id)
BEGIN DELETE FROM kept_cells WHERE cell_id = OLD.cell_id OR cell_id = NEW.cell_id; END;

-- An episode gains its metrics and its record before any slot points at it, or else as its error is cleared. It loses
-- them only once no slot does, and its metric set changes only along with its metrics.
CREATE TRIGGER episode_changed AFTER UPDATE ON episodes
BEGIN DELETE FROM kept_cells WHERE cell_id IN (SELECT cell_id FROM slots WHERE episode_id = OLD.id); END;

CREATE TRIGGER metrics_changed AFTER UPDATE ON metrics
BEGIN DELETE FROM kept_cells WHERE cell_id IN (SELECT cell_id FROM slots WHERE episode_id = OLD.episode_id); END;
