"""The host under Pyodide, in a browser's worker. `browser/host.ts` calls it."""

import time

# Pyodide counts these in 32 bits, which last for 36 minutes. Its clocks are all one.
time.process_time, time.process_time_ns = time.perf_counter, time.perf_counter_ns
