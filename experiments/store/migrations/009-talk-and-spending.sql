-- The messages that an episode's moves carried, as a JSON list. Null where nobody spoke.
ALTER TABLE records ADD COLUMN messages TEXT;
CREATE INDEX records_with_messages ON records (episode_id) WHERE messages IS NOT NULL;

-- The model and the provider that a server says have answered, where it says.
ALTER TABLE calls ADD COLUMN answered_by TEXT;
ALTER TABLE calls ADD COLUMN provider TEXT;
ALTER TABLE line_calls ADD COLUMN answered_by TEXT;
ALTER TABLE line_calls ADD COLUMN provider TEXT;
-- What results say about calls can then be read without their prompts.
CREATE INDEX calls_as_served ON calls (setup_id, seed, repeat, agent, answered_by, provider, omitted);

-- The prompt and reply tokens behind `tokens_spent`, as JSON, by the model's name.
ALTER TABLE sweeps ADD COLUMN tokens_by_model TEXT NOT NULL DEFAULT '{}';
ALTER TABLE branches ADD COLUMN tokens_by_model TEXT NOT NULL DEFAULT '{}';
ALTER TABLE saved_games ADD COLUMN tokens_by_model TEXT NOT NULL DEFAULT '{}';
