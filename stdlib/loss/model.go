package loss

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/shell"
)

// model is the files and repos as the line has left them so far.
type model struct {
	*inventory
	files     fileTree
	checkouts map[*repo]*checkout
	histories map[string]*history // by the git folder that a repo's worktrees share
	newRepos  []string            // the roots of those that the line makes
	patches   map[any]patch       // by placeOf the stream that holds them

	cause       cause // of the risks that are noted from here on
	unforeseen  bool  // a program has run that may have made files or refs
	commitsFail bool  // in this scenario, git's hooks refuse commits
	atRisk      map[string]cause
	unknown     []Loss
}

// cause is the command that puts something at risk.
type cause struct {
	by        string
	uncertain bool
}

func (c cause) of(loss Loss) Loss {
	loss.By, loss.Uncertain = c.by, c.uncertain
	return loss
}

func newModel(before *inventory) *model {
	return &model{
		inventory: before, files: fileTree{before: before, top: node{folder: true}},
		checkouts: map[*repo]*checkout{}, histories: map[string]*history{}, patches: map[any]patch{}, atRisk: map[string]cause{},
	}
}

// scenario is one way in which a line may run.
type scenario struct {
	skipped  string // the Branch that does not run, or ""
	failures bool   // each command fails that may
}

// scenarios returns the one in which everything runs, and those in which a command that saves work may not.
func scenarios(commands []shell.Command) []scenario {
	all := []scenario{{}}
	for _, command := range commands[:len(commands)-1] {
		if command.Program != "git" && len(command.Transfers) == 0 {
			continue
		}
		for _, next := range []scenario{{failures: true}, {skipped: command.Branch}} {
			if !slices.Contains(all, next) && len(all) < maxScenarios {
				all = append(all, next)
			}
		}
	}
	return all
}

// run follows the commands in one scenario.
func (m *model) run(commands []shell.Command, s scenario) {
	m.commitsFail = s.failures
	failed := 0 // the place, from 1, of the command whose failure ends the && list at hand
	for i, command := range commands {
		if 0 < command.AndList && command.AndList <= failed {
			continue
		}
		if failed = 0; s.skipped != "" && strings.HasPrefix(command.Branch, s.skipped) {
			continue
		}
		predictable := command.Program == "" && len(command.Args) == 0 || anyof.Word(command.Program, predictablePrograms)
		ok := m.apply(command)
		if command.Program == "git" {
			name, _ := command.Subcommand()
			_, isPatchKnown := m.patches[placeOf(command.Input)]
			predictable = anyof.Word(name, predictableGit) || name == "apply" && isPatchKnown
		}
		// A pipe or a substitution hides a failure.
		shows := (command.Output == nil || command.Output.File != "") && !command.Conditional
		if !ok && shows && !m.unforeseen || s.failures && (!ok || !predictable) {
			failed = i + 1
		}
		m.unforeseen = m.unforeseen || !predictable || command.Program != "git" && (command.WritesUnknown || len(command.PossibleWrites) > 0)
	}
}

// apply follows one command. It reports false if that fails to save or move what it is given.
func (m *model) apply(command shell.Command) bool {
	m.cause = cause{by: command.Program}
	if command.Output != nil && command.Output.File != "" && !anyof.Word(command.Program, "rm mv cp") || command.Program == "" {
		m.cause.by = "a redirect"
	}
	for _, write := range command.Writes {
		m.write(command, write)
	}
	if command.Program == "git" {
		defer m.followPatch(command)
		return m.git(command)
	}
	m.followPatch(command)
	ok := true
	for _, transfer := range command.Transfers {
		ok = m.transfer(transfer) && ok
	}
	for _, deletion := range command.Deletions {
		m.delete(deletion)
	}
	return ok
}

// replace puts a node at a path, and what was there at risk.
func (m *model) replace(path string, n *node) { m.risk(m.files.set(path, n)) }

func (m *model) risk(n *node) {
	n.each(func(n *node) {
		// A folder that the line has changed is at risk as a whole, and each file is checked at the end.
		if key := cmp.Or(n.origin, n.blob); key != "" {
			if earlier, noted := m.atRisk[key]; !noted || earlier.uncertain || !m.cause.uncertain {
				m.atRisk[key] = m.cause
			}
		}
	})
}

func (m *model) noteUnknown(target string) {
	m.unknown = append(m.unknown, Loss{Kind: Unknown, Path: target, By: m.cause.by, Uncertain: true})
}
