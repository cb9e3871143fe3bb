// Made from the types in crates/pages/src. After changing those, make it again with
//     UPDATE_TYPES=1 cargo test -p escape-pages typescript

export type Absence = { student: Student, is_excused: boolean, };

export type Answer = { "type": "question" } & Question | { "type": "done" } & Done | { "type": "started" };

export type AttemptKey = { student: number | null, lesson: number | null, seat: number, exercise: string, };

/**
 * One that was made automatically.
 */
export type Backup = { name: string, path: string, };

export type CardPresence = "seated" | "offline" | "in_workshop" | "removed" | "left" | "absent";

/**
 * What can be played.
 */
export type Catalogue = { choices: Array<Choice>,
/**
 * Those that have no pictures.
 */
options: Array<MatchOption>, };

/**
 * A line of the log.
 */
export type Change = { number: number, made: string, words: string, is_undone: boolean, is_final: boolean, };

export type Choice = { option: string, name: string, line: string, pictures: Array<Picture>, change: Record<string, unknown>, };

export type Class = { name: string, students: Array<Student>,
/**
 * Those who were removed, and can be added again or erased.
 */
removed: Array<Student>, };

export type Classes = { classes: Array<Class>,
/**
 * Whether any is stored, with a class or without.
 */
has_lessons: boolean, };

export type Done = {
/**
 * Students go by their names on screen here.
 */
words: string,
/**
 * These may have full names.
 */
details: Array<string>,
/**
 * The change that `undo` takes back.
 */
change: number | null,
/**
 * Someone who needs a new slip.
 */
student: number | null, };

export type Doubt = { known: string, listed: string, is_same: boolean, };

export type Effort = { runs: number, has_passed: boolean, minutes_stuck: number | null,
/**
 * What asks for the latest attempt, even after another run.
 */
key: AttemptKey, };

export type ExerciseText = { task: import("../messages.js").Task,
/**
 * What comes of its start, to show the class.
 */
checking: import("../messages.js").Checking, };

/**
 * A hand-in, to look at.
 */
export type Exhibit = { "type": "board", picture: Picture, } | { "type": "pilot", source: string, } | { "type": "race", words: string, frames: import("../messages.js").Changes[], };

export type FileLink = { name: string, url: string, };

/**
 * They can be fetched until the next are made.
 */
export type Files = { files: Array<FileLink>,
/**
 * Students go by their names on screen here.
 */
notes: Array<string>, };

export type HandIn = { name: string, is_pilot: boolean, version: number, path: string, };

export type Heading = { name: string, title: string, lesson: number, };

export type Heat = { heat: number, stage: string, state: string, players: Array<string>, };

export type LatestAttempt = { source: string, checking: import("../messages.js").Checking, };

export type League = { rule: string,
/**
 * How many lessons count, if the teacher has said.
 */
best: number | null, sheet: Sheet, most_improved: string | null, };

export type Lesson = { is_begun: boolean,
/**
 * Also if students have come without the teacher.
 */
is_on: boolean, roster: string | null,
/**
 * The likeliest first.
 */
rosters: Array<string>, playing: string,
/**
 * What the rooms are doing.
 */
doing: string, is_racing: boolean, races: number,
/**
 * The play page's.
 */
url: string | null, commands: Array<string>, projector: string | null, host: string, addresses: Array<[string, string]>, notices: Array<string>,
/**
 * By name.
 */
students: Array<StudentCard>, standings: Array<Table>, tournament: Tournament | null, hold: boolean, frozen: string | null, locked: boolean, aliases: boolean, code: string | null, workshop: boolean, for_bots: boolean,
/**
 * It changes with every hand-in.
 */
hand_ins: number, options: { [key in string]: string }, usual_freeze: string, usual_help: [number, number], };

export type LessonLine = { id: number, name: string, began: string, title: string, races: number, is_void: boolean,
/**
 * As `28 of 30`.
 */
came: string | null, };

export type MarkRow = { key: string,
/**
 * `None` for an entry that is nobody's.
 */
student: number | null, name: string, file: string, mark: string,
/**
 * Why the teacher set the mark, if they did.
 */
reason: string | null, status: string, note: string, needs_a_look: boolean, is_unmatched: boolean, };

