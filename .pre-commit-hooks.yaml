# pre-commit passes no deleted files, and a change to one note can break any other,
# so both hooks run once, on the whole vault, for every commit.
- id: vaultkit-check
  name: vaultkit check
  description: Reports broken rules and links in an Obsidian vault. Writes nothing.
  entry: vaultkit check --hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: vaultkit-compile
  name: vaultkit compile
  description: Writes computed blocks into an Obsidian vault's notes, then checks it.
  entry: vaultkit compile --hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
