package shell

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// scratch returns a checkout with a few files, which is also HOME.
func scratch(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	for _, name := range []string{"a.txt", "b.txt", ".hidden.txt", ".git/HEAD", "src/x.go", "src/sub/y.go"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(name), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func parse(t *testing.T, line, dir string) *Script {
	t.Helper()
	script, err := Parse(line, dir)
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return script
}

// describe writes each command as program,arg,arg: ? marks what is unknown, @ another folder,
// < the input and ~ a conditional command.
func describe(script *Script, dir string) string {
	var out []string
	for _, c := range script.Commands {
		text := c.Program
		for _, arg := range c.Args {
			if !arg.Known {
				arg.Text = "?"
			}
			text += "," + arg.Text
		}
		if c.Stdin != nil {
			text += "<" + c.Stdin.Text
		}
		if c.DirUnknown {
			text += "@?"
		} else if c.Dir != dir {
			text += "@" + c.Dir
		}
		if c.Conditional {
			text = "~" + text
		}
		out = append(out, text)
	}
	return strings.NewReplacer(dir+separator, "", dir, "ROOT", separator, "/").Replace(strings.Join(out, " | "))
}

func TestCommands(t *testing.T) {
	dir := scratch(t)
	for _, tc := range [][2]string{
		{"a; b && c || d | e", "a | b | c | ~d | ~e"},
		{`echo 'git push' "x; y" # rm z`, "echo,git push,x; y"},
		{`/usr/bin/git a; \git b; "git" c; Git.EXE d; "$V/bin/git" e; $X f`, "git,a | git,b | git,c | git,d | git,e | ,f"},
		{"sudo -u me env A=1 timeout -s KILL 5 nice -n 3 nohup git push", "git,push"},
		{"command -v git; env; env -S 'git push' x; time git gc", "command,-v,git | env | git,push,x | git,gc"},
		{"mise exec go@1 -- git commit; direnv exec . rm x; rtk git push; mise use go", "git,commit | rm,x | git,push | mise,use,go"},
		{"uv run --with x python3 -m pytest -q; npx -y jest@29; go run ./x", "pytest,-q | jest | go,run,./x"},
		{`echo "$(a)" ${X:-$(b)} <(c) $((1+$(d))) '$(e)'`, "a | b | c | d | echo,?,?,?,?,$(e)"},
		{"cat <<E\n$(a) rm\nE\ncat <<'E'\n$(b)\nE", "a | cat<$(a) rm\n | cat<$(b)\n"},
		{"cat <<-E\n\t\\$x\n\tE", "cat<$x\n"},
		{"cat <<E; b\nopen", "cat<open\n | b"},
		{"git commit -m \"$(cat <<'E'\nIt's \"ok\" :)\nE\n)\"", "cat<It's \"ok\" :)\n | git,commit,-m,It's \"ok\" :)"},
		{`bash -lc 'cd src; a "$1"' _ x; b`, `bash,-lc,cd src; a "$1",_,x | cd,src | a,x@src | b`},
		{`bash -c "a $(b) \"q r\""`, "b | bash,-c,? | a,?,q r"},
		{"bash <<E\na\nE\necho b | sh; sh run.sh <<< c", "bash<a\n | a | echo,b | sh<b\n | b | sh,run.sh<c\n"},
		{`X=1; export Y=2; sh -c 'a $X $Y'`, "export,Y=2 | sh,-c,a $X $Y | a,?,2"},
		{`eval "cd src"; a`, "eval,cd src | cd,src | a@src"},
		{`ls | xargs -n1 rm; find . -exec mv {} x \;`, "ls | ~rm,? | find,.,-exec,mv,{},x,; | ~mv,?,x"},
		{`f() { a "$@"; }; g() { b; }; f 1 '2 3'`, "a,1,2 3"},
		{`git() { command git -p "$@"; }; git log`, "git,-p,log"},
		{"if a; then b; elif c; then d; else e; fi; case x in y) f;; esac", "a | ~b | ~c | ~d | ~e | ~f"},
		{`for f in *.txt; do mv $f "${f%.txt}.md"; done`, "~mv,a.txt,a.md | ~mv,b.txt,b.md"},
		{`X="p q"; E=; a $X "$X" $E "$E" $Y`, "a,p,q,p q,,?"},
		{"X=1; (X=2); a $X; b || X=3; a $X", "a,1 | b | a,?"},
		{"X=1; read X; a $X", "read,X | a,?"},
		{`a {b,c{1..2}}d {} "{e,f}" {08..10} {1..99999}`, "a,bd,c1d,c2d,{},{e,f},08,09,10,?"},
		{`a *.txt "*.txt" *.none */*.go s*/ [!a].txt`, "a,a.txt,b.txt,*.txt,*.none,src/x.go,src/,b.txt"},
		{`a ~ "~" ~bob $HOME "$PWD" $(pwd) $'x\ty'`, "pwd | a,ROOT,~,?,ROOT,ROOT,ROOT,x\ty"},
		{"(cd src; a); cd src | b; c", "cd,src | a@src | cd,src | b | c"},
		{"pushd src; a; popd; cd src; cd -; env -C src b", "pushd,src | a@src | popd@src | cd,src | cd,-@src | b@src"},
		{`cd "$X"; a; cd ~; b`, "cd,? | a@? | cd,ROOT@? | b"},
		{"cd typo; a", "cd,typo | a"},
		{`bash -c 'a '"$X"' && b'; sh -c 'c '$X'; d'`, "bash,-c,? | a,? | b | sh,-c,? | c,? | d"},
		{`F=f; bash -c "a $X $F"; bash <<< "b $X"`, "bash,-c,? | a,?,f | bash<b $X\n | b,?"},
		{`xargs -I{} sh -c "a {} $X; b"`, "~sh,-c,? | ~a,?,? | ~b"},
		{"cd new && a", "cd,new | a@new"},
		{"if a; then cd src; fi; b", "a | ~cd,src | b@?"},
		{`cd src; cd "$(git rev-parse --show-toplevel)"; a`, "cd,src | git,rev-parse,--show-toplevel@src | cd,ROOT@src | a"},
		{"a \\\r\n b\r\nc\r\n", "a,b | c"},
	} {
		if got := describe(parse(t, tc[0], dir), dir); got != tc[1] {
			t.Errorf("%q\n got %q\nwant %q", tc[0], got, tc[1])
		}
	}
}

func TestEnvAndLine(t *testing.T) {
	commands := parse(t, "A=0; export B=1 D=5\nB=2 env -u D C=3 sh -c '\n\nx'", t.TempDir()).Commands
	if c := commands[len(commands)-1]; !slices.Equal(c.Env, []string{"B=2", "C=3"}) || c.Line != 2 {
		t.Errorf("got %+v", c)
	}
}

func TestSyntaxErrorKeepsEarlierLines(t *testing.T) {
	dir := t.TempDir()
	for _, tc := range [][2]string{
		{"a; b 'x", ""},
		{"a # note\nb;\nc; fi", "a | b"},
		{"a <<E\nx\nE\n)", "a<x\n"},
		{"sh -c '('; a", "sh,-c,( | a"},
	} {
		script, err := Parse(tc[0], dir)
		if got := describe(script, dir); err == nil || got != tc[1] || script.Plain {
			t.Errorf("%q: got %q, %v; want %q and an error", tc[0], got, err, tc[1])
		}
	}
}

func TestLimits(t *testing.T) {
	dir, many := t.TempDir(), strings.Repeat
	for name, line := range map[string]string{
		"substitutions": many("$(", 1e6),
		"subshells":     many("( ", 200) + "a" + many(" )", 200),
		"arithmetic":    "a $((" + many("1+", 1e5) + "1))",
		"tests":         "[[ " + many("! ", 1e6),
		"defaults":      many("${a:-", 1e6),
		"recursion":     "f() { f; f; }; f",
		"evals":         many("eval ", 500) + "a",
		"wrappers":      many("sudo ", 500) + "a",
		"doubling":      "a=xx;" + many("a=$a$a;", 60),
		"chain":         many("a&&", maxCommands) + "a",
		"words":         "a" + many(" $b", maxNodes),
	} {
		if script, err := Parse(line, dir); !errors.Is(err, ErrLimit) || script.Plain {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for line, want := range map[string]int{
		"cat > f <<'E'\n" + many("$( ( { some text\n", 20<<20/17) + "E": 1,
		many("a&&", 9999) + "a":   10000,
		many("a|", 9999) + "a":    10000,
		"a " + many("{a,b}", 200): 1,
	} {
		if script, err := Parse(line, dir); err != nil || len(script.Commands) != want {
			t.Errorf("%.20q: got %d commands, %v", line, len(script.Commands), err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a && b | c > d", "for f in a{1..3} s*; do rm -r $f; done", "bash -c \"cd $(pwd)\" <<E\n${x%y}\nE",
		"f() { export A=$1; }; f x; sed -i '' s/a/b/ f", "xargs -I{} env -S 'cp -t' {} $'\\n'", "git -C src mv x.go y",
		`find . ! \( -name 'a*' -o -type d \) -delete`, "ls *.go(N) ${(U)x}", "for f (a) repeat 2 { b >! $f }; for g in c; if [[ d ]] e",
	} {
		f.Add(seed)
	}
	dir := scratch(f)
	f.Fuzz(func(t *testing.T, line string) {
		script, err := Parse(line, dir)
		if err != nil && script.Plain {
			t.Error("a line with an error is plain")
		}
		for _, c := range slices.Concat(script.Commands, Bash.Guess(line, dir).Commands) {
			Match([]string{line, "git commit -n", "a b"}, c)
			for _, write := range c.Writes {
				if !filepath.IsAbs(write.Path) {
					t.Errorf("relative write %q", write.Path)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	dir := b.TempDir()
	for name, line := range map[string]string{
		"commit":  "cd src && git add -A && git commit -m 'Fix the cart'",
		"heredoc": "cat > f <<'E'\n" + strings.Repeat("some text\n", 2<<20) + "E",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(line, dir); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
