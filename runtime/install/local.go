package install

import (
	"context"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/config"
	"planhooks/runtime/host"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/proc"
)

// Claude Code, started in a subfolder, skips a repo's shared settings but reads its local ones. So these get the same entries.

// LocalTarget is the host's local file, which all worktrees of a repo take from the main one. The repo may be nil.
func LocalTarget(h *host.Host, root string, repo *git.Repo) (target Target, exists bool) {
	return Target{Host: h, Path: filepath.Join(mainRoot(root, repo), h.Setup.LocalFile), Local: true}, h.Setup.LocalFile != ""
}

func mainRoot(root string, repo *git.Repo) string {
	if repo == nil {
		return root
	}
	return repo.MainRoot()
}

// StartsAlike reports whether two files in Claude Code's form have the same line of planhooks for a session's start.
// It is for every such start, and takes a fraction of the time of ReadFor.
func StartsAlike(a, b Target) bool {
	lines := func(t Target) (ours []string) {
		data, _ := files.ReadRegular(t.Path)
		for _, line := range gjson.GetBytes(data, "hooks.SessionStart.#.hooks.#.command|@flatten").Array() {
			if strings.Contains(line.Str, "planhooks hook") && !strings.Contains(line.Str, "--rule") {
				ours = append(ours, line.Str)
			}
		}
		return ours
	}
	first := lines(a)
	return first != nil && slices.Equal(first, lines(b))
}

// ForRepo gives the edits that register a host's hooks for a repo, which may be nil.
func ForRepo(h *host.Host, root string, repo *git.Repo, inUse []*config.Rule) []Edit {
	edits := []Edit{ProjectTarget(h, root).Register(inUse)}
	if local, exists := LocalTarget(h, root, repo); exists {
		edits = append(append(edits, local.Register(inUse)), exclude(local, repo, true)...)
	}
	return edits
}

// FromRepo gives the edits that undo those of ForRepo. A local file with other settings stays out of git.
func FromRepo(h *host.Host, root string, repo *git.Repo) []Edit {
	edits := []Edit{ProjectTarget(h, root).Unregister()}
	if local, exists := LocalTarget(h, root, repo); exists {
		edit := local.Unregister()
		edit.Quiet = true
		edits = append(edits, edit)
		if _, left, err := edit.Preview(); err == nil && left == nil {
			edits = append(edits, exclude(local, repo, false)...)
		}
	}
	return edits
}

// exclude keeps the local file out of git through the clone's own list, so that no tracked file changes.
func exclude(local Target, repo *git.Repo, add bool) []Edit {
	if repo == nil {
		return nil
	}
	lines := "# Added by planhooks install\n/" + local.Host.Setup.LocalFile + "\n"
	return []Edit{{Path: filepath.Join(repo.CommonDir, "info", "exclude"), Quiet: true, change: func(old []byte) ([]byte, error) {
		switch text := string(old); {
		case strings.Contains(text, lines) == add:
			return old, nil
		case !add:
			return []byte(strings.Replace(text, lines, "", 1)), nil
		case text != "" && !strings.HasSuffix(text, "\n"):
			return []byte(text + "\n" + lines), nil
		default:
			return []byte(text + lines), nil
		}
	}}}
}

// OldClient gives the version of the host's client on PATH, if that is too old for Setup.NewEvents.
// One that is not on PATH, as inside an editor, counts as new.
func OldClient(h *host.Host) string {
	if h.Setup.NewEvents == nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	result, _ := proc.Run(ctx, proc.Command{Argv: []string{h.Setup.Program, "--version"}, Dir: os.TempDir()})
	number, _, _ := strings.Cut(strings.TrimSpace(string(result.Stdout)), " ")
	// Its three numbers sort as those of a Go release do.
	if version.IsValid("go"+number) && version.Compare("go"+number, "go"+h.Setup.NewSince) < 0 {
		return number
	}
	return ""
}
