package git

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// The commands here change the work tree. They are never run on it: their
// effect is kept in rehearsal.pinned.

const conflictSides = " 2,ours 3,theirs"

// discard rehearses git restore and git checkout of files from the index.
func (c call) discard(o options) {
	c.then(o.unclear(c.name), func(ctx context.Context, r *rehearsal) error {
		pathspecs := texts(o.operands)
		if ok, err := attempt(ctx, c.enter(r.git), append([]string{"ls-files", "--error-unmatch", "--"}, pathspecs...)...); !ok {
			return err
		}
		side := ""
		for _, f := range o.flags {
			side = cmp.Or(map[string]string{"ours": "2", "theirs": "3"}[f.name], side)
		}
		entries, err := c.enter(r.git).entriesOfSide(ctx, side, pathspecs...)
		// Where the side has no file, git restore removes it. Otherwise git refuses, and changes nothing.
		removes := c.name == "restore" && side != ""
		for path, entry := range entries {
			if entry == unmerged && !removes {
				return err
			} else if entry == unmerged {
				entries[path] = version{}
			}
		}
		r.pin(entries)
		return err
	})
}

func (r *rehearsal) pin(entries map[string]version) {
	maps.Copy(r.pinned, entries)
	r.rearranged = true
}

func (c call) remove() {
	o := parseOptions("cached r,recursive f,force n,dry-run ignore-unmatch sparse"+pathspecFile, c.args)
	if o.has("dry-run") || len(o.operands) == 0 && o.unclear("rm") == nil {
		return
	}
	c.then(o.unclear("rm"), func(ctx context.Context, r *rehearsal) error {
		prepare := r.detach
		if o.has("cached") {
			prepare = func(ctx context.Context) error { return r.unstage(ctx, c) }
		}
		if err := prepare(ctx); err != nil {
			return err
		}
		git, pathspecs := c.enter(r.git), texts(o.operands)
		rm := func(extra ...string) (bool, error) {
			flags := o.pass()
			if at := slices.Index(flags, "--recursive"); at >= 0 {
				flags[at] = "-r" // it has no long name
			}
			return attempt(ctx, git, slices.Concat([]string{"rm"}, flags, extra, []string{"--"}, pathspecs)...)
		}
		removed, err := git.entries(ctx, pathspecs...)
		if err != nil {
			return unlessUsersFault(err)
		}
		// Git guards changes against the real HEAD and files, so it can be asked only while those hold.
		ok := o.has("force")
		if !ok && r.head == r.realHead && len(r.pinned) == 0 {
			ok, err = rm("--dry-run")
		} else if !ok {
			ok, err = r.removable(ctx, removed, o.has("cached"))
		}
		if !ok {
			return err
		}
		if ok, err := rm("--cached", "--force"); !ok || o.has("cached") {
			return err
		}
		for path := range removed {
			removed[path] = version{}
		}
		r.pin(removed)
		return nil
	})
}

// removable reports whether git rm would drop the entries without --force.
func (r *rehearsal) removable(ctx context.Context, entries map[string]version, cached bool) (bool, error) {
	head, err := r.headIndex(ctx)
	if err != nil {
		return false, err
	}
	committed, err := head.entries(ctx)
	if err != nil {
		return false, err
	}
	onDisk, err := r.workTreeVersions(ctx, slices.Collect(maps.Keys(entries)))
	for path, staged := range entries {
		inHead, inFile := staged == committed[path], staged == onDisk[path]
		if safe := inHead && inFile || cached && (inHead || inFile); !safe && r.hasFile(path) {
			return false, err
		}
	}
	return err == nil, err
}

