# Defaults for every assignment. Its own file may say otherwise.
limits: { cpuSeconds: 3 }
timeZone: Europe/London
