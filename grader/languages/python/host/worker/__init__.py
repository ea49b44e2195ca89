"""The host under Pyodide, in a browser's worker. `browser/host.ts` calls it."""
