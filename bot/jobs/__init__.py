"""Work that happens later: schedules, writing summaries, and delivering posts."""
