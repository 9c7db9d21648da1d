//go:build unix

package testscripts

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long a fault test waits for what should come at once.
const patience = 60 * time.Second

// faultRepo is a repo with one trusted Lua rule, and a fixed rule against rm.
type faultRepo struct {
	*testing.T
	dir, home string
}

func newFaultRepo(t *testing.T, keys, check string) faultRepo {
	needs(t, "sh")
	t.Parallel()
	r := faultRepo{T: t, dir: t.TempDir(), home: t.TempDir()}
	manifest := "[rules.mine]\nscript = 'mine.lua'\n" + keys +
		"\n[rules.no-rm]\non = 'PreToolUse'\ncommands = 'rm'\nmode = 'block'\nmessage = 'No.'\n"
	writeFile(t, filepath.Join(r.dir, "planhooks.toml"), manifest)
	writeFile(t, filepath.Join(r.dir, "mine.lua"), "return { check = function(event)\n"+check+"\nend }")
	r.sh(`git init -q && mkdir ~/bin && "$PLANHOOKS" trust --yes`)
	return r
}

func (r faultRepo) shell(line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = r.dir, []string{
		"HOME=" + r.home, "PATH=" + r.home + "/bin:" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"PLANHOOKS=" + binary, "STATE=" + r.home + "/.local/state/planhooks",
	}
	return command
}

func (r faultRepo) sh(line string) string {
	r.Helper()
	output, err := r.shell(line).CombinedOutput()
	if err != nil {
		r.Fatalf("%s: %v\n%s", line, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (r faultRepo) payload(line string) string {
	payload := bashInput(line)
	payload["session_id"], payload["cwd"], payload["hook_event_name"] = "s", r.dir, "PreToolUse"
	return toJSON(payload)
}

// hook prepares the hook for a command line. The prefix is shell that comes before it.
func (r faultRepo) hook(prefix, line string) *exec.Cmd {
	command := r.shell(prefix + ` exec "$PLANHOOKS" hook`)
	command.Stdin = strings.NewReader(r.payload(line))
	return command
}

// answers runs a hook, which must end by itself with that status and say each of the texts.
func (r faultRepo) answers(hook *exec.Cmd, status int, texts ...string) string {
	r.Helper()
	var output strings.Builder
	hook.Stdout, hook.Stderr = &output, &output
	if err := hook.Start(); err != nil {
		r.Error(err)
		return ""
	}
	defer time.AfterFunc(patience, func() { _ = hook.Process.Kill() }).Stop()
	if err := hook.Wait(); hook.ProcessState.ExitCode() != status {
		r.Errorf("want status %d, got %v: %.500s", status, err, &output)
	}
	for _, text := range texts {
		if !strings.Contains(output.String(), text) {
			r.Errorf("want %q in %.1000q", text, &output)
		}
	}
	return output.String()
}

func (r faultRepo) await(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("waited in vain for " + what)
		}
	}
}

// pidIn waits for a file that names a process.
func (r faultRepo) pidIn(name string) (pid int) {
	r.await(name, func() bool {
		data, _ := os.ReadFile(filepath.Join(r.dir, name))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(data)))
		return pid > 0
	})
	return pid
}

func (r faultRepo) awaitEnd(pid int) {
	r.Helper()
	r.await("a child to end", func() bool {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
	})
}

const (
	beforeTools = "on = 'PreToolUse'\ntimeout = 50"
	denied      = `"permissionDecision":"deny"`
)

func TestFaultManyHooksAtOnce(t *testing.T) {
	r := newFaultRepo(t, beforeTools, `
		if event.command == "count" then return output.context("members: " .. #state.add("all", {})) end
		files.append("lines", event.command .. "\n")
		state.add("all", event.command)
		output.context("The reminder.")`)
	answers := make([]string, 64)
	var hooks sync.WaitGroup
	for i := range answers {
		hooks.Go(func() { answers[i] = r.answers(r.hook("", fmt.Sprint("echo ", i)), 0) })
	}
	hooks.Wait()
	if all := strings.Join(answers, ""); strings.Count(all, "\n") != 1 || !strings.Contains(all, "The reminder.") {
		t.Errorf("want one reminder, got %s", all)
	}
	if lines := r.sh("sort -u lines | wc -l"); lines != "64" {
		t.Errorf("%s of 64 lines were kept", lines)
	}
	r.answers(r.hook("", "count"), 0, "members: 64")
}

