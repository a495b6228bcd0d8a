/** How the lines that declare a procedure begin. Export writes them, and import reads them. */
export const WHEN = "When:";
export const ALWAYS = "Always also:";
export const MARK = "Tags, calls and dice:";

export const SHARING_WORDS = {
  byTotal: "by total",
  equal: "equal shares",
  together: "together",
  /** The zone has no setting, which matters where tags change how many outcomes it has. */
  automatic: "automatic",
} as const;
