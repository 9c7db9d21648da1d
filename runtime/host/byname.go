package host

import (
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/shell"
)

// namedTools are the tools of VS Code's agent and of common MCP servers: the reference servers for
// files and git, Desktop Commander, Serena, the JetBrains IDEs, and the one through which Zed runs Claude Code.
var namedTools = []struct {
	describe func(*event.Event, Payload)
	names    []string
}{
	{describeCommand, []string{
		"run_in_terminal", "send_to_terminal", "run_command", "execute_command", "execute_shell_command", "execute_terminal_command",
		"start_process", "shell_execute", "acp__Bash",
	}},
	{describeTask, []string{"create_and_run_task"}},
	{describeWrite, []string{"write_file", "create_file", "create_text_file", "create_new_file", "acp__Write"}},
	{describeEdit, []string{
		"edit_file", "edit_block", "edit_notebook_file", "insert_edit_into_file", "replace_string_in_file", "replace_text_in_file",
		"replace_content", "replace_regex", "replace_symbol_body", "insert_after_symbol", "insert_before_symbol", "acp__Edit",
	}},
	{describeEditOfFiles, []string{"editFiles"}},
	{describeMove, []string{"move_file"}},
	{describeRemoval, []string{"delete_file"}},
	{describePatch, []string{"apply_patch"}},
	{describeRead, []string{"read_file", "read_text_file", "read_multiple_files", "get_file_text_by_path", "acp__Read"}},
	{describeSearch, []string{"grep_search"}},
	{describeCommit, []string{"git_commit"}},
}

// The names that tools give to the same field. The first is the one that rules use.
var (
	commandKeys = []string{"command"}
	pathKeys    = []string{"file_path", "filePath", "path", "notebook_path", "relative_path", "pathInProject"}
	contentKeys = []string{"content", "file_text", "text"}
	oldKeys     = []string{"old_string", "oldString", "old_str", "oldText"}
	newKeys     = []string{"new_string", "newString", "new_str", "newText"}
)

// remoteKeys show that a tool works on something other than this machine's files.
var remoteKeys = []string{"owner", "project_id", "bucket", "host", "hostname", "container", "pod", "sandbox_id", "sandboxId"}

// describeByName describes a tool that the adapter does not know. Each host has its own way to put a server's name before the tool's.
func describeByName(ev *event.Event, input Payload) {
	isNamed := func(name string) bool {
		server, found := strings.CutSuffix(ev.HostTool, name)
		return found && (server == "" || strings.ContainsAny(server[len(server)-1:], "_-:./"))
	}
	for _, tool := range namedTools {
		if slices.ContainsFunc(tool.names, isNamed) && !slices.ContainsFunc(remoteKeys, input.has) && !input.flag("dryRun") {
			tool.describe(ev, input)
			ev.ByName = true
			return
		}
	}
}

// describeCommand takes a line, or a list of a program and its arguments.
func describeCommand(ev *event.Event, input Payload) {
	dir := input.text("cwd", "working_directory", "workdir", "directory")
	if input.rawField("command").Kind() == '[' {
		runsProgram(ev, dir, input.list("command")...)
	} else {
		runs(ev, input.text(commandKeys...), dir)
	}
}

// describeTask reads one of VS Code's tasks, whose command is a line to which its arguments are added.
func describeTask(ev *event.Event, input Payload) {
	task := input.object("task")
	runs(ev, strings.TrimSpace(task.text("command")+" "+shell.Quote(task.list("args")...)), input.text("workspaceFolder"))
}

// runsProgram is for a call that no shell reads. It gives the line of bash that does the same.
func runsProgram(ev *event.Event, dir string, argv ...string) {
	runs(ev, shell.Quote(argv...), dir)
	ev.PowerShell = false
}

func describeWrite(ev *event.Event, input Payload) {
	if path := input.text(pathKeys...); input.text("mode") == "append" {
		addsTo(ev, path, input.text(contentKeys...))
	} else {
		writes(ev, path, input.optionalText(contentKeys...))
	}
}

// describeEdit takes one replacement or a list of them, each of which may name its own file.
func describeEdit(ev *event.Event, input Payload) {
	steps := []Payload{input}
	for _, item := range slices.Concat(input.field("edits").Array(), input.field("replacements").Array()) {
		steps = append(steps, newPayload([]byte(item.Raw)))
	}
	ev.Tool = event.Edit
	for _, step := range steps {
		path := step.text(pathKeys...)
		if path == "" {
			path = input.text(pathKeys...)
		}
		at := slices.IndexFunc(ev.Changes, func(c event.Change) bool { return c.Path == path })
		if at < 0 {
			at = len(ev.Changes)
			edits(ev, path)
		}
		if old := step.optionalText(oldKeys...); old != nil && path != "" {
			replacement := event.Replacement{Old: *old, New: step.text(newKeys...), All: step.flag("replaceAll") || step.flag("replace_all")}
			ev.Changes[at].Replacements = append(ev.Changes[at].Replacements, replacement)
		}
	}
}

func describeEditOfFiles(ev *event.Event, input Payload) {
	for _, path := range input.list("files") {
		edits(ev, path)
	}
}

func describeMove(ev *event.Event, input Payload) {
	changes(ev, event.Edit, event.Change{Path: input.text("source"), Remove: true})
	edits(ev, input.text("destination"))
}

func describeRemoval(ev *event.Event, input Payload) {
	changes(ev, event.Edit, event.Change{Path: input.text(pathKeys...), Remove: true})
}

func describePatch(ev *event.Event, input Payload) { patches(ev, input.text("input", "patch")) }

func describeRead(ev *event.Event, input Payload) {
	for _, path := range append(input.list("paths"), input.text(pathKeys...)) {
		addRead(ev, path)
	}
}

func describeSearch(ev *event.Event, input Payload) { searches(ev, input.text("includePattern")) }

func describeCommit(ev *event.Event, input Payload) {
	runsProgram(ev, input.text("repo_path", "path"), "git", "commit", "-m", input.text("message"))
}