func (c call) move() {
	o := parseOptions("f,force k,skip n,dry-run sparse", c.args)
	if o.has("dry-run") || len(o.operands) < 2 && o.unclear("mv") == nil {
		return
	}
	c.then(o.unclear("mv"), func(ctx context.Context, r *rehearsal) error {
		if err := r.detach(ctx); err != nil {
			return err
		}
		index, err := r.git.entries(ctx)
		if err != nil {
			return err
		}
		moves, sources := r.planMoves(c, o, index)
		if len(moves) == 0 {
			return nil
		}
		c.dir, c.pathspecMode = r.repo.Root, nil
		if err := r.checkWrites(ctx, c, literal(sources...), unignoredFiles); err != nil {
			return err
		}
		carried, err := r.git.list(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, literal(sources...)...)...)
		if err != nil {
			return err
		}
		for _, path := range carried {
			if _, pinned := r.pinned[path]; !pinned {
				return unpredictable("git mv carries the untracked file %s along", path)
			}
		}
		onDisk, err := r.workTreeVersions(ctx, slices.Collect(maps.Keys(moves)))
		if err != nil {
			return err
		}
		staged, pins := map[string]version{}, map[string]version{}
		for from, to := range moves {
			staged[from], staged[to] = version{}, index[from]
			pins[from], pins[to] = version{}, onDisk[from]
		}
		r.pin(pins)
		return r.git.setEntries(ctx, staged)
	})
}

// planMoves maps each tracked file to its new path. It returns none if git mv would refuse.
func (r *rehearsal) planMoves(c call, o options, index map[string]version) (moves map[string]string, sources []string) {
	operands := texts(o.operands)
	last := operands[len(operands)-1]
	target, inside := r.repo.relative(inFolder(c.dir, last))
	intoFolder := r.hasFolder(c, target)
	if !inside || len(operands) > 2 && !intoFolder {
		return nil, nil
	}
	moves = map[string]string{}
	for _, operand := range operands[:len(operands)-1] {
		from, _ := r.repo.relative(inFolder(c.dir, operand))
		to := target
		if intoFolder {
			to = path.Join(target, path.Base(from))
		}
		found := map[string]string{}
		if _, isFile := index[from]; isFile {
			found[from] = to
		} else {
			for name := range index {
				if rest, ok := strings.CutPrefix(name, from+"/"); ok {
					found[name] = to + "/" + rest
				}
			}
		}
		possible := len(found) > 0 && from != to && (o.has("force") || !r.hasFile(to))
		for name := range found {
			possible = possible && r.hasFile(name)
		}
		if possible {
			maps.Copy(moves, found)
			sources = append(sources, from)
		} else if !o.has("skip") {
			return nil, nil
		}
	}
	return moves, sources
}

func (r *rehearsal) hasFile(name string) bool {
	if pin, ok := r.pinned[name]; ok {
		return pin != version{}
	}
	return exists(filepath.Join(r.repo.Root, name))
}

func (r *rehearsal) hasFolder(c call, name string) bool {
	dir := files.Resolve(filepath.Join(r.repo.Root, name))
	for pinned := range r.pinned {
		if strings.HasPrefix(pinned, name+"/") && r.hasFile(pinned) {
			return true
		}
	}
	return isDir(dir) || slices.ContainsFunc(c.past.folders, func(made string) bool {
		_, inside := files.Relative(dir, files.Resolve(made))
		return inside
	})
}

// workTreeVersions returns what each path would hold at this point of the line.
func (r *rehearsal) workTreeVersions(ctx context.Context, paths []string) (map[string]version, error) {
	spare := r.spareIndex()
	pinned, onDisk, err := r.splitPinned(ctx, paths)
	if err != nil {
		return nil, err
	}
	if err := spare.readFiles(ctx, onDisk); err != nil {
		return nil, err
	}
	versions, err := spare.entries(ctx)
	maps.Copy(versions, pinned)
	return versions, err
}

// splitPinned parts the paths whose entries are known from those that git must read.
func (r *rehearsal) splitPinned(ctx context.Context, paths []string) (pinned map[string]version, onDisk []string, err error) {
	standIns, err := r.standIns(ctx, paths)
	pinned = map[string]version{}
	for _, path := range paths {
		if pin, ok := r.pinned[path]; ok {
			pinned[path] = pin
		} else if pin, ok := standIns[path]; ok {
			pinned[path] = pin
		} else {
			onDisk = append(onDisk, path)
		}
	}
	return pinned, onDisk, err
}
