// Package losstest generates repos and command lines from a seed, and tells what running a line has really destroyed.
//
// Each version of each file has a mark of its own, and an edit only adds one. So
// work is lost exactly if its mark can be found before the line and not after it.
package losstest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Case is a generated state and a line to run in it.
type Case struct {
	Setup string // for gittest.Scratch, whose folder is the project; ../outside and ../tree lie beside it
	Line  string
}

type generator struct {
	*rand.Rand
	marks int
}

// Generate returns the case for a seed.
func Generate(seed int) Case {
	g := &generator{Rand: rand.New(rand.NewPCG(13, uint64(seed)))}
	return Case{Setup: g.setup(), Line: g.line()}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// edit returns the command that adds a new mark to a file.
func (g *generator) edit(file string) string {
	g.marks++
	return fmt.Sprintf(`mkdir -p "$(dirname %s)"; echo mark-%d. >> %s`, file, g.marks, file)
}

func (g *generator) tracked() string   { return g.pick("a", "b.py", "d/c", "d/e.py", "'d/s p'") }
func (g *generator) untracked() string { return g.pick("n", "é.py", "d/m", "u/v", "u/w/x") }
func (g *generator) ignored() string   { return g.pick(".env", "d/local.db", "data/rows") }

func (g *generator) file() string {
	return g.pick(g.tracked(), g.tracked(), g.untracked(), g.ignored(), g.pick("../outside/o", "../tree/t", "copy"))
}

func (g *generator) folder() string {
	return g.pick("d", "d", "u", "data", "build", "../outside", "../tree", "inner", "new")
}

func (g *generator) pathspec() string {
	return g.pick(g.tracked(), g.tracked(), ".", ".", "d", "'*.py'", ":/", ". ':!d'")
}

func (g *generator) setup() string {
	steps := []string{`git init -q; put .gitignore .env '*.db' data/ build/; put build/out.js built; put d/keep keep`}
	for _, file := range []string{"a", "b.py", "d/c", "d/e.py", "'d/s p'", "../outside/o"} {
		steps = append(steps, g.edit(file))
	}
	steps = append(steps, "save first; git branch merged", g.edit(g.tracked())+"; save second")
	for _, optional := range []string{
		"git branch pushed",
		"git switch -qc idea; " + g.edit(g.pick("idea", g.tracked())) + "; save idea; git switch -q main",
		g.edit(g.tracked()) + "; git stash -q",
		g.edit("n") + "; git stash -qu",
		"git worktree add -q ../tree -b tree merged; " + g.edit("../tree/"+g.pick("t", "a", ".env")),
		"put .git/info/exclude inner; git init -q inner; " + g.edit("inner/i") + "; git -C inner add i; git -C inner commit -qm i",
	} {
		if g.IntN(2) == 0 {
			steps = append(steps, optional)
		}
	}
	for range g.IntN(7) {
		tracked, untracked := g.tracked(), g.untracked()
		steps = append(steps, g.pick(
			g.edit(tracked), g.edit(tracked), g.edit(tracked)+"; git add "+tracked,
			g.edit(untracked), g.edit(untracked), g.edit(untracked)+"; git add "+untracked, g.edit(g.ignored())))
	}
	return strings.Join(steps, "\n")
}

func (g *generator) line() string {
	var commands []string
	for range g.IntN(4) {
		commands = append(commands, g.pick(g.saving(), g.saving(), g.destroying()))
	}
	return strings.Join(append(commands, g.destroying()), "; ")
}

// saving returns a command that keeps, moves or edits work.
func (g *generator) saving() string {
	return g.pick(
		"git add "+g.pick("-A", "-u", g.pathspec()), "git add -A && git commit -qm x", "git commit -qm x "+g.pick("", "-a", "-a --amend"),
		"git stash "+g.pick("", "-u", "-a", "-k", "pop", "apply", "push -- d"), "git stash",
		"git branch backup", "git switch -q "+g.pick("-c topic", "idea", "merged", "--detach"),
		"git mv "+g.tracked()+" moved", "git rm -q --cached "+g.tracked(),
		"cp "+g.file()+" copy", "cp -r "+g.folder()+" new", "mv "+g.pick(g.file(), "d", "u")+" new", "mkdir -p new",
		"cat "+g.file()+" >> copy", "echo more >> "+g.tracked())
}

func (g *generator) destroying() string {
	onFiles := g.pick(
		"rm -f "+g.file()+" "+g.file(), "rm -rf "+g.folder(), "rm -rf "+g.folder(), "rm -f "+g.pick("*.py", "d/*", "*"), "unlink "+g.file(),
		"truncate -s 0 "+g.file(), "true > "+g.file(), "echo x > "+g.file(), "dd status=none if=/dev/null of="+g.file(),
		g.pick("cp ", "mv ", "cp -n ")+g.file()+" "+g.pick(g.file(), g.file(), "d"),
		"find "+g.pick("d", "u", "d data")+g.pick(" -type f", " -name '*.py'")+g.pick(" -delete", " -print0 | xargs -0 rm -f", " -exec rm {} +"))
	inGit := "git " + g.pick(
		"reset -q --hard", "reset -q --hard "+g.pick("HEAD~1", "merged", "idea"), "reset -q "+g.pick("", "HEAD~1"),
		"checkout -q "+g.pick("-- ", "HEAD -- ", "merged -- ")+g.pathspec(), "checkout -qf "+g.pick("", "merged", "idea"),
		"restore "+g.pick("", "-SW ", "-S ", "-s merged ")+g.pathspec(), "switch -q "+g.pick("--discard-changes main", "-C idea", "main"),
		"clean -q "+g.pick("-f", "-fd", "-fdx", "-fdX", "-fd u", "-ffdx", "-fdx -e .env"), "clean -qfd",
		"diff "+g.pick("", "HEAD ", "d ")+"| git apply -R", "rm -qrf "+g.pick(g.tracked(), "d"), "stash "+g.pick("drop", "clear", "drop stash@{1}"),
		"branch "+g.pick("-D idea", "-D merged", "-f idea", "-M merged idea", "-D backup"), "worktree remove "+g.pick("", "--force ")+"../tree")
	return g.pick(onFiles, inGit, inGit)
}
