// Made from the types in crates/pages/src. After changing those, make it again with
//     UPDATE_TYPES=1 cargo test -p escape-pages typescript

export type Cell = [number, number];

export type Command = "N" | "E" | "S" | "W" | "stop" | "fire" | "warp";

/**
 * The serial of a turn that has been played, and the milliseconds that it had to spare.
 */
export type Ack = [number, number | null];

/**
 * A button beside the pad.
 */
export type Action = {
/**
 * What to send.
 */
word: string, label: string, key: string, ready: boolean, };

export type Answer = { "type": "welcome", name: string, starter: string, tasks: Array<Task>, reference: Reference,
/**
 * The names of the exercises, if the server keeps this student's.
 */
passed: Array<string>, keeper: Keeper,
/**
 * Those under which this browser may have drafts that are this student's, the best first.
 */
draft_names: Array<string>,
/**
 * The latest of each kind that the server has.
 */
drafts: Array<Draft>,
/**
 * Newest first.
 */
earlier: Array<EarlierDraft>, max_request_bytes: number,
/**
 * What to say of a request that is over that.
 */
too_large: string, } | { "type": "draft", draft: Draft, } | { "type": "newer_draft", draft: Draft, earlier: Array<EarlierDraft>, } | { "type": "draft_kept", serial: number,
/**
 * If it began a version.
 */
earlier: Array<EarlierDraft> | null, } | { "type": "draft_refused", serial: number, why: string, } | { "type": "sketch", sketch: Drawing, } | { "type": "checked" } & Checked | { "type": "rated", words: string, } | { "type": "rough_estimate" } & Estimate | { "type": "estimate" } & Estimate | { "type": "solved", exercise: string, checking: Checking,
/**
 * Why the server has no record of it.
 */
unstored: string | null, } | { "type": "replay" } & Playback | { "type": "crashes", fault: PilotFault, } | { "type": "frozen", message: string | null, } | { "type": "busy", words: string, } | { "type": "said", words: Words, };

/**
 * What a student has to type.
 */
export type Ask = "name" | "join_code" | "personal_code";

export type Award = { title: string, name: string, reason: string, is_yours: boolean, };

/**
 * A paragraph, which has any code between backticks, or else some lines of code.
 */
export type Block = { is_code: boolean, text: string, };

export type Board = {
/**
 * `#` is a wall, and any other character but a space is written on the floor.
 */
lines: Array<string>, cols: number, start: [number, number], goal: [number, number], portals: Array<[[number, number], [number, number]]>, };

export type BoardFault = { at: [number, number] | null, message: string,
/**
 * Whether it keeps the board from being played.
 */
is_fatal: boolean, };

/**
 * What seldom changes about a player.
 */
export type Card = { id: number, name: string, initial: string,
/**
 * Picks one of the theme's colours, where there are no teams.
 */
badge: number, team_colour: string | null, };

/**
 * The parts of a room that have changed. A page's first message has them all.
 */
export type Changes = {
/**
 * Every figure takes its step, but for these changes.
 */
moves?: Moves, looks?: Array<Look>,
/**
 * This and the next three are for a page that steers. Moves without a round are the next
 * one's.
 */
round?: number,
/**
 * Whether rounds come by the clock.
 */
ticking?: boolean,
/**
 * The viewer's latest step, numbered as in a move. A move does not say it after a portal.
 */
heading?: number, ack?: Ack, events?: Array<Event>, board?: Board, stage?: MatchInfo, legend?: Array<LegendLine>, phase?: Phase, countdown?: number | null,
/**
 * Why the room's clocks are stopped.
 */
notice?: string | null, players?: Array<Card>, ready?: Array<number>, away?: Array<number>,
/**
 * Null for a watcher.
 */
me?: Me | null,
/**
 * Whether the X is open. Null in a mode where it does nothing.
 */
goal?: Look | null,
/**
 * Whom the camera follows, while the viewer has no figure.
 */
focus?: number | null,
/**
 * While the viewer may try the keys.
 */
yard?: Yard | null, marks?: Array<Mark>,
/**
 * Which of the marks the viewer has passed, or no longer needs.
 */
spent?: Array<number>,
/**
 * In fog, the cells in sight: runs eastward, each a row, a column and a length.
 */
sight?: Array<[number, number, number]> | null, actions?: Array<Action>, status?: Words, clock?: string, facts?: Array<Words>,
/**
 * Who is just ahead, and just behind.
 */
rivals?: Array<string>,
/**
 * This and the next two are for the projector alone.
 */
headline?: Words | null, map?: RaceMap | null, strip?: Array<StripLine>, teams?: Array<Team>,
/**
 * What bots said with their moves, in a replay.
 */
notes?: Array<Words>, verdict?: string | null,
/**
 * Where the viewer is in the standings.
 */
overall?: string | null,
/**
 * This and the next are of the last race, even while another is under way.
 */
review?: Review | null, results?: Table | null, standings?: Table | null,
/**
 * Of a cup or tournament that has ended.
 */
podium?: Array<Step>, };

