package gitsim

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// How says in what way a push may drop commits from a remote.
type How string

// The ways.
const (
	Force  How = "force"
	Lease  How = "lease" // force, unless the ref has moved since it was fetched
	Delete How = "delete"
	Mirror How = "mirror" // --mirror or --prune: all goes that the repo lacks
)

// Rewrite is what a push may do to a remote beyond adding commits.
type Rewrite struct {
	How    How
	Remote string
	Target string // the ref or pattern, as the line spells it; "" for all refs
	Branch string // the same, if it is known to be one branch
}

// Rewrites finds them in a line whose aliases are expanded. It starts git to read the settings of each repo that pushes.
func Rewrites(ctx context.Context, script *shell.Script) (all []Rewrite, err error) {
	line := &Line{}
	defer line.Close()
	for _, command := range script.Commands {
		if command.Program != "git" {
			continue
		}
		v := newInvocation(command)
		if v.name != "push" {
			line.git(ctx, v)
			continue
		}
		branch, config := "", git.Config{}
		if sim := line.simulationFor(v); sim != nil && v.unknown == nil {
			if config, err = sim.repo.Config(ctx); err != nil {
				return nil, err
			}
			branch = sim.branch
		}
		all = append(all, rewritesOf(v.arguments(), branch, slices.Concat(config, v.config))...)
	}
	return all, nil
}

func rewritesOf(args shell.Arguments, branch string, config git.Config) (all []Rewrite) {
	if args.Has("-h --help -n --dry-run") {
		return nil
	}
	remote, _ := args.Last("--repo")
	request := pushRequest{remote: remote.Text, branch: branch, all: args.Has("--all --branches"), tags: args.Has("--tags"), mirror: args.Has("--mirror")}
	for i, word := range args.Operands {
		if i == 0 {
			request.remote = word.Text
		} else {
			request.refspecs = append(request.refspecs, withCurrentBranch(word))
		}
	}
	named := len(request.refspecs) > 0
	request = request.complete(config)
	if slices.Contains(request.refspecs, "refs/*") && !named || args.Has("--mirror --prune") {
		return []Rewrite{{How: Mirror, Remote: request.remote}}
	}
	for _, refspec := range request.refspecs {
		one := Rewrite{Remote: request.remote, Target: request.targetOf(refspec, named, config)}
		switch {
		case args.Has("-d --delete") || sourceOf(refspec) == "":
			one.How = Delete
		case args.Has("-f --force") || strings.HasPrefix(refspec, "+"):
			one.How = Force
		case args.Has("--force-with-lease"):
			one.How = Lease
		default:
			continue
		}
		if one.Target != "HEAD" && !strings.HasPrefix(one.Target, "refs/") && !strings.ContainsAny(one.Target, "*$`{") {
			one.Branch = one.Target
		}
		all = append(all, one)
	}
	return all
}

// targetOf returns the ref that a refspec changes on the remote. Without a colon, git's settings may send a branch to its upstream.
func (q pushRequest) targetOf(refspec string, named bool, config git.Config) string {
	source, target, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	isHead := source == "HEAD" || source == "@"
	if isHead {
		source = cmp.Or(q.branch, "HEAD")
	}
	if target == "" && (!named || !isHead) && anyof.Word(config.Text("push.default"), "upstream tracking") {
		target = config.Text("branch." + source + ".merge")
	}
	return strings.TrimPrefix(cmp.Or(target, source), git.BranchPrefix)
}
