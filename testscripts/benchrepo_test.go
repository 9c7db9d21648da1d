package testscripts

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"planhooks/stdlib/files"
)

// benchRepo is a repo after `planhooks init --preset all`, on the branch of its one active spec.
type benchRepo struct {
	b            *testing.B
	binary, root string
	env          []string
}

func newBenchRepo(b *testing.B, built string, fileCount, specCount int) *benchRepo {
	tmp := files.Resolve(b.TempDir())
	bin := filepath.Join(tmp, "bin")
	repo := &benchRepo{b: b, binary: filepath.Join(bin, filepath.Base(built)), root: filepath.Join(tmp, "shop"), env: []string{
		"HOME=" + tmp, "PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
	}}
	// A file as the linker wrote it starts at another speed than a copy, which is what users run.
	program, err := os.ReadFile(built)
	must(b, errors.Join(err, os.Mkdir(bin, 0o755), os.WriteFile(repo.binary, program, 0o755)))
	repo.write("../.gitconfig", "[user]\nname = Tester\nemail = tester@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
	for i := range fileCount {
		repo.write(fmt.Sprintf("src/p%d/f%d.go", i/100, i), fmt.Sprintf("package p%d\n", i/100))
	}
	for i := range specCount - 1 {
		repo.writeSpec(fmt.Sprintf("done-%d", i), "shipped")
	}
	repo.writeSpec("cart", "active")
	repo.write("specs/STATE.md", "# State\n")
	repo.write("planning/context-packet.md", "# Context packet\n\nSlice V1.\n")
	repo.write("docs/solutions/INDEX.md", "# Index\n\n| File | Topic |\n|---|---|\n"+strings.Repeat("| money.md | Round once |\n", 20))
	repo.write("src/cart.go", goSource(0))
	repo.run("git", "init", "-q", "-b", "main")
	repo.run(repo.binary, "init", "--preset", "all")
	repo.commit()
	repo.run("git", "remote", "add", "origin", "../origin.git")
	repo.run("git", "update-ref", "refs/remotes/origin/main", "HEAD")
	repo.run("git", "checkout", "-qb", "feat/cart")
	repo.write("src/cart.go", goSource(1))
	repo.commit()
	return repo
}

func (r *benchRepo) writeSpec(slug, status string) {
	var text strings.Builder
	fmt.Fprintf(&text, "---\nslug: %s\nstatus: %s\n---\n\n# %[1]s\n\n## Tasks\n", slug, status)
	for task := range 6 {
		fmt.Fprintf(&text, "\n### Task 1.%d — Step (wave 1)\n\n- **Files:** src/cart.go, src/p%[1]d/\n"+
			"- **Action:** Change the code as the design says.\n- **Verify:** `go test ./...`\n- **Done:** It works.\n", task)
	}
	r.write("specs/"+slug+"/PLAN.md", text.String()+"\n## Status Log\n\n- 2027-01-01 — Task 1.0 done.\n")
	r.write("specs/"+slug+"/SUMMARY.md", "# "+slug+"\n\nLane: normal\nConfidence: high\nReason: An example.\nFlags: none\n")
}

// goSource gives 40 lines, of which 10 differ between seeds.
func goSource(seed int) string {
	text := []byte("package cart\n")
	for i := range 10 {
		text = fmt.Appendf(text, "\nfunc price%d(count int) int {\n\treturn count*%d + %[1]d\n}\n", i, seed)
	}
	return string(text)
}

func (r *benchRepo) write(name, text string) string {
	path := filepath.Join(r.root, name)
	writeFile(r.b, path, text)
	return path
}

func (r *benchRepo) commit() {
	r.run("git", "add", "-A")
	r.run("git", "commit", "-qm", "Step")
}

func (r *benchRepo) command(argv ...string) *exec.Cmd {
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir, command.Env = r.root, r.env
	return command
}

func (r *benchRepo) run(argv ...string) {
	if output, err := r.command(argv...).CombinedOutput(); err != nil {
		r.b.Fatalf("%v: %v\n%s", argv, err, output)
	}
}

// timed runs a program with its input on a pipe, as a host does, and gives what it printed.
func (r *benchRepo) timed(input string, argv ...string) (string, time.Duration) {
	command := r.command(argv...)
	command.Stdin = strings.NewReader(input)
	started := time.Now()
	output, _ := command.CombinedOutput()
	return string(output), time.Since(started)
}
