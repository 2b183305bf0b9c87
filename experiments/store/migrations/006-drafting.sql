-- A model's replies to drafts that have not finished, by a hash of the model and the request.
CREATE TABLE draft_replies (
  key TEXT PRIMARY KEY,
  -- JSON.
  completion TEXT NOT NULL
) STRICT;
