package gitsim

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// push plans a git push. It returns nil for a dry run.
func (c call) push() *git.Commit {
	args := c.arguments()
	if args.Has("-h --help") || args.Has("-n --dry-run") {
		return nil
	}
	request, unsure := c.pushRequest(args)
	if args.Has("-d --delete") || request.onlyDeletes() {
		return c.repo.NewPush(c.branch, nil, nil)
	}
	if unknown, ok := errors.AsType[*git.UnpredictableError](c.unknown); ok {
		c.unknown = &git.UnpredictableError{Push: true, Reason: unknown.Reason}
	}
	stepsBefore, moves, result := len(c.steps), c.moves, &outcome{}
	untracked := c.addAction(step{push: true, outcome: result, run: func(ctx context.Context, s *state) (err error) {
		if c.unknown != nil {
			return c.unknown
		}
		result.untracked, err = s.untracked(ctx, c.earlier)
		return err
	}}).Untracked
	if stepsBefore == 1 && c.indexCommit != nil && len(c.earlier.writes) == 0 && c.unknown == nil {
		untracked = c.indexCommit.Untracked
	}
	return c.repo.NewPush(c.branch, func(ctx context.Context, visit func(*git.Outgoing) error) error {
		if c.unknown != nil {
			return c.unknown
		}
		if err := c.runTo(ctx, stepsBefore); err != nil {
			return err
		}
		out, err := c.state.outgoing(ctx, moves, request, c.pushSettings(args))
		if err != nil {
			return err
		}
		out.Unsure = unsure
		return visit(out)
	}, untracked)
}

// pushRequest reads the arguments. Where only the shell knows a ref, it is unsure and takes all that it may be.
func (c call) pushRequest(args shell.Arguments) (request pushRequest, unsure bool) {
	remote, _ := args.Last("--repo")
	request = pushRequest{
		remote: remote.Text, branch: c.branch,
		all: args.Has("--all --branches"), tags: args.Has("--tags"), mirror: args.Has("--mirror"),
	}
	for i, word := range args.Operands {
		switch refspec, known := knownRefspec(word); {
		case i == 0:
			// Without quotes, a lone variable may hold refspecs too.
			request.remote, unsure = word.Text, len(args.Operands) == 1 && !word.Known && !strings.HasPrefix(word.Text, `"`)
		case !known:
			unsure = true
		case refspec == "tag" && i+1 < len(args.Operands):
		default:
			request.refspecs = append(request.refspecs, refspec)
		}
	}
	if unsure = unsure || c.unknownMove && !request.onlyDeletes(); unsure {
		request.refspecs = append(request.refspecs, "HEAD", git.BranchPrefix+"*", git.TagPrefix+"*")
	}
	return request, unsure
}

// knownRefspec returns a refspec whose source the line shows, as in HEAD:$NAME.
func knownRefspec(word shell.Word) (refspec string, known bool) {
	if word.Known {
		return word.Text, true
	}
	refspec = withCurrentBranch(word)
	source, _, _ := strings.Cut(refspec, ":")
	return source + ":unknown", refspec != "" && !strings.ContainsAny(source, "$`{")
}

// withCurrentBranch returns a word's text, with HEAD for the usual ways to ask for the current branch.
func withCurrentBranch(word shell.Word) string {
	return strings.NewReplacer(`"`, "", "$(git branch --show-current)", "HEAD", "$(git rev-parse --abbrev-ref HEAD)", "HEAD").Replace(word.Text)
}

// pushSettings returns what the command adds to the configuration.
func (c call) pushSettings(args shell.Arguments) git.Config {
	if mode, given := args.Last("--recurse-submodules --no-recurse-submodules"); given {
		return append(slices.Clip(c.config), git.ParseSetting("push.recurseSubmodules="+mode.Text))
	}
	return c.config
}

// outgoing works out what a push would send after the moves.
func (s *state) outgoing(ctx context.Context, moves []refMove, request pushRequest, extra git.Config) (*git.Outgoing, error) {
	if err := s.finish(ctx); err != nil {
		return nil, err
	}
	stored, err := s.repo.Config(ctx)
	if err != nil {
		return nil, err
	}
	config := slices.Concat(stored, extra)
	out := s.repo.NewOutgoing(s.git, config)
	refs := refTable{git: s.git, moved: map[string]tip{"HEAD": tipAt(s.realHead)}, made: s.made}
	for _, move := range moves {
		if err := move(ctx, refs); isUnpredictable(err) {
			out.Unseen = err
		} else if err != nil {
			return nil, err
		}
	}
	for commit, hash := range s.made {
		out.Pending[hash] = commit
	}
	sources, err := request.complete(config).sources(sync.OnceValues(func() ([]string, error) { return refs.names(ctx) }))
	if err != nil {
		return nil, err
	}
	tips, err := refs.resolve(ctx, sources...)
	for i, sent := range tips {
		out.Add(sources[i], request.branch, sent.commits, sent.picks)
	}
	return out, err
}
