"""A chat split into topics, which are then ranked and named."""
