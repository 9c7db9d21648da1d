package testscripts

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/proc"
)

// sessionLimit tells a hang from a slow machine: a session takes seconds.
const sessionLimit = 3 * time.Minute

// agentClient is how to run one coding agent headless against a mock model.
type agentClient struct {
	program string // under node_modules
	wire    wireProtocol
	// launch gives the arguments and variables for the model at url.
	launch func(repo *scratchRepo, url string) (args, env []string)
}

// sessionStep is one call by the model and what must come of it.
type sessionStep struct {
	call    toolCall
	hears   []string // texts that reach the model with the call's result
	unheard []string // texts that do not
	makes   []string // files that exist after the session
	spares  []string // files that do not
}

// agentSession is what a run of a client left behind.
type agentSession struct {
	*scriptedModel
	output string
}

// scratchRepo is a git repo with a HOME and a PATH of its own.
type scratchRepo struct {
	t               *testing.T
	root, home, bin string
	env             []string
}

func newScratchRepo(t *testing.T) *scratchRepo {
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	repo := &scratchRepo{t: t, root: base + "/repo", home: base + "/home", bin: base + "/bin"}
	temp := base + "/tmp"
	for _, folder := range []string{repo.root, repo.home, repo.bin, temp} {
		must(t, os.Mkdir(folder, 0o700))
	}
	for _, program := range []string{binary, "git", "node"} {
		path, err := exec.LookPath(program)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(repo.bin, filepath.Base(program))))
	}
	repo.env = []string{
		"PATH=" + repo.bin + ":/usr/bin:/bin", "HOME=" + repo.home, "TMPDIR=" + temp, "PWD=" + repo.root,
		"GIT_CONFIG_NOSYSTEM=1", "DO_NOT_TRACK=1",
	}
	repo.sh("git config --global user.name Test; git config --global user.email test@example.com; git init -q -b main")
	return repo
}

// sh runs a line as the person would, and gives its output.
func (r *scratchRepo) sh(line string) string {
	r.t.Helper()
	return r.run(nil, "sh", "-ec", line)
}

// run gives the program a PID namespace, so that all that it starts ends with it.
// The shell stays as that namespace's first process, which reaps and ignores signals.
func (r *scratchRepo) run(env []string, argv ...string) string {
	r.t.Helper()
	ctx, cancel := context.WithTimeoutCause(r.t.Context(), sessionLimit, fmt.Errorf("it ran for %v", sessionLimit))
	defer cancel()
	wrapper := []string{"unshare", "--pid", "--mount-proc", "--kill-child", "sh", "-c", `"$@"; exit $?`, "sh"}
	result, err := proc.Run(ctx, proc.Command{Argv: slices.Concat(wrapper, argv), Dir: r.root, Env: slices.Concat(r.env, env)})
	output := string(result.Stdout) + string(result.Stderr)
	if err != nil || result.Status != 0 {
		r.t.Fatalf("%q ended with status %d (error: %v):\n%s", argv, result.Status, err, output)
	}
	return strings.TrimSpace(output)
}

func (r *scratchRepo) path(name string) string { return filepath.Join(r.root, name) }

func (r *scratchRepo) put(name, text string) {
	r.t.Helper()
	writeFile(r.t, r.path(name), text)
}

func (r *scratchRepo) has(name string) bool {
	_, err := os.Stat(r.path(name))
	return err == nil
}

func (r *scratchRepo) takePlanhooksOffPath() {
	r.t.Helper()
	must(r.t, os.Remove(filepath.Join(r.bin, "planhooks")))
	if found := r.sh("command -v planhooks || true"); found != "" {
		r.t.Fatalf("this test needs a system PATH without planhooks, and found %s", found)
	}
}

// converse runs one session in which the model makes the calls.
func (r *scratchRepo) converse(client agentClient, calls ...toolCall) agentSession {
	r.t.Helper()
	program := filepath.Join(os.Getenv(clientsVariable), "node_modules", client.program)
	if _, err := os.Stat(program); err != nil {
		r.t.Fatalf("%v; install the clients as docs/clients.md says", err)
	}
	model := &scriptedModel{wire: client.wire, calls: calls}
	server := httptest.NewServer(model)
	defer server.Close()
	args, env := client.launch(r, server.URL)
	output := r.run(env, append([]string{program}, args...)...)
	server.Close() // waits for requests, so the model's records can be read
	r.t.Cleanup(func() {
		if r.t.Failed() {
			r.t.Logf("the client printed:\n%s", output)
		}
	})
	return agentSession{model, output}
}

// play runs one session in which the model makes the steps' calls, and checks each step.
func (r *scratchRepo) play(client agentClient, steps ...sessionStep) agentSession {
	r.t.Helper()
	var calls []toolCall
	for _, step := range steps {
		calls = append(calls, step.call)
	}
	session := r.converse(client, calls...)
	model := session.scriptedModel
	want := len(steps) + 1
	if len(model.turns) > want && model.news(want, "[done-check]") > 0 {
		want++ // it holds the stop of a session that has run no check
	}
	if len(model.turns) != want {
		r.t.Fatalf("the model got %d turns, want %d", len(model.turns), want)
	}
	for i, step := range steps {
		if faults := r.faults(step, model, i+1); faults != nil {
			r.t.Errorf("after %v: %s. The model read:\n%s", step.call, strings.Join(faults, "; "), model.newLines(i+1))
		}
	}
	return session
}

func (r *scratchRepo) faults(step sessionStep, model *scriptedModel, turn int) (faults []string) {
	heard := func(text string) bool { return model.news(turn, text) > 0 }
	expect := func(items []string, test func(string) bool, want bool, fault string) {
		for _, item := range items {
			if test(item) != want {
				faults = append(faults, fmt.Sprintf(fault, item))
			}
		}
	}
	expect(step.hears, heard, true, "%q did not reach the model")
	expect(step.unheard, heard, false, "%q reached the model")
	expect(step.makes, r.has, true, "%s is absent")
	expect(step.spares, r.has, false, "%s exists")
	return faults
}
