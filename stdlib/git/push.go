package git

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"planhooks/stdlib/shell"
)

const pushSpec = "n,dry-run no-verify d,delete u,set-upstream f,force force-with-lease? force-if-includes all branches" +
	" mirror tags follow-tags prune atomic porcelain progress thin signed? o,push-option= repo= receive-pack= exec=" +
	" recurse-submodules= 4,ipv4 6,ipv6"

// push plans a git push. It returns nil for a dry run.
func (c call) push() *Commit {
	o := parseOptions(pushSpec, c.args)
	if o.has("help") || o.has("dry-run") {
		return nil
	}
	request, unsure := c.pushRequest(o)
	if o.has("delete") || request.onlyDeletes() {
		return c.repo.newPush(c.branch, nil)
	}
	if doubt, ok := errors.AsType[*UnpredictableError](c.doubt); ok {
		c.doubt = &UnpredictableError{Push: true, Reason: doubt.Reason}
	}
	steps, moves, result := c.steps, c.moves, &outcome{}
	planned := c.act(step{push: true, action: result, run: func(ctx context.Context, r *rehearsal) (err error) {
		if c.doubt != nil {
			return c.doubt
		}
		result.untracked, err = r.untracked(ctx, c.past)
		return err
	}})
	// What a push holds needs its commits made, so that has a rehearsal of its own.
	commit := c.repo.newPush(c.branch, func(ctx context.Context, visit func(*Outgoing) error) error {
		if c.doubt != nil {
			return c.doubt
		}
		return rehearse(ctx, c.repo, steps, func(r *rehearsal) error {
			out, err := r.outgoing(ctx, moves, request, c.pushSettings(o))
			if err != nil {
				return err
			}
			out.Unsure = unsure
			return visit(out)
		})
	})
	commit.untracked.load = planned.Untracked
	if len(steps) == 1 && c.plain != nil && len(c.past.writes) == 0 && c.doubt == nil {
		commit.untracked.load = c.plain.Untracked
	}
	return commit
}

// pushRequest reads the arguments. Where only the shell knows a ref, it is unsure and takes all that it may be.
func (c call) pushRequest(o options) (request pushRequest, unsure bool) {
	remote, _ := o.value("repo")
	request = pushRequest{
		remote: remote.Text, branch: c.branch,
		all: o.has("all", "branches"), tags: o.has("tags"), mirror: o.has("mirror"),
	}
	for i, word := range o.operands {
		switch refspec, known := knownRefspec(word); {
		case i == 0:
			// Without quotes, a lone variable may hold refspecs too.
			request.remote, unsure = word.Text, len(o.operands) == 1 && !word.Known && !strings.HasPrefix(word.Text, `"`)
		case !known:
			unsure = true
		case refspec == "tag" && i+1 < len(o.operands):
		default:
			request.refspecs = append(request.refspecs, refspec)
		}
	}
	if unsure = unsure || c.unknownMove && !request.onlyDeletes(); unsure {
		request.refspecs = append(request.refspecs, "HEAD", localPrefix+"*", tagPrefix+"*")
	}
	return request, unsure
}

// knownRefspec returns a refspec whose source the line shows, as in HEAD:$NAME.
func knownRefspec(word shell.Word) (refspec string, known bool) {
	if word.Known {
		return word.Text, true
	}
	refspec = strings.ReplaceAll(word.Text, `"`, "")
	for _, current := range []string{"$(git branch --show-current)", "$(git rev-parse --abbrev-ref HEAD)"} {
		refspec = strings.ReplaceAll(refspec, current, "HEAD")
	}
	source, _, _ := strings.Cut(refspec, ":")
	return source + ":unknown", refspec != "" && !strings.ContainsAny(source, "$`{")
}

// pushSettings returns what the command adds to the configuration.
func (c call) pushSettings(o options) settings {
	if mode, given := o.value("recurse-submodules", "no-recurse-submodules"); given {
		return append(slices.Clip(c.settings), newSetting("push.recurseSubmodules="+mode.Text))
	}
	return c.settings
}

// outgoing works out what a push would send after the rehearsal's steps.
func (r *rehearsal) outgoing(ctx context.Context, moves []refMove, request pushRequest, extra settings) (*Outgoing, error) {
	stored, err := r.repo.settings(ctx)
	if err != nil {
		return nil, err
	}
	config := slices.Concat(stored, extra)
	out := r.repo.newOutgoing(r.git, pushesSubmodules(config))
	refs := refTable{git: r.git, moved: map[string]tip{"HEAD": tipAt(r.realHead)}, made: r.made}
	for _, move := range moves {
		if err := move(ctx, refs); isUnpredictable(err) {
			out.Unseen = err
		} else if err != nil {
			return nil, err
		}
	}
	for commit, hash := range r.made {
		out.pending[hash] = commit
	}
	sources, err := request.complete(config).sources(sync.OnceValues(func() ([]string, error) { return refs.names(ctx) }))
	if err != nil {
		return nil, err
	}
	tips, err := refs.resolve(ctx, sources...)
	for i, sent := range tips {
		out.add(sources[i], request.branch, sent)
	}
	return out, err
}
