// Package git gives facts about a checkout, its commits and its pushes. It runs the
// real git and never changes the repo. Package gitsim builds on it to predict a command line.
//
// Paths are relative to the root, with forward slashes. Nothing here is safe
// for use by several goroutines at once.
package git

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"planhooks/stdlib/files"
)

// Repo is one checkout. It remembers git's answers, so it serves one event.
type Repo struct {
	Root      string // the top of the work tree
	GitDir    string // holds HEAD and the index
	CommonDir string // holds what worktrees share; otherwise the same as GitDir

	view           shift // set by In
	namedByOptions bool  // named by --git-dir or --work-tree, so git would not find it alone
	planned        bool  // a git init on the line has yet to make it

	branch   *string
	answers  map[string]answer
	inner    map[string]*Repo // from Holding, by root
	ignored  map[string]bool
	staged   *Commit
	blobs    map[string]string // what Texts has last read ahead, by hash
	hooksDir string
	waited   time.Duration
}

// Find returns the nearest checkout at or above dir, or nil. The folder need
// not exist. It starts no process and does not resolve symlinks.
func Find(dir string) *Repo {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	for {
		if repo := open(dir, filepath.Join(dir, ".git")); repo != nil {
			return repo
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil
		}
		dir = parent
	}
}

// Locate returns the checkout that git works on when it starts in dir with --git-dir or --work-tree, or nil.
// Both paths are absolute; gitDir may be "", for the one that git would find.
func Locate(dir, gitDir, workTree string) *Repo {
	found := Find(dir)
	if gitDir != "" {
		found = open(workTree, gitDir)
	}
	if found != nil {
		found.Root, found.namedByOptions = workTree, true
	}
	return found
}

// Planned returns an empty repo that git init has yet to make at root.
func Planned(root string) *Repo {
	gitDir := filepath.Join(root, ".git")
	return &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir, planned: true}
}

// None stands for a place outside any repo, where only the user's and the system's Config hold.
func None() *Repo { return &Repo{planned: true} }

// IsPlanned reports whether the repo does not exist yet.
func (r *Repo) IsPlanned() bool { return r.planned }

// open follows gitDir, which is a git folder or a file that points to one.
func open(root, gitDir string) *Repo {
	info, err := os.Stat(gitDir)
	if err != nil {
		return nil
	}
	if info.Mode().IsRegular() {
		target, ok := strings.CutPrefix(readTrimmed(gitDir), "gitdir: ")
		if !ok {
			return nil
		}
		gitDir = follow(filepath.Dir(gitDir), target)
	}
	if !files.Exists(filepath.Join(gitDir, "HEAD")) {
		return nil
	}
	repo := &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir}
	if !info.IsDir() || filepath.Base(gitDir) != ".git" {
		if common := readTrimmed(gitDir, "commondir"); common != "" {
			repo.CommonDir = follow(gitDir, common)
		}
	}
	return repo
}

// follow resolves a path that git wrote relative to dir's real location.
func follow(dir, target string) string {
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(files.Resolve(dir), target)
}

// HasRemote reports whether the repo's own config names a remote. It starts no process.
func (r *Repo) HasRemote() bool {
	return strings.Contains(readTrimmed(r.CommonDir, "config"), "[remote ")
}

// Relative gives an absolute path as git knows it: the folders on the way are
// resolved, the last element is not.
func (r *Repo) Relative(path string) (string, bool) {
	root := files.Resolve(r.Root)
	dir, name := filepath.Split(path)
	if rel, ok := files.Relative(root, filepath.Join(files.Resolve(dir), name)); ok {
		return rel, true
	}
	return files.Relative(root, files.Resolve(path))
}

// readTrimmed returns the content of one of git's small files, or "" if it is absent.
func readTrimmed(path ...string) string {
	data, _ := files.ReadRegular(filepath.Join(path...))
	return strings.TrimSpace(string(data))
}
