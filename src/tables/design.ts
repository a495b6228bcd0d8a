/** Totals from `low` to `high`, both included. */
export type Range = readonly [low: number, high: number];

/** How a zone's outcomes share it. Without one: by total if the counts match, else equally. */
export type Sharing = "byTotal" | "equal" | "together";

/** A hex flower's moves, clockwise from the top. */
export const DIRECTIONS = [
  "up",
  "upperRight",
  "lowerRight",
  "down",
  "lowerLeft",
  "upperLeft",
] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** A Foundry document. A RollTable is drawn from in turn; anything else is shown as a link. */
export interface Link {
  readonly uuid: string;
  readonly type: string;
}

/** What a row made elsewhere held, so that saving it again loses no markup and no module's data. */
export interface NativeText {
  readonly name: string;
  readonly html: string;
  readonly flags?: Readonly<Record<string, unknown>>;
}

export interface Outcome {
  /** Plain text on one line. */
  readonly text: string;
  /** Plain text, for the card only. */
  readonly description?: string;
  readonly img?: string;
  readonly link?: Link;
  readonly native?: NativeText;
  /** Equally likely, and settled by a die of their own. */
  readonly moods?: readonly string[];
  /** A table that is drawn from next. It travels inside the design, so it works in any world. */
  readonly table?: Design;
  /** Lets tension rise by itself; any other outcome resets it. */
  readonly quiet?: boolean;
  /** How far a journey moves. */
  readonly steps?: number;
  /** Where a hex flower's marker moves. Without one it stays. */
  readonly direction?: Direction;
}

export interface Zone {
  /** Empty for a plain numbered row, which goes by its totals. */
  readonly name: string;
  readonly ranges: readonly Range[];
  readonly outcomes: readonly Outcome[];
  readonly sharing?: Sharing;
  /** The percentage that the zone was fitted to. */
  readonly asked?: number;
}

export interface Tension {
  /** Faces of the second die at rest, and after a reset. */
  readonly start: number;
  readonly automatic: boolean;
}

export interface Journey {
  /** `null` leaves the end open. */
  readonly distance: number | null;
}

export interface Hex {
  readonly text: string;
  readonly description?: string;
  /** Moves that leave the marker where it is. */
  readonly blocked: readonly Direction[];
}

export interface Flower {
  /** All 19, in columns of 3, 4, 5, 4 and 3 from the left, each from the top. */
  readonly hexes: readonly Hex[];
  readonly start: number;
}

/** Plain data: which outcomes sit on which totals. Play state is kept apart from it. */
export interface Design {
  readonly name: string;
  readonly formula: string;
  readonly zones: readonly Zone[];
  /** Always rolled privately, with a Reveal button. */
  readonly secret?: boolean;
  /** From an imported table, for the one made from it. Never shown as HTML by us. */
  readonly cover?: {
    readonly img?: string;
    readonly html?: string;
    readonly replacement?: boolean;
  };
  readonly tension?: Tension;
  readonly journey?: Journey;
  readonly flower?: Flower;
}

export const MOST_ROWS = 10_000;
export const DEEPEST_SUB_TABLE = 2;