export type Marking = { roster: string, assignment: string, done: number,
/**
 * 0 until the entries have been read.
 */
total: number, outcome: Done | null, has_failed: boolean, };

/**
 * Of one assignment.
 */
export type Marks = { rows: Array<MarkRow>, warning: string | null, };

export type MatchOption = { name: string, label: string, help: string,
/**
 * Each as it is shown, and as `match` takes it.
 */
values: [string, unknown][], };

export type Picture = { lines: Array<string>,
/**
 * The characters that stand for something.
 */
marks: string, };

/**
 * What was found in a class list.
 */
export type Preview = {
/**
 * Why it cannot be read with these columns.
 */
error: string | null, headings: Array<string>,
/**
 * What each column that was taken holds, and its heading.
 */
columns: Array<[string, string]>,
/**
 * Each has its place in the list for an id.
 */
students: Array<Student>,
/**
 * Lines that were skipped, and guesses.
 */
notes: Array<string>, doubts: Array<Doubt>, };

export type Progress = { exercises: Array<Heading>, lines: Array<ProgressLine>,
/**
 * Where a teacher puts their own.
 */
folder: string,
/**
 * Why some of those were left out.
 */
faults: Array<string>, };

export type ProgressLine = { name: string, passed: number,
/**
 * For each exercise. `None` if it is untried.
 */
efforts: Array<Effort | null>, };

export type Question = { title: string, text: string, safe: string, drastic: string, };

export type Race = { number: number, words: string, why_uncounted: string | null, can_count: boolean, sheet: Sheet, };

export type ResultLine = { id: number, place: number | null, name: string, cells: Array<string>, team_colour: string | null,
/**
 * Whether they would go on to a final, as it stands.
 */
is_finalist: boolean, };

/**
 * Of a class, or of the lessons that had none.
 */
export type Results = { lessons: Array<LessonLine>, league: League | null, has_homework: boolean, has_exercises: boolean, };

/**
 * Someone in a lesson that is being given to a class.
 */
export type Seat = { number: number, name: string,
/**
 * Whom they seem to be.
 */
student: number | null, };

export type Sheet = { headings: Array<string>, text_columns: number, rows: Array<Array<string>>, };

/**
 * All that changes by itself. The page asks for it twice a second.
 */
export type Status = {
/**
 * Whether to carry on the last lesson. Until that is answered there is none.
 */
question: Question | null, lesson: Lesson | null,
/**
 * The one under way, or the last.
 */
marking: Marking | null, };

export type StoredLesson = { standings: Sheet, races: Array<Race>, tournaments: Array<StoredTournament>, absent: Array<Absence>, };

export type StoredTournament = { podium: Array<string>, qualifying: Sheet | null, };

export type Student = { id: number, name: string, school_id: string, screen_name: string, };

export type StudentCard = {
/**
 * None for someone who is absent.
 */
id: number | null,
/**
 * Their id on a roster.
 */
member: number | null, name: string, presence: CardPresence, state: string, tone: Tone, detail: string, room: string | null, link: string | null, has_poor_link: boolean, is_helped: boolean,
/**
 * What they typed, if the filter took it for rude.
 */
filtered_name: string | null, };

export type Table = { title: string,
/**
 * Goes beneath, such as how ties are broken.
 */
note: string,
/**
 * A heading for each of a row's cells.
 */
columns: Array<string>, rows: Array<ResultLine>, };

/**
 * One student's.
 */
export type Term = { summary: string, lessons: Sheet, homework: Sheet, };

/**
 * Each is a class in theme.css.
 */
export type Tone = "plain" | "quiet" | "notable" | "good" | "bad";

export type Tournament = { is_over: boolean,
/**
 * A line for each step, and one for the most improved.
 */
podium: Array<string>, qualifying: Table, heats: Array<Heat>, };

/**
 * A place for a file that the page is about to send.
 */
export type Upload = { url: string,
/**
 * What operations call it.
 */
path: string, };

export type Work = {
/**
 * Newest first.
 */
hand_ins: Array<HandIn>,
/**
 * The folder of the pilots among them.
 */
pilots: string | null, assignments: Array<string>, };
