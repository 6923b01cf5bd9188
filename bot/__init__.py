"""Everything that people touch: chat platforms, commands, jobs, files, the page and the command line."""
