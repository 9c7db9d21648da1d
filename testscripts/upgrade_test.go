package testscripts

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"planhooks/stdlib/files"
)

// releasedRoot is where the repo was when the first release wrote testdata/first-release.
const releasedRoot = "/tmp/project"

// keysWithRoot are the keys that those files hold as digests, and that contain the repo's path.
var keysWithRoot = []string{
	"ROOT/.git",
	"repo ROOT",
	"state ROOT\ncounter\nseen",
	"heard   ROOT\npre-build-context-check\ncontext\nno packet",
}

// released is the command `released FOLDER TARGET`. It copies a folder of testdata/first-release,
// as if the release had just written it for the repo in $WORK.
func released(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: released FOLDER TARGET")
	}
	root := files.Resolve(ts.Getenv("WORK"))
	pairs := []string{releasedRoot, root}
	for _, key := range keysWithRoot {
		pairs = append(pairs, releasedDigest(key, releasedRoot), releasedDigest(key, root))
	}
	move := strings.NewReplacer(pairs...).Replace
	heardAt, now := regexp.MustCompile(`(?m) \d{10}$`), " "+strconv.FormatInt(time.Now().Unix(), 10)

	source := os.DirFS(filepath.Join(ts.Getenv("TESTDATA"), "first-release", args[0]))
	ts.Check(fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(ts.MkAbs(args[1]), move(name))
		if err != nil {
			return err
		} else if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		data, err := fs.ReadFile(source, name)
		ts.Check(err)
		return os.WriteFile(target, []byte(heardAt.ReplaceAllString(move(string(data)), now)), 0o755)
	}))
}

// releasedDigest does not call the store, so that a change there shows.
func releasedDigest(key, root string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(key, "ROOT", root)))
	return hex.EncodeToString(sum[:16])
}
