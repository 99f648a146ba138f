-- Format version 1. A change here, or to any type stored as JSON, needs a new version and a migration.

-- Speeches are numbered in one run from `first_speech`, and a number is never used again.
CREATE TABLE meetings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file TEXT NOT NULL,
  hash INTEGER NOT NULL,
  assembly TEXT,
  name TEXT,
  date TEXT,
  head TEXT NOT NULL,
  first_speech INTEGER NOT NULL,
  speeches INTEGER NOT NULL,
  amounts INTEGER NOT NULL DEFAULT 0,
  questions INTEGER NOT NULL DEFAULT 0,
  -- The budget changed after the findings were made.
  stale INTEGER NOT NULL DEFAULT 0
);
-- Every search reads these columns of every meeting.
CREATE INDEX meetings_in_order ON meetings (first_speech, speeches, assembly, date);
CREATE INDEX meetings_by_hash ON meetings (hash);
CREATE INDEX meetings_by_file ON meetings (file);
CREATE INDEX meetings_by_day ON meetings (date, assembly, name);

CREATE TABLE speeches (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  id TEXT NOT NULL,
  speaker TEXT,
  title TEXT,
  party TEXT,
  role TEXT NOT NULL
);
CREATE INDEX speeches_by_meeting ON speeches (meeting);
CREATE INDEX speeches_by_id ON speeches (id);
CREATE INDEX speeches_by_speaker ON speeches (speaker, meeting);
CREATE INDEX speeches_by_party ON speeches (party) WHERE party IS NOT NULL;
CREATE INDEX speeches_by_role ON speeches (role);

-- Apart from `speeches`, so that filters do not read past text.
CREATE TABLE texts (
  number INTEGER PRIMARY KEY REFERENCES speeches ON DELETE CASCADE,
  text TEXT NOT NULL
);

-- Every speaker and party ever added, so that a part of a name finds them quickly.
CREATE TABLE names (kind TEXT, name TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;

-- What the machine found, without the user's edits. A link holds the `number` of its row.
CREATE TABLE findings (
  meeting INTEGER PRIMARY KEY REFERENCES meetings ON DELETE CASCADE,
  json TEXT NOT NULL
);

CREATE TABLE budgets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file TEXT NOT NULL,
  hash INTEGER NOT NULL,
  -- The governments, years, sides and stages that it covers.
  scope TEXT NOT NULL
);

CREATE TABLE budget_rows (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  budget INTEGER NOT NULL REFERENCES budgets ON DELETE CASCADE,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  government TEXT,
  year INTEGER,
  linkable INTEGER NOT NULL,
  json TEXT NOT NULL
);
CREATE INDEX budget_rows_by_budget ON budget_rows (budget);
CREATE INDEX budget_rows_by_id ON budget_rows (id);
CREATE INDEX budget_rows_by_name ON budget_rows (name);

-- The user's work. It is tied to a speech id and outlives its meeting, so nothing deletes it in passing.
CREATE TABLE edits (
  speech TEXT NOT NULL,
  start INTEGER NOT NULL,
  kind TEXT NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (speech, start, kind)
);

-- The next three repeat findings, edits included, for filters and for pages that span meetings.
CREATE TABLE amounts (
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  speech INTEGER NOT NULL,
  yen INTEGER,
  role TEXT NOT NULL,
  budget_row INTEGER,
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL
);
CREATE INDEX amounts_by_meeting ON amounts (meeting);
CREATE INDEX amounts_by_row ON amounts (budget_row) WHERE budget_row IS NOT NULL;

-- `assembly` is empty where the minutes name none.
CREATE TABLE activity (
  speaker TEXT NOT NULL,
  assembly TEXT NOT NULL,
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  speeches INTEGER NOT NULL,
  exchanges INTEGER NOT NULL,
  amounts INTEGER NOT NULL,
  stances INTEGER NOT NULL,
  PRIMARY KEY (speaker, assembly, meeting)
) WITHOUT ROWID;
CREATE INDEX activity_by_meeting ON activity (meeting);

CREATE TABLE bills (
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  label TEXT NOT NULL,
  title TEXT,
  supporters INTEGER NOT NULL,
  opponents INTEGER NOT NULL,
  PRIMARY KEY (meeting, label)
) WITHOUT ROWID;

-- The search index. A segment covers the speeches from `first_speech` to the next segment's.
CREATE TABLE segments (first_speech INTEGER PRIMARY KEY, bytes INTEGER NOT NULL);
CREATE TABLE postings (key INTEGER PRIMARY KEY, list BLOB NOT NULL);
