// What the engine in `src/playground/` is asked, and what it replies.

export type Tone = "plain" | "heading" | "good" | "bad" | "unsure" | "quiet";
export type Said = [Tone, string];
export type Range = [from: number, to: number];
export type Cell = [row: number, column: number];

export interface Problem {
  severity: "error" | "warning";
  message: string;
  label: string | null;
  help: string | null;
  /** These two are null where the puzzle's own text is not to blame. */
  range: Range | null;
  line: number | null;
  fix: { range: Range; text: string; title: string } | null;
}

export interface Reading {
  highlights: [...Range, kind: string][];
  completions: { label: string; type: string; detail: string | null }[];
  heuristics: string[];
}

export interface Question {
  text: string;
  strategies: string[];
  course: string;
  heuristic: string;
  /** In bytes. */
  memory: number;
  /** Given after Stop, to ask for what can be had in a moment. */
  stoppedAt?: Progress["proved"];
}

export interface Progress {
  generated: number;
  /** No solution is below either. */
  proved: [cost: number, steps: number];
}

export interface Transcript {
  pieces: Said[];
  isCut: boolean;
}

export interface Introduction {
  title: string;
  sentences: string[];
  rules: string[];
}

export interface Answer {
  verdict: Said | null;
  problems: Problem[];
  isInvalid: boolean;
  transcript: Transcript | null;
  /** The heading first. */
  table: string[][] | null;
  introduction: Introduction | null;
  data: Data | null;
  turn: Turn | null;
}

export type GameAction = { do: "move"; typed: string } | { do: "cross"; load: Counts; side: string } | { do: "undo" | "restart" | "hint" };

export interface Offer {
  label: string;
  isAllowed: boolean;
  isIdle: boolean;
  direction: string | null;
  aim: Cell | null;
  cells: Cell[];
}

/** From the start to a restart, or to now. */
export interface Try {
  /** Its place among the puzzle's starts, or else the first. */
  start?: number;
  moves: string[];
  hints: number;
}

export interface Turn {
  /** Where the puzzle has several. */
  start: Pick<Step, "state" | "layer"> | null;
  /** So many of the steps so far stand, and `steps` follow them. */
  kept: number;
  steps: Step[];
  offers: Offer[];
  /** Where the boat may go. */
  destinations: string[];
  /** The walker's cell. */
  focus: Cell | null;
  isGap: boolean;
  message: Said;
  score: string;
  /** What takes the game up again. */
  tries: Try[];
  isWon: boolean;
  hint?: Step;
}

export interface Menus {
  strategies: { name: string; title: string }[];
  courses: string[];
  mostLanes: number;
}

type Text = { text: string };

/** Where a limit or an error may be in the way, an `Answer` that says so comes instead. */
type OrFailure<Reply> = Partial<Reply & Answer>;

/** Each request's fields, and its reply. */
export interface Requests {
  menus: [object, Menus];
  decode: [{ name: string; bytes: number[] }, OrFailure<Text>];
  read: [Text, OrFailure<Reading>];
  check: [Text, { problems: Problem[] }];
  hover: [Text & { offset: number }, OrFailure<{ range: Range; heading: string; code: string | null }>];
  format: [Text, OrFailure<{ text: string | null }>];
  test: [Question, Answer];
  solve: [Question, Answer];
  watch: [Question, Answer];
  trace: [Question, Answer];
  compare: [Question, Answer];
  begin: [{ question: Question; tries: Try[] }, Answer];
  play: [{ action: GameAction }, Turn];
}

export type WorkerMessage = Progress | { reply: string } | { crash: string };
