"""The `yoyak` command. Commands import their heavy parts when they run, so that `--help` is instant."""
