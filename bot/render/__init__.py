"""One layout for every post, and its translation for each place where it is read."""
