/** How a zone's sharing is written. Export writes these words, and import reads them. */
export const SHARING_WORDS = {
  byTotal: "by total",
  equal: "equal shares",
  together: "together",
  /** The zone has no setting, which matters where tags change how many outcomes it has. */
  automatic: "automatic",
} as const;