func TestFaultKillInMidWrite(t *testing.T) {
	r := newFaultRepo(t, beforeTools, `
		local text = ("x"):rep(100000)
		if event.command == "look" then
			return output.deny(("whole: %s %s %s"):format(#files.read("big"), tostring(state.get("kept")), #state.get("big")))
		elseif event.command == "start" then
			state.set("kept", true)
		end
		repeat
			state.set("big", text:sub(2) .. math.random(9))
			files.write("big", text .. math.random(9))
			files.write("count", tostring(math.random()))
		until event.command == "start"`)
	r.answers(r.hook("", "start"), 0)
	for round := range 10 {
		r.sh("rm count")
		hook := r.hook("", "loop")
		must(t, hook.Start())
		r.await("the rule to write", func() bool { return r.shell("test -f count").Run() == nil })
		time.Sleep(time.Duration(round) * time.Millisecond)
		must(t, hook.Process.Kill())
		_ = hook.Wait()
		r.answers(r.hook("", "look"), 0, "whole: 100001 true 100000")
	}
}

func TestFaultStateFolder(t *testing.T) {
	each := `for file in "$STATE"/*/* "$STATE"/log.jsonl; do `
	for name, damage := range map[string]string{
		"full":      `trap '' XFSZ; ulimit -f 0;`,
		"read-only": `chmod -R a-w "$STATE";`,
		"a file":    `rm -r "$STATE"; touch "$STATE";`,
		"corrupt":   each + `printf '\0\377{"' >"$file"; done;`,
		"FIFOs":     each + `rm "$file"; mkfifo "$file"; done;`,
		"no home":   `unset HOME;`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newFaultRepo(t, "on = ['PreToolUse', 'PreCommit']", `
				if event.name == "PreCommit" then return output.deny(exec.run({ "echo", "Tests fail." }).stdout) end
				state.set("last", event.command)
				output.context("Saw " .. state.get("last"))`)
			t.Cleanup(func() { r.sh("chmod -R u+w ~") })
			r.answers(r.hook("", "true"), 0, "Saw true")
			if answer := r.answers(r.hook(damage, "ls"), 0, "Saw ls"); strings.Contains(answer, "permissionDecision") {
				t.Errorf("blocked by accident: %s", answer)
			}
			r.answers(r.hook(damage, "rm x"), 0, denied, "[no-rm]")
			r.answers(r.hook(damage, "git commit -m x"), 0, denied, "[mine]")
		})
	}
}

func TestFaultGit(t *testing.T) {
	const check = `for _, change in ipairs(git.changes()) do output.deny("Saw " .. change.path) end`
	const commit = "git add -A && git commit -m x"
	t.Run("missing", func(t *testing.T) {
		r := newFaultRepo(t, "on = 'PreCommit'", check)
		r.answers(r.hook("PATH=~/bin;", commit), 0, denied, "git is not installed")
		if answer := r.answers(r.hook("PATH=~/bin;", "git st"), 0, "git is not installed"); strings.Contains(answer, denied) {
			t.Errorf("blocked by accident: %s", answer)
		}
	})
	t.Run("locked", func(t *testing.T) {
		r := newFaultRepo(t, "on = 'PreCommit'", check)
		r.answers(r.hook("touch .git/index.lock;", commit), 0, denied, "Saw mine.lua")
	})
	t.Run("hanging", func(t *testing.T) {
		if testing.Short() {
			t.Skip("waits 10 s for git")
		}
		r := newFaultRepo(t, "on = 'PreCommit'\ntimeout = 50\n[rules.second]\non = 'PreCommit'\nscript = 'mine.lua'\ntimeout = 50", check)
		r.sh(`printf '#!/bin/sh\necho $$ >>started; exec sleep 600' >~/bin/git; chmod +x ~/bin/git`)
		r.answers(r.hook("", commit), 0, denied, "[mine]", "[second]", "git does not answer")
		r.awaitEnd(r.pidIn("started")) // which names one process, since git was started once
	})
}

