-- Workspace format 1. Ids are never used twice, so an old address cannot reach someone else.

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course TEXT NOT NULL,
    title TEXT NOT NULL,
    date TEXT NOT NULL,                    -- With the id, it says which work is earlier.
    state TEXT NOT NULL DEFAULT 'idle',
    error TEXT,
    requested_at TEXT,                     -- Orders the queue, and tells one request from the next.
    everything INTEGER NOT NULL DEFAULT 0, -- Whether the request is to keep no earlier result.
    lookups TEXT NOT NULL DEFAULT '{}',    -- The request's `pages` and `online` sources, as JSON.
    inputs INTEGER NOT NULL DEFAULT 0,     -- Grows with each change to what a check would read.
    checked_inputs INTEGER,
    checked_at TEXT,
    basis TEXT,                            -- Follows from all that was compared, but the class.
    summary TEXT,                          -- A Report without its documents, as JSON.
    note TEXT                              -- What became of the last upload.
);

CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    role TEXT NOT NULL,
    file TEXT NOT NULL,                    -- A zip in files/.
    name TEXT,                             -- NULL if it was packed from loose files.
    replaces INTEGER REFERENCES texts ON DELETE SET NULL,
    author_folders INTEGER NOT NULL,
    error TEXT
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    author TEXT                            -- As an export first named them.
);

CREATE TABLE authors (
    author TEXT PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE
);

CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    student INTEGER REFERENCES students,
    replaced_by INTEGER REFERENCES texts ON DELETE CASCADE,
    added_at TEXT NOT NULL,
    file TEXT,                             -- The original, in files/.
    digest TEXT,                           -- NULL if it could not be read.
    words INTEGER,
    problem TEXT,
    content TEXT NOT NULL                  -- A Document or an Unreadable, as JSON.
);
CREATE INDEX texts_by_assignment ON texts (assignment);
CREATE INDEX texts_by_student ON texts (student);
CREATE INDEX texts_by_successor ON texts (replaced_by);

-- Whether `text` is a new version of `earlier`, or else by the same student.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    earlier INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE
);

CREATE TABLE results (
    text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    basis TEXT,                            -- NULL if it must be checked again.
    change TEXT,                           -- How the last check changed it, if it did.
    subjects TEXT NOT NULL,                -- Its ids and the names of its sources, as JSON.
    report TEXT NOT NULL                   -- A DocumentReport, as JSON.
);

CREATE TABLE review (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    subject TEXT NOT NULL,
    choice TEXT,
    comment TEXT NOT NULL,
    by TEXT NOT NULL,
    at TEXT NOT NULL,
    submission TEXT NOT NULL,
    source TEXT,
    passage TEXT
);
CREATE INDEX review_by_subject ON review (assignment, subject);
CREATE INDEX review_by_text ON review (text);

CREATE TABLE people (name TEXT PRIMARY KEY, token_digest TEXT NOT NULL UNIQUE);

-- Has a row from when records are erased until their traces are gone from the disk.
CREATE TABLE unfinished_erasures (at TEXT NOT NULL);

PRAGMA application_id = 1347175239;
PRAGMA user_version = 1;
