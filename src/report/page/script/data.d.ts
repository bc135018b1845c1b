// The data that `replay.rs`, `scene.rs`, `layer.rs` and `recording.rs` give the script, and its own types.

type Datum = number | boolean | string | Datum[];
type Counts = Record<string, number>;

interface State {
  vars?: Record<string, Datum>;
  boat?: string;
  sides?: Record<string, Counts>;
  at?: [number, number];
  keys?: string[];
  node?: string;
  /** Only the start has it. */
  collected?: [number, number][];
}

interface Step {
  move: string;
  state: State;
  /** Who crosses. */
  load?: Counts;
  /** The cell of the portal that was entered. */
  portal?: number;
  /** The cells of the prizes that this step passes over. */
  collects?: number[];
  layer?: Layer;
  /** Where costs differ, that of this step, and of the path so far. */
  cost?: string;
  total?: string;
}

interface Entity {
  name: string;
  count: number;
  icon: string | null;
  /** What one of them is called. */
  one: string;
  attributes: string;
}

interface RiverScene {
  kind: "river";
  /** From left to right. */
  sides: string[];
  entities: Entity[];
}

interface Feature {
  at: number;
  role: "sign" | "terrain" | "water" | "prize" | "key" | "door" | "portal" | "arrow";
  text: string;
  keys?: string[];
}

/** Cells are numbered along the rows. */
interface MazeScene {
  kind: "maze";
  height: number;
  width: number;
  /** For each cell `#`, `.`, or a space where it is no part of the board. */
  walls: string;
  /** Empty, or a hex digit for each cell: 1 right, 2 down, 4 left, 8 up. */
  fences: string;
  features: Feature[];
  starts: number[];
  goals: number[];
  slippery: boolean;
}

/** A cell, counted along the rows; a place in a panel, counted through all the panels; or a graph's node. */
type Spot = number;

/** The cells of one body are joined. Its origin is its place in the layer before. */
type Piece = [spot: Spot, text: string, level: number, body: number | null, origin: number | null];

/** What one state adds to a grid or a table. */
interface Layer {
  pieces: Piece[];
  /** What the picture does not show. */
  remarks: string[];
}

/** A piece between two layers. One that comes or goes has only one end. */
interface Motion {
  from?: Piece;
  to?: Piece;
  piece: Piece;
  opacity: number;
}

interface GridScene {
  kind: "grid";
  height: number;
  width: number;
  symbols: [text: string, ground: "wall" | "floor" | "void" | "sign"][];
  /** Each cell's place in `symbols`. */
  cells: number[];
  /** As a maze's. */
  fences: string;
  /** Whether its one piece leaves a trail. */
  trail: boolean;
  /** Where the goal says that pieces must end. */
  targets: Piece[];
  legend: [text: string, meaning: string][];
}

/** The spots of one variable. */
interface Panel {
  name: string;
  form: "pegs" | "tubes" | "jugs" | "bars" | "choices" | "lights" | "tiles" | "hidden";
  first: Spot;
  columns: number;
  labels: string[];
  capacities: number[];
}

interface TableScene {
  kind: "table";
  panels: Panel[];
  targets: Piece[];
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A state, before any move. */
type Start = Pick<Step, "state" | "layer">;

/** Boxes and lines are numbered in the order of the picture. */
interface GraphScene {
  kind: "graph";
  /** As SVG. */
  picture: string;
  /** The name in each box. */
  nodes: string[];
  moves: [from: number, to: number, line: number][];
  /** What the picture leaves out. */
  note: string;
}

interface Search {
  strategy: string;
  name: string;
  note: string;
  /** What it came to, if it ran its course. */
  ending: string | null;
  /** Beside others, the work of the whole search and its answer. */
  totals: Totals | null;
  /** These two are by step. */
  captions: string[];
  expanded: number[];
  /** As SVG, unless it is a flood. */
  tree: string;
  growth: Growth;
  flood: Flood | null;
}

interface Totals {
  expanded: number;
  generated: number;
  answer: string;
}

/** A tree, laid out for each step. */
interface Growth {
  /** The two nodes of each line. */
  lines: [from: number, to: number][];
  frames: { centres: number[]; width: number; bottom: number }[];
}

interface Flood {
  /** For each step, the cell taken and then those added. */
  cells: number[][];
  /** By the steps that have any. */
  discarded: Record<number, number[]>;
  /** For each step, a place in `held`. */
  holdings: number[];
  held: { keys: string[]; collected: number[] }[];
  /** The solution's cells, in runs that part at each portal. */
  path: number[][];
}

/** A token on a board. Its size is in cells, and its roundness a share of that. */
interface Look {
  text?: string;
  fill?: string;
  ink?: string;
  size?: number;
  round?: number;
  /** The colour of a dashed line around it. */
  outline?: string;
}

interface Data {
  scene: RiverScene | MazeScene | GraphScene | GridScene | TableScene;
  start: Start;
  /** Each has its own `start` where the puzzle has several. */
  solutions: { summary: string; start?: Start; steps: Step[]; isCut?: boolean }[];
  searches: Search[];
}

/** Something that the player can step through. */
interface View {
  root: HTMLElement;
  steps: number;
  stepsPerSecond: number;
  /** What it leaves out. */
  note?: string;
  /** A fractional time lies between two steps. */
  draw(time: number): void;
  caption(step: number): string;
  legend?(): HTMLElement[];
  /** What the picture does not show of a state. */
  remarks?(step: number): string[];
  /** For a game to point at. A game also adds steps to a view's list, and takes them away. */
  spots?: Spots;
  /** Shows these in the boat until it leaves. */
  seat?(load: Counts): void;
}

/** In the window's pixels. */
interface Spots {
  at(x: number, y: number): Spot | undefined;
  box(spot: Spot): Box | undefined;
}

/** The id of its button, its keys, and what it does. */
type Action = [button: string | null, keys: string[], act: () => void];
