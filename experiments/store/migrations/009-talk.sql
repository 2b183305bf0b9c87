-- The messages that an episode's moves carried, as a JSON list. Null where nobody spoke.
ALTER TABLE records ADD COLUMN messages TEXT;
CREATE INDEX records_with_messages ON records (episode_id) WHERE messages IS NOT NULL;
