package shell

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// describeWrites marks a removal with -, an append with +, a tree with /** and a folder with /.
func describeWrites(script *Script, dir string) string {
	var out []string
	for _, c := range script.Commands {
		for _, w := range c.Writes {
			text := filepath.ToSlash(strings.TrimPrefix(w.Path, dir+separator))
			for mark, on := range map[string]bool{"-%": w.Remove, "+%": w.Append, "%/**": w.Tree, "%/": w.Folder} {
				if on {
					text = strings.Replace(mark, "%", text, 1)
				}
			}
			out = append(out, text)
		}
		if c.WritesUnknown {
			out = append(out, "?")
		}
	}
	return strings.Join(out, " ")
}

func TestWrites(t *testing.T) {
	dir := scratch(t)
	for _, tc := range [][2]string{
		{"x >a >>b >|c &>d <>e >&f 2>&1 >/dev/null >&- <g", "a +b c d e f"},
		{"> a; { x; } > b; x > $Y; echo '> c'", "a b ?"},
		{"cd src && x > ../a > none/../b", "a src/none/../b"},
		{"cd $X && x > a", "?"},
		{"x | sudo tee -a a b >(y)", "+a +b"},
		{"sed s/a/b/ a; sed -n -e -i a", ""},
		{"sed -i s/a/b/ a b; sed -Ei.bak -e x c; sed --in-pl=~ x d; sed x e -i", "a b c d e"},
		{"sed -i '' s/a/b/ a; sed -i .bak -e x b; sed -e x -i .env", "a b .env"},
		{"perl -pi -e x a; perl -i.bak -pe x b; perl -Mstrict -e x c; awk -i inplace x d", "a b d"},
		{"cp a.txt c; cp a.txt b.txt src; cp -t src a.txt; cp a.txt new/", "c src/a.txt src/b.txt src/a.txt new/a.txt"},
		{"mkdir -p d/e && cp a.txt d", "d/e/ d/a.txt"},
		{"cp -r src new; cp -a src/sub/. new", "new/sub/y.go new/x.go new/y.go"},
		{"mv a.txt src; mv src/sub lib", "src/a.txt -a.txt lib/y.go -src/sub/**"},
		{"cp $X a; cp $X src; mv a.txt $X", "a ? -a.txt ?"},
		{"rm -rf src a.txt -- -x; rmdir d; unlink u", "-src/** -a.txt --x -d/ -u"},
		{"touch c.txt; rm *.txt", "c.txt -a.txt -b.txt -c.txt"},
		{"ln -s /etc/x l; ln -s /etc/y; install -m 644 a.txt src; truncate -s 0 t", "l y src/a.txt t"},
		{"dd if=a of=b; sort -o c a; curl -sSLo d u; curl -o - u; wget -qO- u; wget -P src http://h/e?q", "b c d src/e"},
		{"git rm --cached a; git restore --staged a; git checkout main", ""},
		{"git -C src rm x.go; git mv a.txt c; git restore -SW d; git checkout HEAD -- e src", "-src/x.go c -a.txt d e src/**"},
		{"git checkout a.txt b.txt; git checkout HEAD~1 e; git checkout src/; git checkout src; git checkout -b x a.txt", "a.txt b.txt e src/**"},
		{"patch -p1 a p.diff; patch --dry-run b; rsync -a src/sub/ out", "a out/y.go"},
		{"ls | xargs sed -i x; find . -mtime +7 -delete; ls | xargs -I{} sh -c 'rm {}'", "? ? ?"},
		{"find src -type f | xargs rm; find . -name 'a*' -print0 | xargs -0 sed -i x", "-src/sub/y.go -src/x.go ? a.txt ?"},
		{"find src -delete", "-src/ -src/sub/ -src/sub/y.go -src/x.go ?"},
		{"find -iname '*.GO' ! -path './src/sub/*' -delete; find . -name '*.pyc' -delete", "-src/x.go ? ?"},
		{`find . -maxdepth 1 -type f \( -name 'a*' -o -name 'b*' \) -exec sed -i x {} +`, "a.txt b.txt ?"},
		{"find src -mindepth 1 -type d -exec rm -r {} +; find . -exec sed x {} +", "-src/sub/** ?"},
		{"find . -name a.txt -o -name none -delete; find $X -delete", "? ?"},
	} {
		if got := describeWrites(parse(t, tc[0], dir), dir); got != tc[1] {
			t.Errorf("%q\n got %q\nwant %q", tc[0], got, tc[1])
		}
	}
}

