"""The name of the block that lists a vault's findings. It is written after all the others."""

HEALTH = "health"
