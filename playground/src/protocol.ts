// What the engine in `src/playground/` is asked, and what it replies.

export type Tone = "plain" | "heading" | "good" | "bad" | "unsure" | "quiet";
export type Said = [Tone, string];
export type Range = [from: number, to: number];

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
  goal: string;
  /** How to play. */
  sentences: string[];
  /** Those that are in words. */
  rules: string[];
  code: string[];
}

export interface Answer {
  verdict: Said | null;
  problems: Problem[];
  isInvalid: boolean;
  transcript: Transcript | null;
  /** The heading first. */
  table: string[][] | null;
  /** Of a comparison, by strategy. */
  totals: Record<string, Totals> | null;
  introduction: Introduction | null;
  data: Data | null;
  turn: Turn | null;
}

export type GameAction = { do: "move"; typed: string } | { do: "cross"; load: Counts; side: string } | { do: "undo" | "restart" | "hint" };

/** To take hold of a piece and put it down. A press has only the spot that it takes hold of. */
export interface Way {
  from: Spot[];
  /** Where each of those cells ends up, if the piece keeps its shape. */
  to: Spot[];
  /** Where to tap to put it down. */
  landing: Spot[];
}

export type Direction = "left" | "up" | "down" | "right";

export interface Offer {
  /** Its place in the order of moves. */
  number: number;
  typed: string;
  label: string;
  isAllowed: boolean;
  hasBinders: boolean;
  /** The direction that makes it, if that is typed. */
  direction: Direction | null;
  /** The way that its piece is seen to go. */
  heading: Direction | null;
  /** A swipe of any length means it. */
  isDirected: boolean;
  ways: Way[];
  /** What the author says of it. */
  sentence: string | null;
}

export interface Offers {
  /** Those that are allowed come first, and then those that came nearest to it. */
  moves: Offer[];
  /** The cells of the piece that the player steers. */
  hand: Spot[];
  /** A direction that is typed moves a gap, so what is seen to move goes the other way. */
  isGap: boolean;
}

/** From the start to a restart, or to now. */
export interface Try {
  /** Its place among the puzzle's starts, or else the first. */
  start?: number;
  moves: string[];
  hints: number;
}

export interface Turn {
  start: Start;
  /** So many of the steps so far stand, and `steps` follow them. */
  kept: number;
  steps: Step[];
  offers: Offers;
  /** Where the boat may go. */
  destinations: string[];
  message: Said;
  /** The code behind the message, if that is a refusal. */
  rule: string | null;
  score: string;
  hints: number;
  /** What takes the game up again. */
  tries: Try[];
  /** The player's cost and the best, if that is known. */
  win: { own: string; best: string | null; unit: string } | null;
  hint?: { typed: string; outlook: string; step: Step };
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
  decode: [{ name: string; bytes: number[] }, OrFailure<Text & { isPuzzle: boolean }>];
  read: [Text, OrFailure<Reading>];
  check: [Text, { problems: Problem[] }];
  hover: [Text & { offset: number }, OrFailure<{ range: Range; heading: string; code: string | null }>];
  format: [Text, OrFailure<{ text: string | null }>];
  test: [Question, Answer];
  solve: [Question, Answer];
  watch: [Question, Answer];
  trace: [Question, Answer];
  order: [Question, Answer];
  compare: [Question, Answer];
  begin: [{ question: Question; tries: Try[] }, Answer];
  play: [{ action: GameAction }, Turn];
}

export type WorkerMessage = Progress | { reply: string } | { crash: string };
