package gitsim

import (
	"cmp"
	"slices"
	"strings"

	"planhooks/stdlib/git"
)

// matching is the refspec for the branches that the remote has too.
const matching = ":"

// pushRequest is what a git push is asked to send.
type pushRequest struct {
	remote            string // "" for the default
	refspecs          []string
	branch            string // the current one
	all, tags, mirror bool
}

// complete fills in what git takes from its configuration.
func (q pushRequest) complete(config git.Config) pushRequest {
	q.remote = cmp.Or(q.remote, config.Text("branch."+q.branch+".pushRemote"), config.Text("remote.pushDefault"),
		config.Text("branch."+q.branch+".remote"), "origin")
	q.refspecs = slices.Clip(q.refspecs)
	switch {
	case q.mirror || git.IsTrue(config.Text("remote."+q.remote+".mirror")):
		q.refspecs = []string{"refs/*"}
	case q.all:
		q.refspecs = []string{git.BranchPrefix + "*"}
	}
	if q.tags {
		q.refspecs = append(q.refspecs, git.TagPrefix+"*")
	}
	if len(q.refspecs) == 0 {
		q.refspecs = config.All("remote." + q.remote + ".push")
	}
	switch mode := config.Text("push.default"); {
	case len(q.refspecs) > 0 || mode == "nothing":
	case mode == "matching":
		q.refspecs = []string{matching}
	default:
		q.refspecs = []string{"HEAD"}
	}
	return q
}

// sourceOf returns what a refspec sends: a revision, a pattern, or "" if it deletes.
func sourceOf(refspec string) string {
	refspec = strings.TrimPrefix(refspec, "+")
	if at := strings.LastIndex(refspec, ":"); at >= 0 && refspec != matching {
		return refspec[:at]
	}
	return refspec
}

// onlyDeletes reports whether each refspec that the request names removes a ref.
func (q pushRequest) onlyDeletes() bool {
	sends := func(refspec string) bool { return sourceOf(refspec) != "" }
	return len(q.refspecs) > 0 && !q.tags && !slices.ContainsFunc(q.refspecs, sends)
}

// sources returns the revisions that a completed request sends. It asks for the names of all refs only if a pattern needs them.
func (q pushRequest) sources(allRefs func() ([]string, error)) (revisions []string, err error) {
	var excluded []string
	for _, refspec := range q.refspecs {
		switch source := sourceOf(refspec); {
		case source == "":
		case source[0] == '^':
			excluded = append(excluded, source[1:])
		case source == matching || strings.Contains(source, "*"):
			names, err := allRefs()
			if err != nil {
				return nil, err
			}
			revisions = append(revisions, q.expand(source, names)...)
		default:
			revisions = append(revisions, source)
		}
	}
	return slices.DeleteFunc(revisions, func(name string) bool {
		return slices.ContainsFunc(excluded, func(pattern string) bool { return matchesRef(pattern, name) })
	}), nil
}

// expand returns those of the sorted names that a pattern stands for.
func (q pushRequest) expand(pattern string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if pattern != matching {
			return !matchesRef(pattern, name)
		}
		branch, isBranch := strings.CutPrefix(name, git.BranchPrefix)
		_, shared := slices.BinarySearch(names, "refs/remotes/"+q.remote+"/"+branch)
		return !isBranch || !shared
	})
}

func matchesRef(pattern, name string) bool {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	rest, ok := strings.CutPrefix(name, prefix)
	return ok && (rest == "" || hasStar) && strings.HasSuffix(rest, suffix)
}
