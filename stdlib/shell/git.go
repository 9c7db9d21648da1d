package shell

// GitValueOptions are the options before git's subcommand that take a value.
const GitValueOptions = "-C -c --attr-source --config-env --git-dir --namespace --work-tree"