export type Checked = { version: number,
/**
 * The sketch as a board file.
 */
text: string, summary: string, route: Array<[number, number]>, faults: Array<BoardFault>, };

/**
 * What came of running a pilot on an exercise.
 */
export type Checking = { is_passed: boolean, tally: string,
/**
 * Empty after a pass.
 */
reason: string, fault: PilotFault | null, warnings: Array<PilotFault>,
/**
 * The number of the one that `playback` shows.
 */
case: number | null, playback: Playback | null, };

export type Class = { url: string,
/**
 * Rows of `#` and space.
 */
qr: Array<string>, other_ways: Array<string>,
/**
 * What a newcomer needs besides the address.
 */
door_note: string | null, locked: boolean, present: Array<Present>,
/**
 * Those that are watched.
 */
rooms: Array<string>, tournament: Tournament | null, league: Table | null, };

export type Draft = { "kind": "board", sketch: Drawing, } | { "kind": "pilot", source: string, } | { "kind": "exercise", name: string, source: string, };

/**
 * A board while it is being drawn.
 */
export type Drawing = {
/**
 * All of one length.
 */
lines: Array<string>,
/**
 * The digits that stand for portals.
 */
portals: string,
/**
 * How many keys the X needs.
 */
keys: number, };

/**
 * A version of a draft, or a hand-in.
 */
export type EarlierDraft = { id: number, is_hand_in: boolean,
/**
 * `board`, `pilot`, or `exercise` and its name.
 */
kind: string,
/**
 * In seconds since 1970.
 */
saved: number, };

export type Estimate = { verdict: string, fault: PilotFault | null, warnings: Array<PilotFault>, levels: Array<LevelResult>, printed: Array<string>,
/**
 * For the page to keep, and send with the next run.
 */
standards: Array<Standard>, };

export type Event = { kind: EventKind, words: Words, };

/**
 * Each has a sound of its own.
 */
export type EventKind = "caught" | "out" | "finish" | "lap" | "key" | "decoy" | "lead";

export type Heat = { number: number, stage: string,
/**
 * A class in projector.css.
 */
state: string, note: string, rows: Array<ResultLine>, };

/**
 * A page's first message. After it the play page sends `ready`, `leave` and `Steer`, the
 * workshop requests, and the projector only `leave`.
 */
export type Hello = {
/**
 * May be empty where there is a personal code or a token.
 */
name: string, room: string | null, code: string | null,
/**
 * From an earlier login. With it, no name or code counts.
 */
token: [number, number, number, number, number, number, number, number, number, number, number, number, number, number, number, number] | null,
/**
 * The browser's own random number.
 */
device: number | null,
/**
 * From the projector's own link.
 */
key: string | null, };

/**
 * Who keeps a student's drafts.
 */
export type Keeper = "server" | "browser" | "nobody";

export type LegendLine = { look: Look, words: string, };

export type LevelResult = { name: string,
/**
 * From 0 to 100.
 */
mark: number, caught: number,
/**
 * Since the last attempt.
 */
change: Words, };

/**
 * What to draw. Each has a picture in sprites.js.
 */
export type Look = "you" | "player" | "shielded" | "stunned" | "caught" | "decoy" | "rival_decoy" | "star" | "killer" | "goal" | "closed_goal" | "portal" | "key" | "checkpoint" | "pin" | "bolt" | "shell" | "large_rock" | "medium_rock" | "small_rock" | "large_gunner" | "small_gunner" | "boss" | "shield" | "repair" | "rapid";

/**
 * Something that lies on the floor.
 */
export type Mark = { look: Look, cells: Array<[number, number]>, label: string, };

export type MatchInfo = { room: string, title: string, mode: string, aim: string, lesson: string, bulletin: Array<string>, tick_ms: number, };

export type Me = { id: number, name: string, team: string | null,
/**
 * Whether the pad does anything.
 */
steers: boolean, may_ready: boolean, };

/**
 * A pilot in one round. Each list of pairs has names and their values.
 */
export type Mind = { saw: Array<[string, string]>, variables: Array<[string, string]>, memory: Array<[string, string]>, printed: Array<string>, command: Command | null, };

/**
 * Changes to figures, as numbers of one character each. A change begins with seven times the count
 * of figures since the last change, plus one of these:
 *
 * - 0 to 4: from now on the figure steps nowhere, N, E, S or W.
 * - 5: it is hidden.
 * - 6: it stands still with the look, and on the row and column, that follow. A look is given by
 *   its place in the room's `looks`.
 */
export type Moves = string;

/**
 * What anyone may know without joining.
 */
export type Notices = { ask: Ask,
/**
 * Whether it is open.
 */
workshop: boolean, };

/**
 * One client, as the page offers it.
 */
export type Offer = {
/**
 * Such as `linux-x86_64`.
 */
system: string, label: string,
/**
 * Where its lines are to be pasted.
 */
shell: string, path: string,
/**
 * Fetches the client and runs it.
 */
line: string,
/**
 * Runs a client that the browser has saved.
 */
line_once_saved: string, };

