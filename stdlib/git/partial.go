package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// A partial clone lacks objects, and git is not allowed to fetch them.

// lacksObject reports whether git gave up over an object that it does not have.
func lacksObject(err error) bool {
	exit, ok := errors.AsType[*ExitError](err)
	return ok && anyof.Part(exit.Stderr, "promisor remote", "unable to read", "bad tree object")
}

func missingObject(what string) error {
	return fmt.Errorf("this clone lacks %s; fetch it, or clone without --filter", what)
}

// requireWhole makes a commit fail that adds text which the clone lacks. A
// pending commit or a push can pass over such text, since a remote has it.
func (c *Commit) requireWhole() {
	load := c.content.load
	c.content.load = func(ctx context.Context) (Content, error) {
		content, err := load(ctx)
		if at := slices.IndexFunc(content.changes, func(change Change) bool { return change.diff.absent }); at >= 0 {
			return Content{}, missingObject(content.changes[at].Path + " as of this commit")
		}
		return content, err
	}
}

// diffs runs a command that prints count diffs. If git lacks a file's content, the diffs
// hold only names, and recoverText makes the lines from the sides that are there.
func (g Runner) diffs(ctx context.Context, count int, command, args []string) ([][]entry, error) {
	out, err := g.Run(ctx, slices.Concat(command, patchFlags, treeFlags, args)...)
	parse := parseDiff
	if lacksObject(err) {
		parse = parseNames
		out, err = g.Run(ctx, slices.Concat(command, treeFlags, []string{"--raw", "-z", "--no-abbrev", "-M100%"}, args)...)
	}
	diffs := make([][]entry, count)
	for i := 0; i < count && err == nil; i++ {
		diffs[i], out, err = parse(out)
	}
	return diffs, err
}

// parseNames reads one diff that has no patches, and returns what follows it.
func parseNames(text string) (entries []entry, rest string, err error) {
	entries, text, err = parseRecords(text)
	for i, e := range entries {
		entries[i].opaque = e.old.isBlob() || e.new.isBlob()
	}
	return entries, strings.TrimPrefix(text, endOfDiff), err
}

// present returns those of the objects that the clone has.
func (g Runner) present(ctx context.Context, hashes []string) ([]string, error) {
	out, err := g.WithStdin(strings.Join(hashes, "\n")+"\n").Run(ctx,
		"rev-list", "--objects", "--no-walk", "--missing=allow-any", "--ignore-missing", "--stdin")
	return strings.Fields(out), err
}
