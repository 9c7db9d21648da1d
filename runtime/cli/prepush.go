package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"planhooks/runtime/event"
	"planhooks/runtime/hookmanager"
	"planhooks/stdlib/git"
)

const (
	// Git writes its lines at once, so a stdin that stays silent for this long is someone else's.
	refsTimeout = time.Second
	// yesVariable is how a person answers an ask in git's hook, which cannot put a question.
	yesVariable = "PLANHOOKS_YES"
)

// pushedRefs are those on stdin, or else those that pre-commit has taken from there.
func pushedRefs(repo *git.Repo) ([]git.Update, error) {
	if updates, err := readUpdates(); err != nil || len(updates) > 0 {
		return updates, err
	}
	return hookmanager.PushedRefs(repo.GitDir)
}

// readUpdates takes the refs of a push from stdin, as git gives them to its pre-push hook.
func readUpdates() ([]git.Update, error) {
	if isTerminal(os.Stdin) {
		return nil, nil
	}
	started, whole := make(chan struct{}), make(chan string, 1)
	go func() {
		first := make([]byte, 1)
		n, _ := os.Stdin.Read(first)
		close(started)
		rest, _ := io.ReadAll(os.Stdin)
		whole <- string(first[:n]) + string(rest)
	}()
	select {
	case <-started:
	case <-time.After(refsTimeout):
		return nil, nil
	}
	updates, err := git.ParseUpdates(<-whole)
	if err != nil {
		return nil, fmt.Errorf("stdin is not what git gives a pre-push hook: %w; add </dev/null to judge the current branch", err)
	}
	return updates, nil
}

// settlePush fails if a verdict stops a push. A person can answer an ask, but not a denial.
func settlePush(verdict event.Verdict) error {
	switch decision := verdict.Decision(); {
	case decision == event.Deny:
		return errStopped
	case decision == event.Ask && os.Getenv(yesVariable) != "1":
		return errors.New("this push needs a person's yes; see above. To give it, push again with " + yesVariable + "=1 in front")
	}
	return nil
}