func TestPossibleWrites(t *testing.T) {
	dir := scratch(t)
	for line, want := range map[string]string{
		`rm src/$X "src/sub/$X.go" ~/v/$X/a "$PWD/v/a$X" ./$X`:         "src/* src/sub/*.go v/*/a v/a* *",
		`rm $X $X/src/a src$X src/$X/../../a; mkdir src/$X`:            "",
		`D=v; F=$D/$X; x > "$F"; dd of=v/$X; sort --output=v/$X.a`:     "v/* v/* v/*.a",
		`F=v/$X; x || F=$Y; rm $F; cd $X; rm v/$X`:                     "",
		`for f in v/$X/*.go; do rm "$f"; done; f() { rm $1; }; f w/$X`: "v/*/*.go w/*",
		`cp $X src; mv a.txt v/$X; cp a.txt v/$X/; cp src/$X a.txt`:    "src/* v/* v/*/*",
		`git rm 'src/*.go'; git restore src/$X`:                        "src/*.go",

		`tar -xzf a -C v; tar xfC a w; tar -x --directory=x/$X; tar -xC a -C b`: "v/* w/* x/*/* a/b/*",
		`tar -czf v/a src; tar -cf - -C src .; tar -tf a -C v; tar -xOf a -C v`: "v/a",
		`cd src; tar xf a; unzip a; git apply p; patch -p1`:                     "src/* src/* src/* src/*",
		`unzip -qo a -d v; unzip -l a -d v; 7z x a -ow; 7z l a; cpio -iD x`:     "v/* w/* x/*",
		`zip -r v/a src; gunzip v/b; gzip -c v/c; scp h:a src; scp a h:v`:       "v/a v/b src/*",
		`git clone --depth 1 u v; git clean -fd src; git clean -n src`:          "v/* src/*",
		`wget -P v "$U"; rsync -a --delete h:a/ w`:                              "v/* w/*",

		`find src -mtime +7 -delete; find v w -size +1 -name '*.o' | xargs rm`:   "src/* v/*.o w/*.o",
		`find src -name '*.o' | xargs rm; find src -mtime 1 | xargs cat`:         "",
		`find src | grep -v a | xargs -I{} sh -c 'rm {}'; ls | xargs rm`:         "src/*",
		`find src ! -name a | while read -r f; do rm "$f"; done; read g; rm $g`:  "src/*",
		`rm $(find src -name '*.go' | sort); rm $(find src | wc -l)`:             "src/*.go",
		`grep -rl x src | xargs sed -i s/a/b/; grep -r x src | xargs rm`:         "src/*",
		`git ls-files src | xargs rm; ls src/*.go | xargs rm; ls src | xargs rm`: "src/* src/x.go",
		`ls | xargs -I% rm v/%; find src -newer a -exec truncate -s 0 {} +`:      "v/* src/*",

		`npx prettier --config v/c.json --write src a.js 'w/**/*.{ts,js}'`:     "src/*:.js a.js w/*.*:.js",
		`prettier --check src; prettier src; black --diff src; ruff check src`: "",
		`ruff check --select F401 --fix src; cd src; cargo fmt; ruff format -`: "src/*:.py src/*:.rs",
		`gofmt -l -w .; go fmt ./src/...; yarn eslint --fix src`:               "*:.go src/*:.go src/*:.js",
	} {
		var got []string
		for _, c := range parse(t, line, dir).Commands {
			for _, write := range c.PossibleWrites {
				name, _ := filepath.Rel(dir, filepath.Join(write.Path, write.Pattern))
				if write.Endings != nil {
					name += ":" + write.Endings[0]
				}
				got = append(got, filepath.ToSlash(name))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestReads(t *testing.T) {
	dir := scratch(t)
	var got []string
	for _, c := range parse(t, "ls; cat a - < b; cp c d; touch -r e f; echo g", dir).Commands {
		for _, path := range c.Reads {
			got = append(got, filepath.Base(path))
		}
	}
	if want := []string{filepath.Base(dir), "b", "a", "c", "e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlain(t *testing.T) {
	dir := scratch(t)
	for want, lines := range map[bool][]string{
		true: {
			"mkdir -p d && echo '$x *' > d/a; ls -la d | tee -a b || rm -rf d", "cat > a <<'E'\n$(x)\nE", "cat > a <<E\n\\$x\nE",
			"cp -t src a.txt 2>&1", `printf '%s\n' a`, "touch a \\\n b",
		},
		false: {
			"echo $X", "echo $(pwd)", "echo `pwd`", "ls *", "ls {a,b}", "ls ~", "cat <<E\n$X\nE", "cat <<< ~", "X=1 ls", "X=1", "export X",
			"env ls", "/bin/ls", "ls.exe", "(ls)", "{ ls; }", "f() { ls; }", "ls &", "ls > /dev/tcp/h/1", "ls {x}> a", "cat <(ls)", "cd src",
			"cp -s a b", "cp -l a b", "cp --parents a src", "mv -b a b", "cp -S x a b", "printf -v x y", "printf %n x", "ls -LR", "git status",
			"mkdir -p new/../d", "ls\rrm", "ls # \\\nrm a",
		},
	} {
		for _, line := range lines {
			if got := parse(t, line, dir).OnlyFileCommands(); got != want {
				t.Errorf("%q: plain is %v", line, got)
			}
		}
	}
}

func TestSymlinks(t *testing.T) {
	dir := scratch(t)
	if err := os.Symlink(filepath.Join(dir, ".git"), filepath.Join(dir, "src", "link")); err != nil {
		t.Skip("cannot make a symlink:", err)
	}
	if got := describeWrites(parse(t, "x > src/link/../a", dir), dir); got != "src/link/../a" {
		t.Errorf("got %q", got)
	}
	for _, line := range []string{"rm src/link", "mv src/link l", "cp -r src d"} {
		if parse(t, line, dir).OnlyFileCommands() {
			t.Errorf("%q is plain", line)
		}
	}
}

func TestGitBashPaths(t *testing.T) {
	for path, want := range map[string]string{"/c/Users/x": "C:/Users/x", "/d": "D:/", "/cd/x": "/cd/x", "c/x": "c/x"} {
		if got := fromGitBash(path); got != want {
			t.Errorf("%q: got %q, want %q", path, got, want)
		}
	}
}

func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = "=" + string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestBashChangesOnlyWhatIsReported(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	changes := 0
	for range 200 {
		line := "echo"
		for range 1 + random.IntN(3) {
			line += pick("; ", " && ", " || ", "\n") + pick("mkdir -p @", "touch @ @", "echo x > @", "cat @ >> @", "echo y | tee @",
				"cp @ @", "cp -r @ @", "mv @ @", "mv @ @ @", "rm -rf @", "rm @", "ls @ 2> @", "printf z >| @")
		}
		for strings.Contains(line, "@") {
			line = strings.Replace(line, "@", pick("a.txt", "./b.txt", "src", "src/", "src/sub", "src/sub/.", "src/../c", "new", "new/n",
				`"p q"`, `p\ q`, `'a'".txt"`, `'*'`, `"c"#d`), 1)
		}
		dir := scratch(t)
		script, before := parse(t, line, dir), snapshot(t, dir)
		if !script.OnlyFileCommands() {
			continue
		}
		bash := exec.Command("bash", "-c", line)
		bash.Dir, bash.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
		_ = bash.Run() // many of the generated commands fail, which is part of the test
		after := snapshot(t, dir)
		for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
			if before[path] == after[path] {
				continue
			}
			if changes++; !reports(script, path) {
				t.Errorf("%q changed %s; reported: %s", line, path, describeWrites(script, dir))
			}
		}
	}
	if changes < 100 {
		t.Errorf("only %d files changed, too few to show anything", changes)
	}
}

// reports is true if path, or a folder above it, is among the writes. A command that fails can
// leave a folder where a later one was expected to find a file, or the other way round.
func reports(script *Script, path string) bool {
	return slices.ContainsFunc(script.Commands, func(c Command) bool {
		return slices.ContainsFunc(c.Writes, func(w Write) bool {
			return strings.HasPrefix(path+separator, filepath.Clean(w.Path)+separator)
		})
	})
}
