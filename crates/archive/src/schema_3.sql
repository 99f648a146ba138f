-- The tables that format 3 adds to those of schema.sql.

-- What stays of a version when the bin is emptied: hashes, by which its file is known if it is added again.
CREATE TABLE purged (
  -- The id that it had in `versions`.
  version INTEGER PRIMARY KEY,
  item TEXT NOT NULL,
  date TEXT,
  -- As `hash` in `sources`, and as in `versions`.
  source BLOB,
  words INTEGER NOT NULL,
  sketch BLOB NOT NULL
);
CREATE INDEX purged_by_item ON purged (item);
CREATE INDEX purged_by_date ON purged (date);
CREATE INDEX purged_by_source ON purged (source);
CREATE INDEX purged_by_words ON purged (words);

-- Of a meeting that was joined from overlapping runs of speeches: which file gave which of them.
CREATE TABLE runs (
  version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  file INTEGER NOT NULL REFERENCES files,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL
);
CREATE INDEX runs_by_version ON runs (version);
CREATE INDEX runs_by_file ON runs (file);
