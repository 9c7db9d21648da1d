package loss

import (
	"cmp"
	"strings"

	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// forcedRefspecs returns, by the local branch that git fetch overwrites, the remote's branch that takes its place.
func forcedRefspecs(args shell.Arguments) map[string]string {
	sources := map[string]string{}
	for _, word := range args.Operands[min(len(args.Operands), 1):] {
		refspec, forced := strings.CutPrefix(word.Text, "+")
		from, to, _ := strings.Cut(refspec, ":")
		if to = strings.TrimPrefix(to, git.BranchPrefix); to != "" && !strings.HasPrefix(to, "refs/") && (forced || args.Has("-f --force")) {
			sources[to] = strings.TrimPrefix(from, git.BranchPrefix)
		}
	}
	return sources
}

// fetch follows git fetch. What was last fetched stands in for the remote's branch, which may have moved since.
func (c *checkout) fetch(g gitsim.Command) {
	for branch, source := range forcedRefspecs(g.Args) {
		fetched := cmp.Or(c.ref(git.OriginPrefix+source), &commit{hash: c.head.hash, made: true, unknown: true})
		c.createBranch(branch, fetched, true)
	}
}
