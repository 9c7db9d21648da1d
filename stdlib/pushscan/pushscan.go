// Package pushscan looks for secrets in each commit that a push would publish.
package pushscan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/git"
	"planhooks/stdlib/secret"
)

const (
	// maxTime is how long a push is scanned. What is left by then counts as not scanned.
	maxTime = 15 * time.Second
	// maxLeaks is how many are found before the scan stops.
	maxLeaks = 1000
	// So many commits, or so much text, are scanned together.
	batchCommits = 100
	batchBytes   = 8 << 20
	// lineBytes is what a line takes beside its text.
	lineBytes = 24
)

var (
	errTooLong = errors.New("its history is too long to scan")
	errTooMany = errors.New("it holds too many to list")
)

// Scanner finds the leaks in changes whose paths differ.
type Scanner func(context.Context, []git.Change) ([]secret.Leak, error)

// Leak is a secret in one commit of a push.
type Leak struct {
	secret.Leak
	Hash string // "" for a commit that the command line has yet to make
	Time time.Time
}

// Result is what a scan found.
type Result struct {
	Leaks     []Leak // those of the newest commits first
	Unscanned error  // why some commits were not scanned
	Unsure    bool   // as in git.Outgoing
}

// Scan goes through a push, newest commits first. It fails if the push cannot be
// predicted or the scanner fails, but not over a history that is too much to read.
// With lenient it leaves out the commits that the line has yet to make and that cannot be predicted.
func Scan(ctx context.Context, push *git.Commit, scanner Scanner, lenient bool) (*Result, error) {
	result := &Result{}
	err := push.ReadPush(ctx, func(out *git.Outgoing) error {
		if out.Unseen != nil && !lenient {
			return out.Unseen
		}
		limit := maxTime
		if deadline, ok := ctx.Deadline(); ok {
			limit = min(limit, time.Until(deadline)*2/3)
		}
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		result.Unsure = out.Unsure
		err := (&scan{Result: result, push: push, scanner: scanner, out: out}).run(ctx)
		if errors.Is(err, errTooMany) {
			result.Unscanned, err = err, nil
		} else if err != nil && ctx.Err() != nil {
			result.Unscanned, err = errTooLong, nil
		}
		return err
	})
	return result, err
}

// scan is the work on one repo.
type scan struct {
	*Result
	push       *git.Commit
	scanner    Scanner
	out        *git.Outgoing
	submodules git.Submodules
	renamed    map[string]string // a file's next name
	edits      []edit
	gathered   int // roughly the bytes that the edits hold
}

// edit is a change, with the commit that makes it.
type edit struct {
	git.Change
	commit *git.Commit
	name   string // what a leak calls the file
}

// suspect is a leak that a mark may yet cover.
type suspect struct {
	secret.Leak
	edit *edit
}

func (s *scan) run(ctx context.Context) error {
	s.renamed = map[string]string{}
	whole, err := s.out.List(ctx)
	if errors.Is(err, git.ErrTooMuch) || err == nil && !whole {
		s.Unscanned = errTooLong
	} else if err != nil {
		return err
	}
	for commit := range s.out.Commits() {
		if s.gather(ctx, commit); s.gathered >= batchBytes || ctx.Err() != nil {
			if err := s.flush(ctx); err != nil {
				return err
			}
		}
	}
	if err := s.flush(ctx); err != nil {
		return err
	}
	for _, submodule := range s.submodules {
		if err := (&scan{Result: s.Result, push: s.push, scanner: s.scanner, out: submodule}).run(ctx); err != nil {
			return err
		}
	}
	return nil
}

// gather adds a commit to the edits that wait to be scanned.
func (s *scan) gather(ctx context.Context, commit *git.Commit) {
	changes, err := commit.Changes(ctx)
	if err != nil && s.Unscanned == nil {
		s.Unscanned = unreadable(commit, err)
	}
	for _, change := range changes {
		s.submodules.Note(s.out, change)
		if change.OldPath != "" {
			s.renamed[strings.Clone(change.OldPath)] = strings.Clone(change.Path)
		}
		name, inView := s.push.Shows(s.out.Folder + change.Path)
		if !inView {
			continue
		}
		s.edits = append(s.edits, edit{Change: change, commit: commit, name: name})
		for _, lines := range [...][]git.Line{change.Added, change.Removed} {
			for _, line := range lines {
				s.gathered += len(line.Text) + lineBytes
			}
		}
	}
	s.edits = append(s.edits, messageOf(commit))
	s.gathered += batchBytes / batchCommits
}

// flush scans the edits that wait.
func (s *scan) flush(ctx context.Context) error {
	changes := make([]git.Change, len(s.edits))
	for i := range s.edits {
		changes[i] = s.edits[i].Change
	}
	leaks, err := scanEach(ctx, s.scanner, changes)
	var suspects []suspect
	for i := range s.edits {
		for _, leak := range leaks[i] {
			suspects = append(suspects, suspect{leak, &s.edits[i]})
		}
	}
	if err == nil && len(suspects) > 0 {
		suspects, err = s.unmarked(ctx, suspects)
	}
	for _, found := range suspects {
		if len(s.Leaks) == maxLeaks {
			return errTooMany
		}
		found.Path = strings.Clone(found.edit.name) // or it would keep the whole diff in memory
		s.Leaks = append(s.Leaks, Leak{found.Leak, found.edit.commit.Hash, found.edit.commit.Time})
	}
	s.edits, s.gathered = nil, 0
	return cmp.Or(err, ctx.Err())
}

// messageOf gives a commit's message as a file of its own, since it is published too.
func messageOf(commit *git.Commit) edit {
	change := git.Change{Path: "message-of-" + commit.Hash, Status: git.Added}
	for i, text := range strings.Split(commit.Message, "\n") {
		change.Added = append(change.Added, git.Line{Number: i + 1, Text: text})
	}
	return edit{Change: change, commit: commit, name: "commit message"}
}

func unreadable(commit *git.Commit, cause error) error {
	name := "the new commit"
	if commit.Hash != "" {
		name = "commit " + commit.Hash[:7]
	}
	if errors.Is(cause, git.ErrTooMuch) {
		return errors.New(name + " is too large to scan")
	}
	return errors.New(name + " cannot be read: " + cause.Error())
}

// ScanAll is a scanner's answer for changes whose paths may repeat. It names each place once.
func (scanner Scanner) ScanAll(ctx context.Context, changes []git.Change) ([]secret.Leak, error) {
	each, err := scanEach(ctx, scanner, changes)
	leaks := slices.Concat(each...)
	slices.SortStableFunc(leaks, func(a, b secret.Leak) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(leaks), err
}

// scanEach returns the leaks of each change. A scanner may be a program that is slow
// to start, so it gets as many changes at a time as have different paths.
func scanEach(ctx context.Context, scanner Scanner, changes []git.Change) ([][]secret.Leak, error) {
	var rounds [][]git.Change
	places := map[string][]int{} // of a path's changes, by round
	for i, change := range changes {
		round := len(places[change.Path])
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round], places[change.Path] = append(rounds[round], change), append(places[change.Path], i)
	}
	leaks := make([][]secret.Leak, len(changes))
	for round, some := range rounds {
		found, err := scanner(ctx, some)
		if err != nil {
			return leaks, err
		}
		for _, leak := range found {
			at := places[leak.Path][round]
			leaks[at] = append(leaks[at], leak)
		}
	}
	return leaks, nil
}
