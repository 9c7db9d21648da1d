package journal

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"planhooks/runtime/store"
)

func scratch(t *testing.T) { t.Setenv("XDG_STATE_HOME", t.TempDir()) }

func add(t *testing.T, entries ...Entry) {
	t.Helper()
	if err := Append(entries); err != nil {
		t.Error(err)
	}
}

func read(t *testing.T) []Entry {
	t.Helper()
	entries, err := Read()
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func plant(t *testing.T, text string) {
	t.Helper()
	add(t, Entry{})
	if err := os.WriteFile(currentPath(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestReadingNoLogMakesNone(t *testing.T) {
	scratch(t)
	add(t)
	if entries := read(t); entries != nil {
		t.Errorf("got %v", entries)
	}
	if _, err := os.Stat(store.Dir()); !os.IsNotExist(err) {
		t.Errorf("the state folder was made: %v", err)
	}
}

// People have logs of this form, so the fixture is never to change.
func TestVersion1Opens(t *testing.T) {
	scratch(t)
	stored, err := os.ReadFile("testdata/version-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	plant(t, string(stored))
	want := []Entry{{
		Version: 1, Time: time.Date(2027, 1, 2, 12, 0, 0, 250e6, time.UTC), Repo: "/srv/shop", Branch: "main", Host: "claude",
		Session: "5f0c", Event: "PreCommit", Rule: "branch-guard", Verdict: "context", Message: "This commit is on main.",
	}}
	if diff := cmp.Diff(want, read(t)); diff != "" {
		t.Error(diff)
	}
}

func TestTornLinesCostOnlyThemselves(t *testing.T) {
	scratch(t)
	plant(t, `{"v":1,"rule":"first"}`+"\n\x00\x00\n{}\n"+`{"v":1,"rule":"to`)
	add(t, Entry{Rule: "last"})
	if got := read(t); len(got) != 2 || got[0].Rule != "first" || got[1].Rule != "last" {
		t.Errorf("got %v", got)
	}
}

func TestKeepsNoSecretsOrContents(t *testing.T) {
	token := "ghp_" + "k3Jd8fQz1LmN5vBx7" + "RtY2wCe9HsA4uPo6GiT"
	for name, test := range map[string]struct {
		entry       Entry
		kept, never string
	}{
		"a secret":               {Entry{Message: "found " + token}, "found ", token[8:]},
		"a secret at the cut":    {Entry{Message: strings.Repeat("x ", maxMessage/2-10) + token}, "x x", token[8:16]},
		"a secret in the branch": {Entry{Branch: "fix/" + token, Session: token}, "fix/", token[8:]},
		"a quoted file":          {Entry{Message: "\nTests fail:\nassert total == 3"}, "Tests fail:", "total"},
		"a long line":            {Entry{Message: "x" + strings.Repeat("é", maxMessage) + "tail"}, "é…", "tail"},
	} {
		t.Run(name, func(t *testing.T) {
			scratch(t)
			add(t, test.entry)
			stored, _ := os.ReadFile(currentPath())
			if !strings.Contains(string(stored), test.kept) || strings.Contains(string(stored), test.never) {
				t.Errorf("want %q and not %q in %s", test.kept, test.never, stored)
			}
		})
	}
}

func TestCommandsKeepNoLogin(t *testing.T) {
	for command, want := range map[string]string{
		"mysql -u root -pWORD db":                "mysql -u root -p[secret] db",
		"sshpass -p WORD ssh -p 22 db":           "sshpass -p [secret] ssh -p 22 db",
		"docker login -u ada -p 'WORD two'":      "docker login -u ada -p [secret]",
		"redis-cli -a WORD ping":                 "redis-cli -a [secret] ping",
		"export API_TOKEN=WORD; make":            "export API_TOKEN=[secret]; make",
		"deploy --api-key WORD --token=WORD":     "deploy --api-key [secret] --token=[secret]",
		"curl -H 'X-Api-Key: WORD' x":            "curl -H 'X-Api-Key: [secret]' x",
		"curl -u ada:WORD x":                     "curl -u ada:[secret] x",
		"curl -b id=WORD -H Authorization:WORD":  "curl -b [secret] -H Authorization:[secret]",
		"curl 'x?a=1&key=WORD&b=2'":              "curl 'x?a=1&key=[secret]&b=2'",
		`curl -d '{"password": "WORD"}' x`:       `curl -d '{"password": "[secret]"}' x`,
		"psql postgres://ada:WORD@db/x":          "psql postgres://ada:[secret]@db/x",
		"MYSQL_PWD=WORD STRIPE_KEY=WORD make":    "MYSQL_PWD=[secret] STRIPE_KEY=[secret] make",
		"$env:TOKEN_PROD = 'WORD'":               "$env:TOKEN_PROD = [secret]",
		"echo WORD | sudo -S ls":                 "echo [secret] | sudo -S ls",
		`psql -c "alter user a password 'WORD'"`: `psql -c "alter user a password [secret]"`,
		"npm config set _authToken WORD":         "npm config set _authToken [secret]",
		"gh secret set A --body WORD":            "gh secret set A --body [secret]",
		"sqlcmd -U sa -P WORD":                   "sqlcmd -U sa -P [secret]",
		"sort --key=2 a; docker run -u 1:1 x":    "sort --key=2 a; docker run -u 1:1 x",
		"mkdir -p login && git add token.go":     "mkdir -p login && git add token.go",
	} {
		if got := startOf(strings.ReplaceAll(command, "WORD", "tulip")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStartOfJoinsCommandsButNoText(t *testing.T) {
	long := strings.Repeat("x", maxMessage-25)
	for command, want := range map[string]string{
		"# Don't wait.\ncd a\nterraform \\\n  destroy\n":          "cd a ↵ terraform destroy",
		"ls\ncat > a <<END\ntext\nEND":                            "ls ↵ cat > a <<END …",
		"git commit -m \"it's\ntext\"":                            `git commit -m "it's …`,
		long + " ftp://ada:" + strings.Repeat("tulip", 9) + "@db": long + " ftp://ada:[secret]@db",
	} {
		if got := startOf(command); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMessagesKeepTheirWordsButNoLogin(t *testing.T) {
	scratch(t)
	const advice = "Do not pass --password on the command line."
	add(t, Entry{Verdict: "deny", Command: "ls", Message: advice},
		Entry{Verdict: "deny", Command: "db --password tulip", Message: "Not db --password tulip"},
		Entry{Verdict: "would-rewrite", Command: "db", Message: "Now db --password tulip"})
	var got []string
	for _, entry := range read(t) {
		got = append(got, entry.Message)
	}
	if diff := cmp.Diff([]string{advice, "Not db --password [secret]", "Now db --password [secret]"}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzStartOf(f *testing.F) {
	for _, seed := range []string{"", "#", "a \\\n b", "cat <<E\nx", "'\n\n'", "curl -u a:b \"\\", "echo é | sudo -S"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		if got := startOf(command); strings.Contains(got, "\n") || len(got) > maxMessage+len("…") {
			t.Errorf("%q is no short line", got)
		}
		if got := startOf("cat <<END\n" + command); got != "cat <<END" && got != "cat <<END …" {
			t.Errorf("a heredoc's text is kept: %q", got)
		}
	})
}

func TestRotationKeepsTheNewestInOrderAndPrivate(t *testing.T) {
	scratch(t)
	const total = 120
	for i := range total {
		add(t, Entry{Rule: strconv.Itoa(i), Repo: strings.Repeat("r", maxFileSize/40)})
	}
	entries := read(t)
	if len(entries) < 39 || len(entries) >= 80 {
		t.Errorf("kept %d entries; want one to two files of them", len(entries))
	}
	for i, entry := range entries {
		if want := strconv.Itoa(total - len(entries) + i); entry.Rule != want {
			t.Fatalf("entry %d is %s, want %s", i, entry.Rule, want)
		}
	}
	for _, path := range []string{store.Dir(), currentPath(), olderPath()} {
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		if info.Size() > maxFileSize || (runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0) {
			t.Errorf("%s has %d bytes and mode %v", path, info.Size(), info.Mode())
		}
	}
}

func TestOneEventCannotFloodTheLog(t *testing.T) {
	scratch(t)
	add(t, Entry{Rule: "earlier"})
	add(t, make([]Entry, 50_000)...)
	if info, err := os.Stat(currentPath()); err != nil || info.Size() > maxFileSize || read(t)[0].Rule != "earlier" {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestParallelWritersLoseNothingAcrossARotation(t *testing.T) {
	scratch(t)
	const writers, each = 64, 10
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for i := range each {
				add(t, Entry{Rule: fmt.Sprint(writer, i), Repo: strings.Repeat("r", maxFileSize/500)})
			}
		})
	}
	group.Wait()
	entries, distinct := read(t), map[string]bool{}
	for _, entry := range entries {
		distinct[entry.Rule] = true
	}
	if _, err := os.Stat(olderPath()); err != nil || len(entries) != writers*each || len(distinct) != len(entries) {
		t.Errorf("got %d entries, %d distinct; older file: %v", len(entries), len(distinct), err)
	}
}
