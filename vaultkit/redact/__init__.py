"""What players may not see."""
