-- Calls to language models in a branch or a saved game. The columns after the first two are those of `calls`.
CREATE TABLE line_calls (
  branch_id INTEGER REFERENCES branches ON DELETE CASCADE,
  saved_game_id INTEGER REFERENCES saved_games ON DELETE CASCADE,
  number INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  attempt INTEGER NOT NULL,
  seat TEXT NOT NULL,
  agent TEXT NOT NULL,
  messages BLOB NOT NULL,
  reply TEXT NOT NULL,
  cut_off INTEGER NOT NULL,
  fault TEXT,
  reason TEXT,
  prompt_tokens INTEGER,
  reply_tokens INTEGER,
  seconds REAL NOT NULL,
  omitted TEXT NOT NULL,
  UNIQUE (branch_id, number),
  UNIQUE (saved_game_id, number),
  CHECK ((branch_id IS NULL) <> (saved_game_id IS NULL))
) STRICT;

ALTER TABLE branches ADD COLUMN calls_spent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE branches ADD COLUMN tokens_spent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saved_games ADD COLUMN calls_spent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saved_games ADD COLUMN tokens_spent INTEGER NOT NULL DEFAULT 0;

-- Which metrics an episode has been scored for, since a null metric can also be one that does not apply.
CREATE TABLE metric_sets (
  family TEXT NOT NULL,
  number INTEGER NOT NULL,
  -- A sorted JSON list.
  names TEXT NOT NULL,
  PRIMARY KEY (family, number)
) STRICT;
ALTER TABLE records ADD COLUMN metric_set INTEGER NOT NULL DEFAULT 0;

-- Set 0 is that of the episodes stored so far.
WITH known (family, names) AS (VALUES
  ('commitment', '["l1_error", "improvement", "welfare", "worst_payoff", "inequality", "below_no_negotiation", "deals",
    "rejections", "pill_taken", "no_negotiation_welfare", "pills_refused", "gain_share", "fair_gain_share",
    "possible_gain", "fair_gain"]'),
  ('bargaining', '["agreement_rate", "deadline_sensitivity", "closing_round", "pareto_efficiency", "utility_surplus_a",
    "utility_surplus_b", "win_rate_a", "win_rate_b", "success_rate_a", "success_rate_b", "feasibility_a",
    "feasibility_b", "risk_minimization_a", "risk_minimization_b", "concession_slope_a", "concession_slope_b",
    "invalid_attempts_a", "invalid_attempts_b", "opener_a", "first_mover_a", "negotiation_reward", "agreed_cap_metric",
    "rounds_completed_metric", "vendor_start", "invalid_unreadable", "invalid_unknown_type", "invalid_illegal_terms",
    "invalid_no_proposals_left", "invalid_nothing_to_accept"]')
)
INSERT INTO metric_sets
SELECT family, 0, (
  SELECT json_group_array(value ORDER BY value) FROM json_each(names)
  WHERE value IN (SELECT name FROM pragma_table_info('metrics'))
) FROM known WHERE family IN (SELECT family FROM sweeps);