export type Phase = "lobby" | "countdown" | "race" | "results";

export type PilotFault = { line: number, message: string, };

export type Playback = { frames: Array<Changes>,
/**
 * For each frame but perhaps the last.
 */
minds: Array<Mind>,
/**
 * The one to open at.
 */
round: number,
/**
 * Cells to draw attention to.
 */
rings: Array<[number, number]>, };

export type Present = { name: string, colour: string | null,
/**
 * Their place points, once a race has counted.
 */
total: number | null, };

export type RaceMap = { route: Array<[number, number]>, route_label: string,
/**
 * Each cell, with how many were caught on it.
 */
catches: Array<[[number, number], number]>, };

/**
 * What a pilot can use.
 */
export type Reference = { game: Array<ReferenceEntry>, language: Array<ReferenceEntry>, };

export type ReferenceEntry = { name: string, meaning: string, example: string,
/**
 * Its name in a task's `lacks`, if it can be switched off.
 */
helper: string | null, };

export type Refusal = { message: string,
/**
 * What to type again.
 */
ask: Ask | null,
/**
 * Whether the page should keep trying, as the cure is in other hands than the student's.
 */
retry: boolean,
/**
 * Whether the class has simply ended, so that nothing has gone wrong.
 */
is_end: boolean, };

export type Request = { "type": "open", text: string, } | { "type": "check", version: number, sketch: Drawing, } | { "type": "rate", text: string, } | { "type": "try", text: string, } | { "type": "steer", steer: Steer, } | { "type": "end_try" } | { "type": "run", source: string, last: Array<Standard>, } | { "type": "solve", exercise: string, source: string, } | { "type": "replay", level: number, } | { "type": "hand_in", kind: "board" | "pilot", text: string,
/**
 * Whether to take a pilot that crashes at once.
 */
is_sure: boolean, } | { "type": "save_draft",
/**
 * Comes back once it is stored.
 */
serial: number, draft: Draft,
/**
 * Whether what it replaces is to stay among the earlier drafts.
 */
is_new_version: boolean, } | { "type": "open_draft", id: number, is_hand_in: boolean, } | { "type": "log_out" };

export type ResultLine = { id: number, place: number | null, name: string, cells: Array<string>, team_colour: string | null,
/**
 * Whether they would go on to a final, as it stands.
 */
is_finalist: boolean, };

export type Review = { heading: string, verdict: string,
/**
 * Where the viewer came, why, and what to try.
 */
own: Array<Words>, teams: Array<TeamResult>, awards: Array<Award>, award_rule: string, };

/**
 * A pilot's estimated mark.
 */
export type Standard = {
/**
 * Its name, or nothing for all the levels together.
 */
level: string, mark: number, };

/**
 * What a page that steers says. The fields are those of [`KeyPress`].
 */
export type Steer = { "type": "key", command: Command, round: number, serial: number, delay_ms: number | null, } | { "type": "ping", delay_ms: number | null, };

/**
 * Everyone who shares a place on a podium.
 */
export type Step = { place: number, names: Array<string>, note: string, };

export type StripLine = { id: number, place: number | null,
/**
 * From 0 to 100.
 */
progress: number, note: Words, };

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
 * An exercise, as a student sees it.
 */
export type Task = { name: string, title: string, lesson: number, text: Array<Block>, goal: string, hints: Array<Array<Block>>,
/**
 * The pilot to start from.
 */
start: string,
/**
 * The name of the exercise whose answer is a good start.
 */
builds_on: string | null,
/**
 * The helpers that are switched off.
 */
lacks: Array<string>,
/**
 * Its first case before the first round.
 */
example: Array<Changes>, };

export type Team = { name: string, colour: string | null, score: string, };

export type TeamResult = { words: string, colour: string | null, members: Array<string>, };

export type ToPage = { "type": "login", token: [number, number, number, number, number, number, number, number, number, number, number, number, number, number, number, number],
/**
 * Whether it stands for a personal code, and so must not be left in the browser.
 */
is_personal: boolean, } | { "type": "seat" } | { "type": "room" } & Changes | { "type": "personal", lines: Array<string>, } | { "type": "notices" } & Notices | { "type": "watched", room: string, changes: Changes, } | { "type": "class" } & Class | { "type": "pulse" } | { "type": "pong" } | { "type": "refused" } & Refusal | Answer | Moves | [Moves, Changes];

/**
 * Each is a class in theme.css.
 */
export type Tone = "plain" | "quiet" | "notable" | "good" | "bad";

export type Tournament = { heats: Array<Heat>, over: boolean,
/**
 * The qualifying table, or once it is over the one that decided it.
 */
table: Table, podium: Array<Step>,
/**
 * Goes beneath the podium.
 */
remark: string | null, };

/**
 * Some text, and how it should feel.
 */
export type Words = [string, Tone];

export type Yard = { board: Board, tick_ms: number,
/**
 * Before the X has been reached, and after.
 */
words: [string, string], };
