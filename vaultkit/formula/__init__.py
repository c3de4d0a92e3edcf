"""The expression language: Dataview's syntax, plus dice."""
