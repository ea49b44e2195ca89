export const FORMATS = ["terminal", "json", "csv"] as const;

export type Format = (typeof FORMATS)[number];
