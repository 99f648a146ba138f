-- The table that format 4 adds. It also has corrections of the kinds `topic`, `headline` and `placement`.

-- Repeats findings, as `amounts` does.
CREATE TABLE promises (
  meeting INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
  due_date TEXT,
  json TEXT NOT NULL
);
CREATE INDEX promises_by_meeting ON promises (meeting);
