package git

const (
	MaxOutput   = maxOutput
	ErrTooLarge = errTooLarge
	ErrHangs    = errHangs
)

// PretendGitHung makes the repo behave as after a git that gave no answer.
func (r *Repo) PretendGitHung() { r.waited = maxWait }
