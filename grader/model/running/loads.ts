import type { ImportFact } from "../source/outline.js";

declare module "./observation.js" {
  interface Observation {
    /** What the program imported by names that it worked out, which no reading of it can tell. */
    loads?: ImportFact[];
  }
}
