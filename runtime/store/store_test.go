package store

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func set(key, value string) error {
	return OpenValues("owner", false).Update(key, func(string) string { return value })
}

func get(key string) string { return OpenValues("owner", false).Get(key) }

func TestReminderIsDueAgainAfter30Minutes(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	for _, step := range []struct {
		minute int
		due    bool
	}{{0, true}, {29, false}, {30, true}, {59, false}, {-10, true}} {
		session := OpenSession("id", "", false)
		session.now = func() time.Time { return time.Date(2027, 1, 1, 12, step.minute, 0, 0, time.UTC) }
		if due := session.MarkHeard("reminder"); due != step.due {
			t.Errorf("minute %d: due is %v", step.minute, due)
		}
	}
}

func TestSessionBeginsOnce(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	first := time.Unix(1_800_000_000, 123_456_789)
	OpenSession("id", "", true).Begin(first.Add(-time.Hour))
	if _, began := OpenSession("id", "", false).Began(); began {
		t.Error("a dry run began the session")
	}
	OpenSession("id", "", false).Begin(first)
	later := OpenSession("id", "subagent", false)
	later.UnmarkAll()
	later.Begin(first.Add(time.Hour))
	if at, _ := OpenSession("id", "", false).Began(); !at.Equal(first) {
		t.Errorf("it began at %v", at)
	}
}

func TestTornLineCostsOnlyItself(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	must(t, set("key", "111"))
	must(t, set("key", "222"))
	path := OpenValues("owner", false).path
	whole, err := os.ReadFile(path)
	must(t, err)
	for size := len(whole) / 2; size < len(whole); size++ {
		must(t, os.WriteFile(path, whole[:size], 0o600))
		torn := get("key")
		must(t, set("other", "1"))
		if torn != "111" || get("key") != "111" || get("other") != "1" {
			t.Fatalf("cut at %d: got %q, then %q and %q", size, torn, get("key"), get("other"))
		}
	}
}

func TestValuesStayBounded(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	must(t, set("kept", "1"))
	must(t, set("removed", "1"))
	must(t, set("removed", ""))
	for i := range 20 {
		must(t, set("large", strconv.Quote(strings.Repeat("x", compactAbove/3+i))))
	}
	if err := set("huge", strconv.Quote(strings.Repeat("x", maxValues))); !errors.Is(err, errFull) {
		t.Errorf("a value past the limit gave %v", err)
	}
	info, err := os.Stat(OpenValues("owner", false).path)
	must(t, err)
	if info.Size() > compactAbove || get("kept") != "1" || get("removed") != "" || len(get("large")) != compactAbove/3+21 {
		t.Errorf("size %d, kept %q, removed %q, large %d", info.Size(), get("kept"), get("removed"), len(get("large")))
	}
}

func TestGrantMendsDamageButNotANewerFile(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	grant := func() error { return Grant("repo", "tree", map[string]string{"rule": "digest"}) }
	must(t, grant())
	for stored, mended := range map[string]bool{`{"version": 1, "worktr`: true, `{"version": 2}`: false} {
		must(t, os.WriteFile(trustPath("repo"), []byte(stored), 0o600))
		if _, err := ReadTrust("repo"); err == nil {
			t.Errorf("%s reads without an error", stored)
		}
		err := grant()
		if trust, _ := ReadTrust("repo"); (err == nil) != mended || trust.Covers("rule", "digest") != mended {
			t.Errorf("%s: granting gave %v and %+v", stored, err, trust)
		}
	}
}

func TestAHeldLockDoesNotStopAnUpdate(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	values := OpenValues("owner", false)
	holder, err := OpenLines(values.path)
	must(t, err)
	must(t, values.Update("key", func(string) string { return "1" }))
	if got := values.Get("key"); got != "1" {
		t.Errorf("the value for this event is %q, want 1", got)
	}
	must(t, holder.Close())
	must(t, set("key", "2"))
	if got := get("key"); got != "2" {
		t.Errorf("after the lock was released the value is %q, want 2", got)
	}
}