func TestFaultChildren(t *testing.T) {
	const check = `output.context(exec.run({ "sh", "-c", event.command }).stdout)`
	const stubborn = `trap "" TERM INT HUP; sleep 600 & echo $! >grandchild; sleep 0.5; echo $$ >child; wait`
	t.Run("that ignore signals", func(t *testing.T) {
		r := newFaultRepo(t, "on = 'PreToolUse'\ntimeout = 3", check)
		r.answers(r.hook("", stubborn), 0, "past its timeout of 3 s. `sh -c trap", "raise the rule's `timeout`")
		r.awaitEnd(r.pidIn("grandchild"))
	})
	t.Run("that leave one behind", func(t *testing.T) {
		r := newFaultRepo(t, beforeTools, check)
		r.answers(r.hook("", "sleep 600 & echo $! >grandchild; echo Done."), 0, "[mine] Done.")
		must(t, syscall.Kill(r.pidIn("grandchild"), syscall.SIGKILL))
	})
	t.Run("when the host ends the hook", func(t *testing.T) {
		r := newFaultRepo(t, "on = 'PreToolUse'\ntimeout = 600", check)
		hook := r.hook("", stubborn)
		must(t, hook.Start())
		child := r.pidIn("child")
		must(t, hook.Process.Signal(syscall.SIGTERM))
		r.awaitEnd(child)
		r.awaitEnd(r.pidIn("grandchild"))
		if _ = hook.Wait(); hook.ProcessState.ExitCode() > 0 {
			t.Errorf("the hook ended with %v", hook.ProcessState)
		}
	})
}

func TestFaultStdin(t *testing.T) {
	r := newFaultRepo(t, beforeTools, `output.context(#event.raw.tool_input.command .. " bytes")`)
	fed := func(text string, leftOpen bool) *exec.Cmd {
		hook := r.hook("", "")
		if hook.Stdin = strings.NewReader(text); leftOpen {
			hook.Stdin = nil
			stdin, err := hook.StdinPipe()
			must(t, err)
			_, err = io.WriteString(stdin, text)
			must(t, err)
		}
		return hook
	}
	r.answers(fed(r.payload("rm x"), true), 0, denied)
	for cause, hook := range map[string]*exec.Cmd{
		"no whole payload":  fed(`{"cwd": `, true),
		"no payload":        fed("", false),
		"not valid JSON":    fed("rm x", false),
		"not a JSON object": fed("[]", false),
		"nonsense":          r.shell(`exec "$PLANHOOKS" hook --nonsense`),
	} {
		if output := r.answers(hook, 1, cause); strings.Count(output, "\n") != 1 {
			t.Errorf("want one line, got %q", output)
		}
	}
	large := "cat >data <<'EOF'\n" + strings.Repeat("1,2,3,4,5,6,7,8,9,0\n", 1<<20) + "EOF\nrm x"
	r.answers(r.hook("", large), 0, denied, fmt.Sprint(len(large), " bytes"))
}

func TestFaultFIFOs(t *testing.T) {
	for path, want := range map[string]string{
		"planhooks.local.toml": "planhooks.local.toml: not a regular file",
		"mine.lua":             "mine.lua: not a regular file",
		"read":                 "read: not a regular file",
		"written":              "written: not a regular file",
		".git/HEAD":            "Branch: nil",
	} {
		t.Run(path, func(t *testing.T) {
			r := newFaultRepo(t, beforeTools, `
				files.read("read")
				files.append("written", "x")
				output.context("Branch: " .. tostring(git.branch()))`)
			r.answers(r.hook("rm -f "+path+"; mkfifo "+path+";", "rm x"), 0, denied, want)
		})
	}
}

func TestFaultMemoryHogs(t *testing.T) {
	needs(t, "prlimit")
	r := newFaultRepo(t, beforeTools+"\non_error = 'block'", `
		local all, large = {}, ("x"):rep(2 ^ 25)
		while event.command == "rm tables" do all = { all, {}, {}, {} } end
		while event.command == "rm strings" do all[#all + 1] = large .. #all end
		while event.command == "rm doubling" do large = large .. large end
		re.replace(large, "(x)()()()", "y")`)
	for _, hog := range []string{"tables", "strings", "doubling", "matches"} {
		hook := r.hook("", "rm "+hog)
		hook.Args[2] = `exec prlimit --as=4000000000 "$PLANHOOKS" hook`
		r.answers(hook, 0, denied, "[no-rm]", "[mine] This rule failed", "limit")
	}
}

func TestFaultRemovingAnIgnoredTree(t *testing.T) {
	r := newFaultRepo(t, beforeTools, "")
	r.sh(`rm planhooks.toml && "$PLANHOOKS" init --preset all && echo node_modules >.gitignore &&
		mkdir node_modules && cd node_modules && seq -f %g.js 2000 | xargs touch README.md init.lua`)
	if answer := r.answers(r.hook("", "rm -rf node_modules"), 0); answer != "" {
		t.Errorf("want silence, got %s", answer)
	}
}
