package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"planhooks/stdlib/files"
)

const trustVersion = 1

// Trust is what a person has approved in one repo. Each worktree has its own
// list, so that branches may differ, and a grant in any of them counts for all.
type Trust struct {
	Version   int                          `json:"version"`
	Repo      string                       `json:"repo"`
	Worktrees map[string]map[string]string `json:"worktrees"` // root → rule → digest
}

// ReadTrust gives the grants of the repo with that identity, such as its git folder.
func ReadTrust(repo string) (Trust, error) {
	data, err := files.ReadRegular(trustPath(repo))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Trust{}, err
	}
	return decodeTrust(repo, data)
}

// Covers reports whether a rule was trusted in just this form.
func (t Trust) Covers(rule, digest string) bool {
	for _, digests := range t.Worktrees {
		if digests[rule] == digest {
			return true
		}
	}
	return false
}

// Grant trusts rules by their digests, in place of the worktree's earlier
// grants for the same names.
func Grant(repo, worktree string, digests map[string]string) error {
	path := trustPath(repo)
	if err := makePrivateDir(filepath.Dir(path)); err != nil {
		return err
	}
	err := files.Update(path, func(old []byte) ([]byte, error) {
		// A damaged file is replaced: trusting again is the way to mend it.
		trust, err := decodeTrust(repo, old)
		if trust.Version > trustVersion {
			return nil, err
		}
		if trust.Worktrees[worktree] == nil {
			trust.Worktrees[worktree] = map[string]string{}
		}
		maps.Copy(trust.Worktrees[worktree], digests)
		return json.MarshalIndent(trust, "", "  ")
	})
	if err != nil {
		return err
	}
	return os.Chmod(path, 0o600)
}

func decodeTrust(repo string, data []byte) (Trust, error) {
	empty := Trust{Version: trustVersion, Repo: repo, Worktrees: map[string]map[string]string{}}
	if len(data) == 0 {
		return empty, nil
	}
	var trust Trust
	err := json.Unmarshal(data, &trust)
	switch {
	case trust.Version > trustVersion:
		return Trust{Version: trust.Version}, fmt.Errorf("%s was written by a newer planhooks; upgrade this one", trustPath(repo))
	case err != nil || trust.Worktrees == nil:
		return empty, fmt.Errorf("%s is damaged", trustPath(repo))
	}
	return trust, nil
}

func trustPath(repo string) string { return filepath.Join(Dir(), "trust", Digest(repo)+".json") }
