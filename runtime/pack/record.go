package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"planhooks/runtime/config"
	"planhooks/runtime/store"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
)

const (
	recordName    = "planhooks-pack.json"
	recordVersion = 1
)

// record lies in a pack's folder, and says what was copied there.
type record struct {
	Version int `json:"version"`
	Source
	Commit string   `json:"commit"`
	Files  []copied `json:"files"`
}

type copied struct {
	Path   string `json:"path"`
	Digest string `json:"digest"`
}

// digestOf leaves out line ends, which a checkout may change.
func digestOf(data []byte) string { return store.Digest(files.Text(data)) }

func folderOf(name string) string { return path.Join(config.PacksFolder, name) }

// Names lists the packs that a workspace has.
func Names(w *workspace.Workspace) (names []string) {
	records, _ := fs.Glob(w.Disk, path.Join(config.PacksFolder, "*", recordName)) // the pattern is valid
	for _, name := range records {
		names = append(names, path.Base(path.Dir(name)))
	}
	return names
}

// readRecord gives the zero record for a pack that is not there.
func readRecord(w *workspace.Workspace, name string) (r record, err error) {
	file := path.Join(folderOf(name), recordName)
	text, err := files.ReadText(w.Disk, file)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	} else if err != nil {
		return r, err
	}
	err = json.Unmarshal([]byte(text), &r)
	for _, one := range r.Files {
		if !filepath.IsLocal(one.Path) {
			err = fmt.Errorf("%s is no file of the pack", one.Path)
		}
	}
	switch {
	case r.Version > recordVersion:
		return r, fmt.Errorf("%s was written by a newer planhooks; upgrade this one", file)
	case err == nil && r.URL == "":
		err = errors.New("it has no url")
	}
	if err != nil {
		return r, fmt.Errorf("%s is damaged (%w); restore it with git, or delete its folder and add the pack again", file, err)
	}
	return r, nil
}
