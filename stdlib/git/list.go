package git

import "context"

// Files returns every path that git tracks or would add, sorted.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.ask(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return sortedSet(splitNUL(out)), err
}
