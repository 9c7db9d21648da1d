package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
)

const (
	// batchBytes is how much content one git cat-file is asked for.
	batchBytes = 16 << 20
	// sniffBytes is how far git itself looks for the NUL that marks a binary file.
	sniffBytes = 8000
)

// readBlobs returns the content of each object, with one process.
func (g Runner) readBlobs(ctx context.Context, hashes []string) ([]string, error) {
	out, err := g.WithStdin(strings.Join(hashes, "\n")+"\n").Run(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	if err != nil {
		return nil, err
	}
	blobs := make([]string, len(hashes))
	for i, hash := range hashes {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return nil, missingObject("the object " + hash)
		}
		blobs[i], out = rest[:size], rest[size+1:]
	}
	return blobs, nil
}

// readSizes returns the size of each object that the clone has.
func (g Runner) readSizes(ctx context.Context, hashes []string) (map[string]int, error) {
	check := func(hashes []string) (string, error) {
		return g.WithStdin(strings.Join(hashes, "\n")+"\n").Run(ctx, "cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer")
	}
	out, err := check(hashes)
	if lacksObject(err) { // at which an older git stops
		if hashes, err = g.present(ctx, hashes); err == nil {
			out, err = check(hashes)
		}
	}
	sizes := make(map[string]int, len(hashes))
	for line := range strings.Lines(out) {
		hash, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if size, err := strconv.Atoi(number); err == nil {
			sizes[hash] = size
		}
	}
	return sizes, err
}

// readTexts returns the decoded content of those objects that are text.
func (g Runner) readTexts(ctx context.Context, sizes map[string]int) (map[string]string, error) {
	var batches [][]string
	room := 0
	for hash, size := range sizes {
		if size > files.MaxSize {
			if err := g.requireBinary(ctx, hash); err != nil {
				return nil, err
			}
			continue
		}
		if size >= room {
			batches, room = append(batches, nil), batchBytes
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], hash)
		room -= size
	}
	texts, total := map[string]string{}, 0
	for _, batch := range batches {
		blobs, err := g.readBlobs(ctx, batch)
		if err != nil {
			return nil, err
		}
		for i, blob := range blobs {
			if !strings.Contains(files.Text([]byte(blob[:min(len(blob), sniffBytes)])), "\x00") {
				texts[batch[i]] = files.Text([]byte(blob))
				total += len(blob)
			}
		}
		if total > g.maxBytes() {
			return nil, fmt.Errorf("the changed text is %w", errTooLarge)
		}
	}
	return texts, nil
}

// requireBinary fails for an object that is too large to read, unless its end shows that it is no text.
func (g Runner) requireBinary(ctx context.Context, hash string) error {
	g.tail = sniffBytes
	end, err := g.Run(ctx, "cat-file", "blob", hash)
	// The cut may fall inside a character.
	if err == nil && !strings.Contains(end, "\x00") && utf8.ValidString(strings.TrimLeft(end, string(utf8.RuneError))) {
		return fmt.Errorf("the text of object %.7s is %w", hash, errTooLarge)
	}
	return err
}

// recoverText gives their lines back to text files that git took for binary:
// those in UTF-16, and those that an attribute or a setting marks so.
// A file whose old side a partial clone lacks counts as added whole.
func (g Runner) recoverText(ctx context.Context, diffs [][]entry) error {
	var opaque []*entry
	var hashes []string
	for _, diff := range diffs {
		for i, e := range diff {
			if !e.opaque {
				continue
			}
			opaque = append(opaque, &diff[i])
			for _, side := range []Version{e.old, e.new} {
				if side.isBlob() {
					hashes = append(hashes, side.hash)
				}
			}
		}
	}
	if len(hashes) == 0 {
		return nil
	}
	sizes, err := g.readSizes(ctx, lists.SortedSet(hashes))
	if err != nil {
		return err
	}
	texts, err := g.readTexts(ctx, sizes)
	if err != nil {
		return err
	}
	var pairs []*entry
	for _, e := range opaque {
		oldText, wasText := texts[e.old.hash]
		newText, isText := texts[e.new.hash]
		_, isHere := sizes[e.new.hash]
		e.absent = e.new.isBlob() && !isHere && e.new.hash != e.old.hash
		e.opaque = !isText && (e.new.isBlob() || !wasText)
		switch {
		case e.opaque || oldText == newText:
			e.added, e.removed = nil, nil
		case oldText == "" || newText == "":
			e.added, e.removed = linesOf(newText), linesOf(oldText)
		default:
			pairs = append(pairs, e)
		}
	}
	return diffTexts(ctx, pairs, texts)
}

func linesOf(text string) []Line {
	if text == "" {
		return nil
	}
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, Line{len(lines) + 1, strings.TrimRight(line, "\r\n")})
	}
	return lines
}

// diffTexts lets one git compare the two texts of each entry, so that the lines
// are the same as for any other file. The texts of a pair must differ.
func diffTexts(ctx context.Context, pairs []*entry, texts map[string]string) error {
	if len(pairs) == 0 {
		return nil
	}
	dir, err := scratchDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	err = errors.Join(os.Mkdir(filepath.Join(dir, "a"), 0o700), os.Mkdir(filepath.Join(dir, "b"), 0o700))
	for i := 0; i < len(pairs) && err == nil; i++ {
		name := fmt.Sprintf("%09d", i)
		err = errors.Join(
			os.WriteFile(filepath.Join(dir, "a", name), []byte(texts[pairs[i].old.hash]), 0o600),
			os.WriteFile(filepath.Join(dir, "b", name), []byte(texts[pairs[i].new.hash]), 0o600))
	}
	if err != nil {
		return err
	}
	git := Runner{dir: dir}.WithEnv("GIT_DIR=" + filepath.Join(dir, "none"))
	out, err := optional(git.Run(ctx, slices.Concat([]string{"diff", "--no-index"}, patchFlags,
		[]string{"--text", "--no-renames", "-O" + os.DevNull, "a", "b"})...))
	if err != nil {
		return err
	}
	diffs, _, err := parseDiff(out)
	if err != nil {
		return err
	}
	if len(diffs) != len(pairs) {
		return malformed("files missing")
	}
	for i, e := range pairs {
		e.added, e.removed, e.kept = diffs[i].added, diffs[i].removed, diffs[i].kept
	}
	return nil
}
