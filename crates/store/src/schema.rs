//! The tables of `results.sqlite`. A released step is never changed; a new one goes at the end.

/// Its name in the data folder.
pub const FILE: &str = "results.sqlite";

pub(crate) const SCHEMA: &[&str] = &[RACES_BY_NAME, STUDENTS_AND_CLASSES, WINNERS, DRAFTS];

const RACES_BY_NAME: &str = "
    CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        began INTEGER NOT NULL,
        tournament TEXT,
        tournament_saved INTEGER
    );
    CREATE TABLE races (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        ended INTEGER NOT NULL,
        room TEXT NOT NULL,
        board TEXT NOT NULL,
        mode TEXT NOT NULL,
        heat TEXT,
        void INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX races_by_class ON races (class);
    CREATE TABLE scores (
        race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        team TEXT,
        place INTEGER NOT NULL,
        score INTEGER NOT NULL,
        finishes INTEGER NOT NULL,
        best_time INTEGER,
        caught INTEGER NOT NULL,
        efficiency INTEGER
    );
    CREATE INDEX scores_by_race ON scores (race);
    CREATE TABLE traces (
        race INTEGER PRIMARY KEY REFERENCES races ON DELETE CASCADE,
        bytes INTEGER NOT NULL,
        recording TEXT NOT NULL
    );
";

/// A score belongs to a student and not to a name, and a class can be taken up again. Each name in
/// an older class becomes one student. Older scores get their place points in the next step.
/// A class may be a roster's, and its students that roster's members.
const STUDENTS_AND_CLASSES: &str = "
    ALTER TABLE classes ADD COLUMN key INTEGER;
    ALTER TABLE classes ADD COLUMN server INTEGER;
    ALTER TABLE classes ADD COLUMN asked_port INTEGER;
    ALTER TABLE classes ADD COLUMN port INTEGER;
    ALTER TABLE classes ADD COLUMN saved INTEGER;
    ALTER TABLE classes ADD COLUMN interrupted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE classes ADD COLUMN settings TEXT;
    UPDATE classes SET key = -id;
    CREATE UNIQUE INDEX classes_by_key ON classes (key);

    ALTER TABLE races ADD COLUMN key INTEGER;
    ALTER TABLE races ADD COLUMN cup TEXT;
    UPDATE races SET key = -id;
    CREATE UNIQUE INDEX races_by_key ON races (key);

    CREATE TABLE students (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        id INTEGER NOT NULL,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        seat TEXT,
        PRIMARY KEY (class, id)
    );
    INSERT INTO students (class, id, name, kind)
        SELECT class, row_number() OVER (PARTITION BY class ORDER BY min(scores.rowid)), name, kind
        FROM scores JOIN races ON race = races.id GROUP BY class, name, kind;

    ALTER TABLE scores RENAME TO scores_by_name;
    DROP INDEX scores_by_race;
    CREATE TABLE scores (
        race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
        student INTEGER NOT NULL,
        player INTEGER,
        team TEXT,
        place INTEGER NOT NULL,
        score INTEGER NOT NULL,
        place_points INTEGER,
        finishes INTEGER NOT NULL,
        best_time INTEGER,
        caught INTEGER NOT NULL,
        efficiency INTEGER
    );
    INSERT INTO scores
        SELECT race, students.id, NULL, team, place, score, NULL, finishes, best_time, caught,
               efficiency
        FROM scores_by_name JOIN races ON race = races.id JOIN students USING (class, name, kind)
        ORDER BY scores_by_name.rowid;
    DROP TABLE scores_by_name;
    CREATE INDEX scores_by_race ON scores (race);

    CREATE TABLE tournaments (
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        number INTEGER NOT NULL,
        tables TEXT NOT NULL,
        PRIMARY KEY (class, number)
    );

    CREATE TABLE rosters (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        best INTEGER
    );
    CREATE TABLE members (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        roster INTEGER NOT NULL REFERENCES rosters ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE,
        chosen_name TEXT,
        given TEXT NOT NULL DEFAULT '',
        family TEXT NOT NULL DEFAULT '',
        school_id TEXT NOT NULL DEFAULT '',
        platform_id TEXT NOT NULL DEFAULT '',
        login TEXT NOT NULL DEFAULT '',
        email TEXT NOT NULL DEFAULT '',
        section TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX members_by_roster ON members (roster);
    ALTER TABLE classes ADD COLUMN roster INTEGER REFERENCES rosters ON DELETE CASCADE;
    ALTER TABLE students ADD COLUMN member INTEGER REFERENCES members ON DELETE SET NULL;
    CREATE INDEX students_by_member ON students (member) WHERE member IS NOT NULL;
";

/// A score holds all that the rules decided. Older ones get the place points and the wins that
/// their own releases showed for them, so no total changes.
const WINNERS: &str = "
    UPDATE scores SET place_points = CASE
        WHEN score <= 0 AND caught = 0 THEN 0
        ELSE (
            SELECT max(10, 100 - coalesce(
                (90 * (2 * (scores.place - 1) + sum(field.place = scores.place) - 1) + count(*) - 1)
                    / (2 * (count(*) - 1)),
                0
            ))
            FROM scores AS field WHERE field.race = scores.race
        )
    END WHERE place_points IS NULL;

    ALTER TABLE scores ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
    UPDATE scores SET won = 1 WHERE place = 1 AND (
        score > 0 OR place_points > 0 AND race IN (SELECT id FROM races WHERE mode = 'rally')
    );
";

/// A student's drafts. `class` is a key and not a reference, since a class with no race is not
/// kept.
const DRAFTS: &str = "
    CREATE TABLE drafts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        kind TEXT NOT NULL,
        class INTEGER NOT NULL,
        visit INTEGER NOT NULL,
        saved INTEGER NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX drafts_by_member ON drafts (member, kind);
";
