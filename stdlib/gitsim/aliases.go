package gitsim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// maxAliasDepth is how many aliases may lead to one another.
const maxAliasDepth = 10

// UsesAlias reports whether a command may be a git alias. It starts no process.
func UsesAlias(command shell.Command) bool {
	if command.Program != "git" {
		return false
	}
	name := newInvocation(command).name
	return name != "" && !isOwn(name)
}

// ExpandAliases puts after each git alias of the line the commands that it stands
// for, with the alias as their wrapper. An error is an alias that may hide a commit.
func ExpandAliases(ctx context.Context, script *shell.Script) (err error) {
	script.Commands, err = aliasReader{}.expandAll(ctx, script.Commands, nil)
	return err
}

// aliasReader holds a Repo for each git folder, so that its settings are read once.
type aliasReader map[string]*git.Repo

// expandAll is given the names of the aliases that led to the commands.
func (a aliasReader) expandAll(ctx context.Context, commands []shell.Command, via []string) (all []shell.Command, first error) {
	places := make([]int, len(commands)+1) // where each AndList has moved to
	for i, command := range commands {
		places[i+1] = len(all) + 1
		command.AndList = places[command.AndList]
		all = append(all, command)
		if !UsesAlias(command) {
			continue
		}
		inner, err := a.expand(ctx, command, via)
		first = cmp.Or(first, err)
		offset := len(all)
		for _, next := range inner {
			if next.AndList != 0 {
				next.AndList += offset
			}
			next.AndList = cmp.Or(command.AndList, next.AndList)
			all = append(all, next)
		}
	}
	return all, first
}

// expand returns the commands that one command stands for, or none.
func (a aliasReader) expand(ctx context.Context, command shell.Command, via []string) ([]shell.Command, error) {
	v := newInvocation(command)
	if slices.Contains(via, v.name) {
		return nil, nil // git refuses a loop
	} else if len(via) == maxAliasDepth {
		return nil, fmt.Errorf("the git alias %q leads through more than %d others; check it for a loop", v.name, maxAliasDepth)
	}
	repo := cmp.Or(v.findRepo(), git.None()) // outside a repo, the user's own aliases hold
	a[repo.GitDir] = cmp.Or(a[repo.GitDir], repo)
	stored, err := a[repo.GitDir].Config(ctx)
	if _, refused := errors.AsType[*git.ExitError](err); refused {
		return nil, nil // git cannot read its settings, so the command itself will fail
	} else if err != nil {
		return nil, fmt.Errorf("cannot tell whether `git %s` commits: %w", v.name, err)
	}
	text := append(stored, v.config...).Alias(v.name)
	if text == "" {
		return nil, nil
	}
	var inner []shell.Command
	if source, isShell := strings.CutPrefix(text, "!"); isShell {
		inner, err = shellAlias(source, v, cmp.Or(repo.Root, v.dir))
	} else {
		inner, err = gitAlias(text, v, command)
	}
	if err != nil && (strings.Contains(text, "commit") || strings.Contains(text, "push")) {
		return nil, fmt.Errorf("cannot read the git alias %q: %w", v.name, err)
	}
	wrappers := append(slices.Clip(command.Wrappers), append([]shell.Word{{Text: "git", Known: true}}, command.Args...))
	for i := range inner {
		next := &inner[i]
		next.Wrappers, next.Env = slices.Concat(wrappers, next.Wrappers), slices.Concat(command.Env, next.Env)
		next.Line, next.Stdin = command.Line, cmp.Or(next.Stdin, command.Stdin)
		next.Conditional = next.Conditional || command.Conditional
	}
	return a.expandAll(ctx, inner, append(slices.Clip(via), v.name))
}

// gitAlias returns the command with the alias's words in place of its name.
func gitAlias(text string, v invocation, command shell.Command) ([]shell.Command, error) {
	alias, err := shell.Parse("git "+text, command.Dir)
	if len(alias.Commands) == 0 {
		return nil, err
	}
	options := command.Args[:len(command.Args)-len(v.args)-1]
	args := slices.Concat(options, alias.Commands[len(alias.Commands)-1].Args, v.args)
	// The parser also works out which files the command writes.
	source := "git" + shellText(args)
	if command.DirUnknown {
		source = `cd "$unknown"; ` + source
	}
	whole, err := shell.Parse(source, command.Dir)
	if err != nil {
		return nil, err
	}
	expanded := whole.Commands[len(whole.Commands)-1]
	expanded.Args = args
	return []shell.Command{expanded}, nil
}

// shellAlias returns what git runs in dir for an alias that starts with "!".
func shellAlias(source string, v invocation, dir string) ([]shell.Command, error) {
	if len(v.args) > 0 {
		source += ` "$@"`
	}
	words := append([]shell.Word{{Text: source, Known: true}, {Text: "alias", Known: true}}, v.args...)
	script, err := shell.Parse("sh -c"+shellText(words), dir)
	for i := range script.Commands {
		script.Commands[i].DirUnknown = script.Commands[i].DirUnknown || v.unknown != nil
	}
	return script.Commands, err
}

// shellText writes words so that the shell parser reads them back the same.
func shellText(words []shell.Word) string {
	var text strings.Builder
	for _, word := range words {
		if word.Known {
			text.WriteString(" '" + strings.ReplaceAll(word.Text, "'", `'\''`) + "'")
		} else {
			text.WriteString(` "$unknown"`)
		}
	}
	return text.String()
}

// isOwn reports whether name is an ordinary git command, which no alias can
// replace. Recent ones such as history are left out, since older gits lack them.
func isOwn(name string) bool {
	const own = "add am annotate apply archive bisect blame branch bundle cat-file check-attr check-ignore" +
		" check-ref-format checkout checkout-index cherry cherry-pick clean clone commit commit-tree config" +
		" count-objects describe diff diff-files diff-index diff-tree difftool fetch filter-branch for-each-ref" +
		" format-patch fsck gc grep hash-object help init lfs log ls-files ls-remote ls-tree maintenance merge" +
		" merge-base merge-tree mergetool mv name-rev notes prune pull push range-diff read-tree rebase reflog" +
		" remote repack replace rerere reset restore rev-list rev-parse revert rm shortlog show show-branch" +
		" show-ref sparse-checkout stage stash status submodule switch symbolic-ref tag update-index update-ref" +
		" var verify-commit verify-tag version worktree write-tree"
	return anyof.Word(name, own)
}
