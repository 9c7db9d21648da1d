package config

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/spelling"
)

// What a matcher usually names. Any other tool may exist too.
var (
	commonTools = []string{
		event.Bash, event.Write, event.Edit, event.Read, "MultiEdit", "NotebookEdit", "Glob", "Grep",
		"Task", "Agent", "Skill", "WebFetch", "WebSearch", "TodoWrite", "Monitor", "PowerShell",
	}
	sessionCauses = []string{"startup", "resume", "compact", "clear", "logout", "prompt_input_exit", "other"}
)

// Warnings lists what is valid in a rule, but keeps it from matching as its
// author seems to mean. Each is a *Fault.
func (r *Rule) Warnings(repo fs.FS) (warnings []error) {
	warn := func(key, format string, args ...any) {
		if r.Origin(key) != "" {
			warnings = append(warnings, r.Fault(key, fmt.Errorf(format, args...)))
		}
	}
	for _, name := range r.On {
		if slices.ContainsFunc(r.On, event.HasFiles) {
			continue
		}
		if len(r.Paths) > 0 && !r.TakesUncommitted(name) {
			warn("paths", "%s has no files, so with paths the rule never runs on it", name)
		}
		if r.Run.TakesPaths() && !r.TakesUncommitted(name) {
			warn("run", "%s has no files, so with {paths} the rule never runs on it", name)
		}
		if len(r.Content) > 0 {
			warn("content", "%s adds no text, so with content the rule never runs on it", name)
		}
		if len(r.Commands) > 0 {
			warn("commands", "%s has no commands, so with commands the rule never runs on it", name)
		}
	}
	if others := r.includedDefinitions(); len(others) > 1 {
		warnings = append(warnings, others[1].fault(fmt.Errorf(
			"%s has a rule %s too, and the keys of both are merged; rename one", others[0].layer.Path, r.Name)))
	}
	for _, glob := range r.Paths {
		if info, err := fs.Stat(repo, strings.TrimPrefix(glob, "!")); err == nil && info.IsDir() && !strings.HasSuffix(glob, "/") {
			warn("paths", "%q names a folder, not the files in it; write %q", glob, glob+"/**")
		}
	}
	if isRegexp(r.Matcher) {
		return warnings
	}
	usual := sessionCauses
	if slices.ContainsFunc(r.On, event.HasTool) {
		usual = commonTools
	}
	for name := range strings.FieldsFuncSeq(r.Matcher, partsNames) {
		if nearest := spelling.Nearest(name, usual); nearest != "" && !strings.EqualFold(name, nearest) {
			warn("matcher", "the matcher names %q; did you mean %q?", name, nearest)
		}
	}
	return warnings
}

// includedDefinitions lists the tables that give the rule its events, from manifests of which none includes the one before.
func (r *Rule) includedDefinitions() (found []table) {
	for _, t := range r.tables {
		_, _, setsOn := (&Rule{tables: []table{t}}).setter("on")
		if setsOn && !HasBuiltin(r.Name) && t.layer.includedBy != nil && (found == nil || !found[0].layer.isUnder(t.layer)) {
			found = append(found, t)
		}
	}
	return found
}
