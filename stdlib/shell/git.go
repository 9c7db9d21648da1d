package shell

import (
	"os"
	"strings"

	"planhooks/stdlib/anyof"
)

// GitValueOptions are the options before git's subcommand that take a value.
const GitValueOptions = "-C -c --attr-source --config-env --git-dir --namespace --work-tree"

// gitOptions returns how a git subcommand reads its arguments.
func gitOptions(subcommand string) Options {
	o := Options{Abbreviate: true}
	switch subcommand {
	case "commit":
		o.Values = "-c -C -F -m -t --author --cleanup --date --file --fixup --message --pathspec-from-file " +
			"--reedit-message --reuse-message --squash --template --trailer"
		o.Attached = "-S -u"
		o.Flags = "--all --allow-empty --allow-empty-message --amend --edit --no-edit"
	case "push":
		o.Values = "-o --exec --push-option --receive-pack --repo"
		o.Flags = "--all --delete --follow-tags --force-if-includes --force-with-lease --mirror --tags"
	case "merge", "pull", "rebase", "cherry-pick", "revert":
		o.Values = "-F -m -X -x --exec --file --message --onto --strategy --strategy-option"
		o.Attached = "-S"
		o.Flags = "--ff --ff-only --no-ff --no-verify-signatures --rebase"
	case "checkout", "switch":
		o.Values = "-b -B -c -C --create --force-create --orphan"
	case "restore":
		o.Values, o.Flags = "-s --source", "--staged --worktree"
	case "tag", "stash", "notes":
		o.Values = "-F -m --file --message"
	case "clean":
		o.Values = "-e --exclude"
	case "clone":
		o.Values = "-b -c -j -o -u --branch --config --depth --filter --jobs --origin --reference --separate-git-dir --template"
	case "apply":
		o.Values, o.Flags = "-C -p --directory --exclude --include --whitespace", "--cached"
	case "branch":
		o.Values = "-u --set-upstream-to"
	case "add", "am", "mv", "reset", "rm":
		o.Flags = "--cached"
	case "log", "show", "diff", "grep":
		return Options{Values: "-e -G -S --author --grep"}
	default:
		return Options{}
	}
	o.Flags += " --dry-run --force --no-verbose --no-verify --verbose --verify"
	return o
}

// matchesGit keeps git's own options apart from the subcommand's: git -c x switch is not git switch -c.
func matchesGit(want, got Command) bool {
	wantGlobal, wantName, wantRest := want.split()
	global, name, rest := got.split()
	options := gitOptions(name)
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
	global, subcommand, rest := e.split()
	if !anyof.Word(subcommand, "rm mv restore checkout clone apply clean") {
		return
	}
	e = e.within(global.Values("-C"))
	switch args := gitOptions(subcommand).Read(rest); {
	case args.Has("--cached -n --dry-run"):
	case subcommand == "clone" && len(args.Operands) > 1:
		e.guessInside(args.Operands[1], Guess{})
	case subcommand == "apply" && !args.Has("--check --stat --numstat --summary"):
		e.guessInside(last(args.Values("--directory")), Guess{})
	case subcommand == "clean":
		e.guess(Word{shape: Command{Dir: e.in.path}.searched(pathspecs(args.Operands))}, Guess{})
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
