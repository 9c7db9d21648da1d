package shell

import (
	"os"
	"strings"

	"planhooks/stdlib/anyof"
)

// matchesGit keeps git's own options apart from the subcommand's: git -c x switch is not git switch -c.
func matchesGit(want, got Command) bool {
	wantGlobal, wantName, wantRest := want.Split()
	global, name, rest := got.Split()
	options := GitOptions(name)
	for _, word := range want.Args {
		if flag, _, _ := strings.Cut(word.Text, "="); strings.HasPrefix(flag, "--") {
			options.Flags += " " + flag
		}
	}
	wanted, given := options.Read(wantRest), options.Read(rest)
	if name == "push" {
		given = withRefspecs(given)
	}
	if !hasOptions(wantGlobal.Options, append(global.Options, given.Options...)) {
		return false
	}
	return wantName == "" || wildcard(wantName, name) && hasOptions(wanted.Options, given.Options) && hasDashes(wanted, given) &&
		hasOperands(wanted.Operands, given.Operands, subcommandWords("git", name)-1)
}

// withRefspecs adds what the refspecs of a push stand for: +a:b is --force and the branch b, and :b is --delete b.
func withRefspecs(push Arguments) Arguments {
	operands := push.Operands
	push.Operands = nil
	for i, word := range operands {
		push.Operands = append(push.Operands, word)
		refspec, forced := strings.CutPrefix(strings.TrimPrefix(word.Text, `"`), "+")
		if i == 0 && !push.Has("--repo") {
			continue // the remote
		}
		if forced {
			push.Options = append(push.Options, Option{Name: "--force"}, Option{Name: "-f"})
		}
		if len(refspec) > 1 && refspec[0] == ':' {
			push.Options = append(push.Options, Option{Name: "--delete"}, Option{Name: "-d"})
		}
		branch := strings.TrimSuffix(refspec[strings.LastIndexByte(refspec, ':')+1:], `"`)
		if branch = strings.TrimPrefix(branch, "refs/heads/"); branch != word.Text {
			push.Operands = append(push.Operands, known(branch))
		}
	}
	return push
}

func (e effects) git() {
	global, subcommand, rest := e.Split()
	if !anyof.Word(subcommand, "rm mv restore checkout clone apply clean") {
		return
	}
	e = e.within(global.Values("-C"))
	switch args := GitOptions(subcommand).Read(rest); {
	case args.Has("--cached -n --dry-run"):
	case subcommand == "clone" && len(args.Operands) > 1:
		e.mayWriteInside(args.Operands[1], PossibleWrite{})
	case subcommand == "apply" && !args.Has("--check --stat --numstat --summary"):
		e.mayWriteInside(last(args.Values("--directory")), PossibleWrite{})
	case subcommand == "clean":
		e.mayWrite(Word{shape: Command{Dir: e.in.path}.searched(pathspecs(args.Operands))}, PossibleWrite{})
	case subcommand == "rm":
		e.writeAll(pathspecs(args.Operands), Write{Remove: true, Tree: args.Has("-r")})
	case subcommand == "mv":
		e.transfer(args, true, true)
	case subcommand == "restore" && (!args.Has("-S --staged") || args.Has("-W --worktree")):
		e.restore(args.Values("-s --source"), args.Operands)
	case subcommand == "checkout" && len(args.Operands) > 0 && !args.Has("-b -B --orphan"):
		firstPath := args.Dashes
		if firstPath < 0 && e.showsPath(args.Operands[0]) {
			firstPath = 0
		} else if firstPath < 0 {
			firstPath = 1
		}
		e.restore(args.Operands[:firstPath], args.Operands[firstPath:])
	}
}

func (e effects) restore(revisions, paths []Word) {
	revision := "HEAD"
	if len(revisions) > 0 {
		revision = revisions[len(revisions)-1].Text
	}
	e.writeAll(pathspecs(paths), Write{Tree: true, Restores: revision})
}

// showsPath tells a path from a revision. A bare folder may as well be a branch, which git prefers.
func (e effects) showsPath(word Word) bool {
	if strings.HasPrefix(word.Text, ".") || strings.HasSuffix(word.Text, "/") {
		return true
	}
	place := e.in.enter(word)
	info, err := os.Lstat(place.path)
	return !place.unknown && err == nil && !info.IsDir()
}

// pathspecs marks as unknown the paths that git itself expands.
func pathspecs(names []Word) []Word {
	for i, name := range names {
		if strings.HasPrefix(name.Text, ":") {
			names[i].Known = false
		} else if name.Known && strings.ContainsAny(name.Text, "*?") {
			names[i] = Word{Text: name.Text, shape: globShape(name.Text)}
		}
	}
	return names
}
