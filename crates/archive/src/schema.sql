-- The tables of format 2; the files of later formats have the rest. A change here, or to a type stored as JSON, needs a new version and a migration.
-- A table that format 1 had in the same shape is made only if it is not there.

-- Each file that was added, by its hash, compressed with Zstandard.
CREATE TABLE sources (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, content BLOB NOT NULL);

-- One reading of a source. What came from format 1 has no source.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- As the user wrote it, and in full.
  name TEXT NOT NULL,
  path TEXT NOT NULL,
  source INTEGER REFERENCES sources,
  hints TEXT NOT NULL,
  -- How many meetings or budgets were read from it.
  parts INTEGER NOT NULL,
  -- The stamp of the readers that last read it, and their warnings.
  reader TEXT NOT NULL,
  warnings TEXT NOT NULL
);
CREATE INDEX files_by_reader ON files (reader);
CREATE INDEX files_by_source ON files (source);

-- Every version of a meeting or budget. One that is not in the bin has its content in the tables below.
CREATE TABLE versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- `7` is meeting 7, and `b2` budget 2.
  item TEXT NOT NULL,
  file INTEGER NOT NULL REFERENCES files,
  -- Its date, assembly, name, government and year: as read, as the user gave them, and as they stand.
  found TEXT NOT NULL,
  given TEXT NOT NULL,
  facts TEXT NOT NULL,
  found_date TEXT,
  date TEXT,
  binned TEXT,
  binned_at TEXT,
  -- A hash of all its words, and one of each sentence or row.
  words INTEGER NOT NULL,
  sketch BLOB NOT NULL,
  -- In the bin: the content, as compressed JSON.
  content BLOB
);
CREATE UNIQUE INDEX versions_in_use ON versions (item) WHERE binned IS NULL;
CREATE INDEX versions_by_item ON versions (item);
CREATE INDEX versions_by_file ON versions (file);
CREATE INDEX versions_by_date ON versions (date);
CREATE INDEX versions_by_found_date ON versions (found_date);
CREATE INDEX versions_by_words ON versions (words, date);

-- A few hashes of each sketch, by which a version is found when a date is lacking.
CREATE TABLE samples (
  hash INTEGER NOT NULL,
  is_dated INTEGER NOT NULL,
  version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  PRIMARY KEY (hash, is_dated, version)
) WITHOUT ROWID;
CREATE INDEX samples_by_version ON samples (version);

-- The user's work. It outlives its meeting's removal. One from format 1 may have no meeting.
CREATE TABLE corrections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  meeting INTEGER,
  kind TEXT NOT NULL,
  json TEXT NOT NULL,
  is_undone INTEGER NOT NULL DEFAULT 0,
  -- Why it does not apply, as of the last analysis.
  misfit TEXT
);
CREATE INDEX corrections_by_meeting ON corrections (meeting);

-- The user's own models, if any: one row for each file of the folder.
CREATE TABLE models (kind TEXT PRIMARY KEY, folder TEXT NOT NULL, hash INTEGER NOT NULL, content BLOB NOT NULL);

-- Speeches are numbered in one run from `first_speech`, and a number is never used again.
CREATE TABLE meetings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file TEXT NOT NULL,
  assembly TEXT,
  name TEXT,
  date TEXT,
  head TEXT NOT NULL,
  first_speech INTEGER NOT NULL,
  speeches INTEGER NOT NULL,
  amounts INTEGER NOT NULL DEFAULT 0,
  questions INTEGER NOT NULL DEFAULT 0,
  -- The `first_row` of each budget that applies to it.
  budgets TEXT NOT NULL DEFAULT '[]',
  -- The stamp of the code and models that made its findings; empty when they are known to be stale.
  analysis TEXT NOT NULL DEFAULT ''
);
-- Every search reads these columns of every meeting.
CREATE INDEX meetings_in_order ON meetings (first_speech, speeches, assembly, date);
CREATE INDEX meetings_by_analysis ON meetings (analysis);
CREATE INDEX meetings_by_day ON meetings (date, assembly, name);

CREATE TABLE IF NOT EXISTS speeches (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  id TEXT NOT NULL,
  speaker TEXT,
  title TEXT,
  party TEXT,
  role TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS speeches_by_meeting ON speeches (meeting);
CREATE INDEX IF NOT EXISTS speeches_by_id ON speeches (id);
CREATE INDEX IF NOT EXISTS speeches_by_speaker ON speeches (speaker, meeting);
CREATE INDEX IF NOT EXISTS speeches_by_party ON speeches (party) WHERE party IS NOT NULL;
CREATE INDEX IF NOT EXISTS speeches_by_role ON speeches (role);

-- Apart from `speeches`, so that filters do not read past text.
CREATE TABLE IF NOT EXISTS texts (
  number INTEGER PRIMARY KEY REFERENCES speeches ON DELETE CASCADE,
  text TEXT NOT NULL
);

-- Every speaker and party ever added, so that a part of a name finds them quickly.
CREATE TABLE IF NOT EXISTS names (kind TEXT, name TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;

-- What the machine found, without the user's corrections, in postcard. A link holds the `number` of its row.
CREATE TABLE findings (
  meeting INTEGER PRIMARY KEY REFERENCES meetings ON DELETE CASCADE,
  content BLOB NOT NULL
);

CREATE TABLE budgets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file TEXT NOT NULL,
  -- A row's number is never used again, so this changes whenever the rows do.
  first_row INTEGER NOT NULL,
  -- The governments and years that it covers.
  scope TEXT NOT NULL,
  totals TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS budget_rows (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  budget INTEGER NOT NULL REFERENCES budgets ON DELETE CASCADE,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  government TEXT,
  year INTEGER,
  linkable INTEGER NOT NULL,
  json TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS budget_rows_by_budget ON budget_rows (budget);
CREATE INDEX IF NOT EXISTS budget_rows_by_id ON budget_rows (id);
CREATE INDEX IF NOT EXISTS budget_rows_by_name ON budget_rows (name);

-- The next three repeat findings, corrections included, for filters and for pages that span meetings.
CREATE TABLE IF NOT EXISTS amounts (
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  speech INTEGER NOT NULL,
  yen INTEGER,
  role TEXT NOT NULL,
  budget_row INTEGER,
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS amounts_by_meeting ON amounts (meeting);
CREATE INDEX IF NOT EXISTS amounts_by_row ON amounts (budget_row) WHERE budget_row IS NOT NULL;

-- `assembly` is empty where the minutes name none.
CREATE TABLE IF NOT EXISTS activity (
  speaker TEXT NOT NULL,
  assembly TEXT NOT NULL,
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  speeches INTEGER NOT NULL,
  exchanges INTEGER NOT NULL,
  amounts INTEGER NOT NULL,
  stances INTEGER NOT NULL,
  PRIMARY KEY (speaker, assembly, meeting)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS activity_by_meeting ON activity (meeting);

CREATE TABLE IF NOT EXISTS bills (
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  label TEXT NOT NULL,
  title TEXT,
  supporters INTEGER NOT NULL,
  opponents INTEGER NOT NULL,
  PRIMARY KEY (meeting, label)
) WITHOUT ROWID;

-- The search index. A segment covers the speeches from `first_speech` to the next segment's.
CREATE TABLE IF NOT EXISTS segments (first_speech INTEGER PRIMARY KEY, bytes INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS postings (key INTEGER PRIMARY KEY, list BLOB NOT NULL);
