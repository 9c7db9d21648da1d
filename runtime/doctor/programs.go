package doctor

import (
	"context"
	"path"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/stdlib/files"
)

// checkRulePrograms looks for the programs that the rules list in their keys programs and run.
func (e *examination) checkRulePrograms(ctx context.Context) {
	for _, rule := range e.Config.Rules {
		for _, program := range rule.AllPrograms() {
			if rule.Mode != config.Off && rule.Mode != config.Log {
				e.checkProgram(ctx, rule, e.asConfigured(ctx, rule, program))
			}
		}
	}
}

// asConfigured follows the option that holds a program's command. The name is "" if that is empty.
func (e *examination) asConfigured(ctx context.Context, rule *config.Rule, program config.Program) config.Program {
	if program.Option == "" {
		return program
	}
	declared, _ := engine.Inspect(ctx, e.Workspace, rule) // checkRules has reported any fault
	name := ""
	switch command := declared.Options[program.Option].(type) {
	case string:
		name = firstWord(command)
	case []any:
		if len(command) > 0 {
			name, _ = command[0].(string)
		}
	}
	if name != program.Name {
		return config.Program{Name: name, Option: program.Option, Paths: program.Paths} // the person asked for it, so it is needed
	}
	return program
}

func (e *examination) checkProgram(ctx context.Context, rule *config.Rule, program config.Program) {
	if program.Name == "" {
		return
	}
	folders := e.foldersThatNeed(ctx, rule, program)
	isFound := func(name string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool {
			found, _ := e.Which(ctx, name, folder)
			return found != ""
		})
	}
	if len(folders) == 0 || isFound(program.Name) {
		return
	}
	fix := "Install " + program.Name + " in the project or on PATH."
	if program.Option != "" {
		fix = strings.TrimSuffix(fix, ".") + ", or change options." + program.Option + " of that rule."
	}
	if at := slices.IndexFunc(program.Fallbacks, func(command string) bool { return isFound(firstWord(command)) }); at >= 0 {
		e.report(Note, fix, "%s cannot find %s, so it will try `%s`.", rule.Name, program.Name, program.Fallbacks[at])
	} else if program.Optional {
		e.report(Note, fix, "%s cannot find %s, which it needs if this repo uses it.", rule.Name, program.Name)
	} else {
		e.report(Fault, fix, "%s cannot find %s, which it needs for this repo's files.", rule.Name, program.Name)
	}
}

// foldersThatNeed lists the folders of the files that a program is for. Each may have an environment of its own.
func (e *examination) foldersThatNeed(ctx context.Context, rule *config.Rule, program config.Program) (folders []string) {
	globs := files.Globs(program.Paths)
	if len(globs) == 0 {
		globs = rule.Paths
	}
	if len(globs) == 0 {
		return []string{"."}
	} else if e.Git == nil {
		return nil
	}
	all, _ := e.Git.Files(ctx) // checkPrograms reports a missing git
	for _, file := range globs.Filter(all) {
		folders = append(folders, path.Dir(file))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func firstWord(command string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	return word
}
