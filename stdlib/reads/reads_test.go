package reads

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/shell"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// value is what .env holds and no other file does.
const value = "4711"

const setup = `git init -q; put .env KEY=` + value + `; put .gitignore .env; put a.txt a; put conf/b.json '{"b": 1}'; save`

func filesOf(t *testing.T, dir, line string) []File {
	t.Helper()
	script, err := shell.Parse(line, dir)
	gittest.Must(t, err)
	return Files(script)
}

// TestPrintedIsWhatBashPrints runs each line, and looks for the value in its output.
func TestPrintedIsWhatBashPrints(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	dir := gittest.Scratch(t, setup)
	for want, lines := range map[bool][]string{
		true: {
			"cat .env", "cat a.txt ./.env", "cat .e*", "head -n 5 .env", "tail -1 <.env", "grep -i key .env", "grep -e KEY .env a.txt",
			"grep -r KEY .env 2>/dev/null | head -3", "sed -n 1p < .env", "awk '{print}' .env", "cut -d= -f2 .env", "diff a.txt .env",
			"diff <(sort .env) a.txt", "cd conf && cat ../.env", "cat .env >&2", "cat .env > /dev/stderr", "cat .env | tee out", "dd if=.env",
			`echo "$(cat .env)"`, `echo $(< .env)`, "printf '%s' `cat .env`", `x=$(grep KEY .env); y="is $x"; echo "$y"`,
			"cat <<E\n$(cat .env)\nE", `for w in $(cat .env); do echo $w; done`, `while read -r l; do echo "$l"; done < .env`,
			`cat .env | while read l; do echo $l; done`, "cat .env | xargs", "cat .env | xargs -n1 echo", "set -a; source .env && env",
			". ./.env; echo $KEY", "source .env; set", "export $(cat .env | xargs) && printenv KEY", `eval "$(cat .env)"; echo ${KEY:-none}`,
			"grep -r KEY . --include=.env", "grep -rh --include '.env*' KEY", "bash -c 'cat .env'", "f() { cat $1; }; f .env", `for f in a.txt .env; do cat "$f"; done`,
			"find . -name .env -exec cat {} +", "find . -name '.en*' | xargs cat", "ls .env | xargs cat", "cp .env out && cat out",
			"sort .env > out; cat out", "cp .env /dev/stdout | cat", "git diff --no-index /dev/null .env", "{ cat .env; } | cat", "perl -pe 1 .env",
		},
		false: {
			"ls -l .env", "wc -l .env", "test -f .env && echo yes", "cp .env out", "source .env && echo done $? $HOME", "grep -q KEY .env",
			"grep -c KEY .env", "grep -l KEY .env", "grep .env .gitignore", "grep -r --exclude .env KEY .", "cat .env > out", "cat .env &>/dev/null",
			"cat .env | wc -c", "cat .env | grep -q KEY", "{ cat .env; } > out", "cat .env | tee out > /dev/null", "x=$(cat .env); echo ${#x}",
			"source .env; echo ${KEY:+set}", "export $(grep -v '^#' .env | xargs) && true", "source .env; printenv PATH", "set -a; . ./.env; set +a",
			"source .env; env | grep -c KEY", "cut -d= -f1 .env", "awk -F= '{print $1}' .env", "sed 's/=.*/=x/' .env", "grep -o '^[A-Z_]*=' .env",
			"cat .env | cut -d= -f1", "echo .env", "echo cat .env", "cat *", "diff -q a.txt .env", "sha256sum .env", "cat conf/.env",
			"bash -c 'cat .env' > out", "f() { cat .env; }; f > out", `[ -n "$(cat .env)" ] && echo filled`, "git diff --stat .env", "dd if=.env of=out",
		},
	} {
		for _, line := range lines {
			got := slices.ContainsFunc(filesOf(t, dir, line), func(f File) bool { return f.Printed && f.Path == filepath.Join(dir, ".env") })
			bash := exec.Command("bash", "-c", line)
			bash.Dir, bash.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
			out, _ := bash.CombinedOutput()
			os.Remove(filepath.Join(dir, "out"))
			really := strings.Contains(string(out), "="+value) || strings.TrimSpace(string(out)) == value
			if got != want || really != want && !strings.Contains(string(out), "not found") {
				t.Errorf("%q: said %v, and bash printed %q", line, got, out)
			}
		}
	}
}

// TestFiles marks a printed file with !, one that only git prints with ? and a folder with /.
func TestFiles(t *testing.T) {
	dir := gittest.Scratch(t, setup)
	for line, want := range map[string]string{
		"base64 .env; jq .b conf/b.json; jq keys a.txt":                               ".env! conf/b.json! a.txt",
		"grep -r KEY conf; rg -g '*.txt' x; cp a.txt b; tar czf x.tgz .env":           "conf/ a.txt .env",
		"find . -type f | xargs grep KEY; ls conf; sed -i s/a/b/ a.txt":               "a.txt",
		"git show HEAD:a.txt; git -C conf show main:old.pem":                          "a.txt? old.pem?",
		"git diff main -- a.txt conf; git log .env; git blame .env":                   "a.txt? .env?",
		"git log -p a.txt; cat a.txt; git grep .env conf/b.json":                      "a.txt! conf/b.json?",
		`cat "$DIR/.env" "$FILE"; cd $X; head key.pem`:                                "name .env! name key.pem!",
		`python3 -c "print(open('.env').read())"`:                                     ".env!",
		`node -e "fs.readFileSync('.env')"; python3 -c "open('a.txt', 'w'); print()"`: ".env",
		"./deploy < .env; docker run --env-file a.txt image":                          ".env",
	} {
		var got []string
		for _, file := range filesOf(t, dir, line) {
			name, inside := strings.CutPrefix(filepath.ToSlash(file.Path), filepath.ToSlash(dir)+"/")
			switch {
			case !inside:
				name = "name " + name + "!"
			case file.FromGit:
				name += "?"
			case file.Printed:
				name += "!"
			case file.Folder:
				name += "/"
			}
			got = append(got, name)
		}
		gittest.Equal(t, line, strings.Join(got, " "), want)
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(`source a; echo "$KEY" | tee b; grep -r -- x . | cat - <(git show HEAD:a)`)
	f.Add(`python -c 'print(open("a' ; rg -g '[' -e; grep -r`)
	f.Fuzz(func(t *testing.T, line string) {
		if strings.ContainsAny(line, "/~") || strings.Contains(line, "..") {
			t.Skip("it may lead out of the folder")
		}
		dir := t.TempDir()
		gittest.Must(t, os.WriteFile(filepath.Join(dir, "a"), []byte("KEY=1\n"), 0o600))
		script, _ := shell.Parse(line, dir)
		seen := map[string]bool{}
		for _, file := range Files(script) {
			if seen[file.Path] || file.Path == "" {
				t.Errorf("%q is listed twice, or has no name", file.Path)
			}
			seen[file.Path] = true
		}
	})
}
