"""The submission as code and as data: compiling it, and describing its values and errors."""
