package pack

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/proc"
)

// Source is where a pack comes from.
type Source struct {
	URL string `json:"url"`           // a folder or bundle is given from the workspace's root
	Rev string `json:"rev,omitempty"` // a branch, tag or commit; "" is the default branch
}

// ParseSource reads URL[@REV]. An @ before the host, or at the start of a folder's name, is part of the URL.
func ParseSource(root, text string) (Source, error) {
	text = strings.TrimSpace(text)
	source := Source{URL: text}
	parts := regexp.MustCompile(`^(.*?[^/\\])@([^:]*)$`)
	host := regexp.MustCompile(`^(?:[\w+.-]+://[^/]*|[^/:]+:)?`).FindString(text)
	if match := parts.FindStringSubmatch(text[len(host):]); match != nil && !exists(strings.TrimPrefix(text, "file://")) {
		source = Source{URL: host + match[1], Rev: match[2]}
	}
	if source.URL == "" || strings.HasPrefix(source.URL, "-") {
		return source, fmt.Errorf("%q is no git URL", text)
	}
	if exists(source.URL) && !filepath.IsAbs(source.URL) {
		absolute, err := filepath.Abs(source.URL)
		if err == nil {
			source.URL, err = filepath.Rel(root, files.Resolve(absolute))
		}
		source.URL = filepath.ToSlash(source.URL)
		return source, err
	}
	return source, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// public gives the source without the login that its URL may hold, since the record is committed.
func (s Source) public() Source {
	s.URL = regexp.MustCompile(`(?i)^(https?://)[^/]*@`).ReplaceAllString(s.URL, "$1")
	return s
}

// name is the last part of the URL, made fit for a folder.
func (s Source) name() string {
	name := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(s.URL, `/\`), ".git"), `/\`)
	name = name[strings.LastIndexAny(name, `/\:`)+1:]
	if name = strings.Trim(regexp.MustCompile(`[^\w.-]+`).ReplaceAllString(name, "-"), ".-"); name == "" {
		return "pack"
	}
	return name
}

// clone fetches the source into an empty folder. With no work tree, none of its files can start a filter or hook.
func (s Source) clone(ctx context.Context, root, into string) (repo *git.Repo, commit string, err error) {
	// Unlike proc.Run, this leaves git the terminal, where it may ask for a password or about a host's key.
	clone := exec.CommandContext(ctx, "git", "clone", "--quiet", "--bare", "--template=", "--", s.URL, filepath.Join(into, ".git"))
	clone.Dir, clone.Env = root, proc.WithoutGitHookEnv(os.Environ())
	if output, err := clone.CombinedOutput(); err != nil {
		reason := strings.ReplaceAll(cmp.Or(strings.TrimSpace(string(output)), err.Error()), s.URL, s.public().URL)
		return nil, "", fmt.Errorf("cannot fetch %s: %s", s.public().URL, reason)
	}
	repo = git.Locate(into, filepath.Join(into, ".git"), into)
	switch commit, err = repo.Runner().CommitOf(ctx, cmp.Or(s.Rev, "HEAD")); {
	case err != nil || commit != "":
	case s.Rev == "":
		err = fmt.Errorf("%s has no commit on its default branch; push the pack, or name a branch as URL@REV", s.public().URL)
	default:
		err = fmt.Errorf("%s has no branch, tag or commit %s", s.public().URL, s.Rev)
	}
	return repo, commit, err
}
