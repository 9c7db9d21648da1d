package git

import "context"

// Files returns every path that git tracks or would add, sorted.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.ask(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return sortedSet(splitNUL(out)), err
}

// Differing returns the tracked files at or under a path whose working copy is not as in a revision.
func (r *Repo) Differing(ctx context.Context, revision, path string) ([]string, error) {
	out, err := r.ask(ctx, append([]string{"diff", "--name-only", "-z", "--no-renames", "--end-of-options", revision, "--"}, literal(path)...)...)
	return splitNUL(out), err
}

// Tracks reports whether the index has a path, in any letter case, or anything under it.
func (r *Repo) Tracks(ctx context.Context, path string) (bool, error) {
	out, err := r.ask(ctx, "ls-files", "-z", "--", ":(literal,icase)"+path)
	return out != "", err
}
