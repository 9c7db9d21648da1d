package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"planhooks/stdlib/files"
)

// Scratch runs git on a copy of the index and sends new objects to a temporary
// folder, so that commands such as git add leave the repo as it is.
type Scratch struct {
	Runner
	repo    *Repo
	folder  string
	indexes int
}

// NewScratch copies the index. The caller must call Remove.
func (r *Repo) NewScratch(ctx context.Context) (*Scratch, error) {
	config, err := r.Config(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := scratchDir()
	if err != nil {
		return nil, err
	}
	index, objects := filepath.Join(folder, "index"), filepath.Join(folder, "objects")
	s := &Scratch{repo: r, folder: folder}
	// Scratch objects need be neither small nor durable.
	s.Runner = r.Runner().WithEnv("GIT_INDEX_FILE="+index, "GIT_OBJECT_DIRECTORY="+objects).
		WithOptions(config.withoutHooks()...).WithOptions("-c", "core.looseCompression=0", "-c", "core.fsync=none")
	err = os.MkdirAll(filepath.Join(objects, "info"), 0o700)
	if !r.planned {
		err = errors.Join(err,
			os.WriteFile(filepath.Join(objects, "info", "alternates"), []byte(filepath.Join(r.CommonDir, "objects")+"\n"), 0o600),
			copyIndex(filepath.Join(r.GitDir, "index"), index))
	}
	if err != nil {
		s.Remove()
		return nil, err
	}
	return s, nil
}

// Remove deletes the temporary folder. The Scratch may be nil.
func (s *Scratch) Remove() {
	if s != nil {
		_ = os.RemoveAll(s.folder)
	}
}

// EmptyIndex returns a git that has the same objects, and a new, empty index.
func (s *Scratch) EmptyIndex() Runner {
	s.indexes++
	return s.WithEnv("GIT_INDEX_FILE=" + filepath.Join(s.folder, "index-"+strconv.Itoa(s.indexes)))
}

// copyIndex keeps the file's time, since git rereads the files that are as new as the index.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := files.ReadRegular(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
