"""All that needs Unix: the pty, forks, signals and the measure of memory."""
