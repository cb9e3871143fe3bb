//! The tables of `results.sqlite`. A released step is never changed; a new one goes at the end.

/// Its name in the data folder.
pub const FILE: &str = "results.sqlite";

pub(crate) const SCHEMA: &[&str] =
    &[RACES_BY_NAME, STUDENTS_AND_CLASSES, WINNERS, DRAFTS, RECORDS, ATTEMPTS];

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

/// Records are marked and not deleted, and every mark is in a log that can undo it.
///
/// An older lesson keeps the number and day that its gradebook column had. All its races go on
/// counting, those of bots too, since nothing says who started them.
const RECORDS: &str = "
    ALTER TABLE rosters ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;

    ALTER TABLE members ADD COLUMN preferred TEXT NOT NULL DEFAULT '';
    ALTER TABLE members ADD COLUMN has_family_first INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE members ADD COLUMN merged_into INTEGER REFERENCES members ON DELETE CASCADE;
    ALTER TABLE members ADD COLUMN former_roster INTEGER REFERENCES rosters ON DELETE SET NULL;
    CREATE INDEX members_by_merger ON members (merged_into) WHERE merged_into IS NOT NULL;

    ALTER TABLE classes ADD COLUMN number INTEGER;
    ALTER TABLE classes ADD COLUMN day TEXT NOT NULL DEFAULT '';
    ALTER TABLE classes ADD COLUMN title TEXT NOT NULL DEFAULT '';
    ALTER TABLE classes ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;
    UPDATE classes SET day = date(began, 'unixepoch', 'localtime');
    UPDATE classes SET number = id
        WHERE roster IS NOT NULL AND id IN (SELECT class FROM races);

    ALTER TABLE races ADD COLUMN starter TEXT NOT NULL DEFAULT 'teacher';
    ALTER TABLE races ADD COLUMN headcount INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE races ADD COLUMN for_bots INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE races ADD COLUMN ruling TEXT;

    ALTER TABLE students ADD COLUMN in_workshop INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE students ADD COLUMN erased_member INTEGER;
    ALTER TABLE students ADD COLUMN merged_into INTEGER;

    CREATE TABLE roll (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        roster INTEGER NOT NULL REFERENCES rosters ON DELETE CASCADE,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        excused INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class, roster, member)
    );
    CREATE INDEX roll_by_member ON roll (member);
    INSERT INTO roll (class, roster, member)
        SELECT classes.id, roster, members.id FROM classes JOIN members USING (roster);

    CREATE TABLE hand_ins (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        member INTEGER REFERENCES members ON DELETE CASCADE,
        class INTEGER REFERENCES classes ON DELETE SET NULL,
        seat INTEGER,
        name TEXT NOT NULL,
        stem TEXT NOT NULL,
        kind TEXT NOT NULL,
        handed INTEGER NOT NULL,
        old_path TEXT UNIQUE,
        file BLOB NOT NULL
    );
    CREATE INDEX hand_ins_by_member ON hand_ins (member);
    CREATE INDEX hand_ins_by_class ON hand_ins (class);
    CREATE TABLE hand_in_files (
        path TEXT PRIMARY KEY,
        hand_in INTEGER NOT NULL,
        is_edited INTEGER NOT NULL
    );

    CREATE TABLE refusals (
        member INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
        cause TEXT NOT NULL
    );

    CREATE TABLE seeds (assignment TEXT PRIMARY KEY COLLATE NOCASE, seed INTEGER NOT NULL);
    CREATE TABLE assignments (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        roster INTEGER REFERENCES rosters ON DELETE SET NULL,
        name TEXT NOT NULL COLLATE NOCASE,
        terms TEXT NOT NULL,
        folder TEXT NOT NULL,
        key INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        last_hand_in INTEGER NOT NULL,
        UNIQUE (roster, name)
    );
    CREATE TABLE marks (
        assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
        member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
        earned INTEGER,
        status TEXT NOT NULL DEFAULT '',
        override TEXT,
        reason TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (assignment, member)
    );
    CREATE INDEX marks_by_member ON marks (member);

    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        made INTEGER NOT NULL,
        words TEXT NOT NULL,
        roster INTEGER REFERENCES rosters ON DELETE CASCADE,
        class INTEGER REFERENCES classes ON DELETE CASCADE,
        member INTEGER REFERENCES members ON DELETE CASCADE,
        other_member INTEGER REFERENCES members ON DELETE CASCADE,
        undoes INTEGER REFERENCES changes ON DELETE CASCADE,
        is_undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE cells (
        id INTEGER PRIMARY KEY,
        change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
        member INTEGER REFERENCES members ON DELETE CASCADE,
        place TEXT NOT NULL,
        row INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        before,
        after
    );
    CREATE INDEX cells_by_change ON cells (change);
    CREATE INDEX cells_by_member ON cells (member);
";

/// A seat's latest attempt at an exercise in a lesson. It has its owner as a hand-in does.
const ATTEMPTS: &str = "
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        member INTEGER REFERENCES members ON DELETE CASCADE,
        class INTEGER REFERENCES classes ON DELETE SET NULL,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        exercise TEXT NOT NULL,
        runs INTEGER NOT NULL,
        first_run INTEGER NOT NULL,
        last_run INTEGER NOT NULL,
        has_passed INTEGER NOT NULL,
        source TEXT NOT NULL,
        UNIQUE (class, seat, exercise)
    );
    CREATE INDEX attempts_by_member ON attempts (member);
";
