# pre-commit builds these from this repo. Without verbose it would hide the reminders of a gate that passes.
- id: planhooks
  name: planhooks
  description: Runs the commit rules of planhooks.toml on the staged changes.
  entry: planhooks gate --staged --if-manifest
  language: golang
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
- id: planhooks-push
  name: planhooks-push
  description: Runs the push rules of planhooks.toml on what is pushed.
  entry: planhooks gate --push --if-manifest
  language: golang
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
