export interface StoredFile {
  /** Relative, with forward slashes. */
  path: string;
  size: number;
  read(): Uint8Array;
  /** An LMS gave it this name, and it is listed under the student's own name for it too. */
  renamedByLms?: boolean;
}

/** The files that run: the student's, with the course's helpers laid over them. */
export interface WorkCopy {
  files: (StoredFile & { provided: boolean })[];
  /** The path of each assignment file that was handed in. */
  entries: Record<string, string>;
}
