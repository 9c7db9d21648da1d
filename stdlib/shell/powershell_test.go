package shell

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// parsePowerShell takes ´ for the backtick, which a raw string cannot hold.
func parsePowerShell(t *testing.T, line, dir string) *Script {
	t.Helper()
	script, err := PowerShell.Parse(strings.ReplaceAll(line, "´", "`"), dir)
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return script
}

func TestPowerShellGivesWhatBashGives(t *testing.T) {
	dir := scratch(t)
	for _, tc := range [][2]string{
		{`git add src\x.go; if ($?) { git commit -m x }; IF ( $LASTEXITCODE -eq 0 ) { git push }`, "git add src/x.go && git commit -m x && git push"},
		{"a && b || c; d", "a && b || c; d"},
		{"git commit -m @'\nIt's \"$5\"\n\nC:\\x\n'@", `git commit -m 'It'\''s "$5"` + "\n\n" + `C:\x'`},
		{`Remove-Item -Recurse -Force src; rI -r -fo .\a.txt, b.txt -ea 0 -Confirm:$false`, "rm -r -f src; rm -r -f ./a.txt b.txt"},
		{"Remove-Item src –Recurse:$false; rm -rf src; rm -f a b", "rm src; rm -rf src; rm -f a b"},
		{"Copy-Item -Destination new -Path src -Rec; Move-Item a.txt c; move -Force b.txt src", "cp -r src new; mv -n a.txt c; mv b.txt src"},
		{`New-Item -ItemType Directory -Force a\b; md c; ni d; Clear-Content a.txt`, "mkdir -p a/b; mkdir -p c; touch d; truncate -s 0 a.txt"},
		{`Set-Location src; gc x.go; Push-Location -LiteralPath sub; a; Pop-Location; b`, "cd src; cat x.go; pushd sub; a; popd; b"},
		{"cd typo; a", "cd typo; a"},
		{"Select-String -Path a.txt -Pattern x; a | sls y -Quiet", "grep -e x a.txt; a | grep -q -e y"},
		{`$Env:husky = '0'; git push; Remove-Item Env:\HUSKY; git push`, "export HUSKY=0; git push; unset HUSKY; git push"},
		{`& 'C:\Program Files\Git\cmd\GIT.exe' push; Git gc; npm.cmd test; .\gradlew.bat x`, "git push; git gc; npm test; gradlew x"},
		{"a > f 2>&1; b >> g 2> $null; c *> h; d 2>> i", "a > f; b >> g 2> /dev/null; c > h; d 2>> i"},
		{"a ´\r\n  b # c\r\n<# d\n#> e |\n f\n| g", "a b; e | f | g"},
		{"foreach ($f in 'a.txt', 'b.txt') { del $F }", "for f in a.txt b.txt; do rm $f; done"},
		{"if (Test-Path a.txt) { del a.txt } else { b }", "if test -e a.txt >/dev/null; then rm a.txt; else b; fi"},
	} {
		ignored := cmpopts.IgnoreFields(Command{}, "Written", "Line", "Plain")
		got, want := parsePowerShell(t, tc[0], dir).Commands, parse(t, tc[1], dir).Commands
		if diff := cmp.Diff(want, got, ignored, cmpopts.IgnoreUnexported(Word{}), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q is not %q:\n%s", tc[0], tc[1], diff)
		}
	}
}

func TestPowerShellCommands(t *testing.T) {
	dir := scratch(t)
	for _, tc := range [][2]string{
		{`a 'it''s' "´$x ""y""´n" ‘b c’ d´ e -f:g h,i j#k`, "a,it's,$x \"y\"\n,b c,d e,-f:g,h,i,j#k"},
		{`$D = 'src'; $l = 'p', 'q'; a $d\x.go "$d.txt" $l "$l" @l ($d + '/y') $null $x`, "a,src/x.go,src.txt,p,q,p q,p,q,src/y,?"},
		{`git commit -m 'Fix a\b' 'src\a b' 'x\.y|z' --% ; $a`, `git,commit,-m,Fix a\b,src/a b,x\.y|z,;,$a`},
		{`a "$(b) $((c).Name)" @{k = d; 'l' = 1}.k ([int]$x[(e)] -gt 2)`, "b | c | d | e | a,?,?,?"},
		{"$x = 1; if (a) { $x = 2 } elseif (b) { c }; d $x", "a | ~b | ~c | d,?"},
		{"try { a } catch [IO.IOException], [x] { b } finally { c }; do { d } while (e); while (f) { g }", "a | ~b | c | d | ~e | ~f | ~g"},
		{"for ($i = 0; $i -lt 3; $i++) { a $i }; switch -Regex (b) { 'x' { c } default { d } }", "~a,? | b | ~c | ~d"},
		{"function F($p, [string]$q = 'z') { a $p $q }; function G { b }; f 1; F -q 2 3", "a,1,z | a,3,2"},
		{"& { param($p) a $p } 1; Measure-Command { b }; return c", "a,1 | ~b | measure-command,? | c"},
		{"'x', 'y' | % { a $_ }", "~a,x | ~a,y"},
		{"@'\nx\n'@ | git commit -F -", "git,commit,-F,-<x\n"},
		{"cd (git rev-parse --show-toplevel); a $PWD.Path ~ (Join-Path $HOME b)", "git,rev-parse,--show-toplevel | cd,ROOT | echo,b | a,ROOT,ROOT,b"},
		{`cd "$env:TEMP\x"; a`, "cd,? | a@?"},
		{"iex 'cd src; a'; 7z x b", "cd,src | a@src | 7z,x,b@src"},
		{"Start-Process git -ArgumentList 'commit -m', '\"a b\"' -WorkingDirectory src", "start-process | git,commit,-m,a b@src"},
		{`$env:A = 'b c'; bash -c 'rm "$A"'`, `export,A=b c | bash,-c,rm "$A" | rm,b c`},
		{"pwsh -c { a }; $x = 1; pwsh -c 'b $x'", "~a | pwsh,-c,? | pwsh,-c,b $x | b,?"},
		{`cmd /c "rmdir /s /q src & del %X%"`, "cmd,/c,rmdir /s /q src & del %X% | rm,-r,src | rm,?"},
		{"Remove-Item HKCU:\\x; gci env:; gi Env:Path; Remove-Item a.txt -WhatIf", `remove-item,HKCU:\x | env | printenv,PATH | echo`},
		{`'x' | sc a.txt; sc query x; trap { a }`, "cat<x\n | sc,query,x | ~a | trap,?"},
		// These are bash, whatever the host says.
		{"git commit -F - <<E\nx\nE", "git,commit,-F,-<x\n"},
		{"for f in a; do b $f; done", "~b,a"},
		{"A=1 git push", "git,push"},
	} {
		if got := describe(parsePowerShell(t, tc[0], dir), dir); got != tc[1] {
			t.Errorf("%q\n got %q\nwant %q", tc[0], got, tc[1])
		}
	}
}

func TestPowerShellFromBash(t *testing.T) {
	dir := scratch(t)
	for line, want := range map[string]string{
		`pwsh -c 'Remove-Item a.txt'`: "-a.txt",
		`powershell.exe -NoProfile -ExecutionPolicy Bypass -Command "del 'src\x.go'"`:  "-src/x.go",
		`powershell Remove-Item -r src; pwsh Remove-Item a.txt; pwsh -File del b.txt`:  "-src/**",
		`pwsh -nop -wd src -co del x.go; rm a.txt`:                                     "-src/x.go -a.txt",
		`pwsh -c "gci *.txt | % { del \$_.FullName }; del $X"`:                         "-.hidden.txt -a.txt -b.txt ?",
		"pwsh -Command - <<'E'\ndel a.txt\nE\necho 'del b.txt' | pwsh":                 "-a.txt -b.txt",
		`pwsh -EncodedCommand ZABlAGwAIABhAC4AdAB4AHQA; pwsh -ec not-base64; pwsh -wd`: "-a.txt",
		`cmd //c rd /S /Q src; cmd.exe /c 'copy /y a.txt c >nul'; cmd /c 'del "b.txt'`: "-src/** c",
	} {
		if got := describeWrites(parse(t, line, dir), dir); got != want {
			t.Errorf("%q\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestPowerShellEditsAreNoOverwrites(t *testing.T) {
	dir := scratch(t)
	for want, lines := range map[bool][]string{
		true: {"Set-Content a.txt ''", "'x' | Out-File a.txt", "b > a.txt", "New-Item a.txt -Force", "Set-Content a.txt (Get-Content b.txt)"},
		false: {
			"(Get-Content a.txt) -replace 'a', 'b' | Set-Content a.txt", "$c = gc a.txt -Raw; [IO.File]::WriteAllText('a.txt', $c.Trim())",
			"Set-Content a.txt @'\none\ntwo\n'@", "@\"\none\n$two\n\"@ > a.txt", "Add-Content a.txt x", "b | Out-File -Append a.txt", "New-Item a.txt",
		},
	} {
		for _, line := range lines {
			commands := parsePowerShell(t, line, dir).Commands
			at := slices.IndexFunc(commands, func(c Command) bool { return len(c.Writes) > 0 })
			if at < 0 || commands[at].Writes[0].Overwrite != want {
				t.Errorf("%q: want a write with Overwrite %v, got %+v", line, want, commands)
			}
		}
	}
}

func TestPowerShellPlain(t *testing.T) {
	dir := scratch(t)
	for want, lines := range map[bool][]string{
		true: {`New-Item -ItemType Directory -Force d\e | Out-Null; Set-Content d\f 'x $y'`, "Remove-Item a.txt -Confirm:$false 2> $null", "ls"},
		false: {
			"ls $x", "ls *", "ls ~", "ls (a)", `echo "$(a)"`, "$x = 1", "ls -Unknown; Get-Content -Unknown a", "Remove-Item a b", "del HKCU:x",
			"del Env:X", "echo ´u{41}", "touch --% %X%", `touch 'a" "b'`, "iwr h -OutFile a", "echo { a }", "& { ls }", "ls | tee -Variable x",
			"[IO.File]::Delete('a')", "iex ls", "start ls", "ls | select { a }", "if ($?) { ls }",
		},
	} {
		for _, line := range lines {
			if got := parsePowerShell(t, line, dir).OnlyFileCommands(); got != want {
				t.Errorf("%q: plain is %v", line, got)
			}
		}
	}
}

func TestPatternsNameCmdletsToo(t *testing.T) {
	dir := scratch(t)
	for _, tc := range []struct {
		pattern, line string
		want          bool
	}{
		{"rm -rf", "Remove-Item src -Recurse -Force", true},
		{"rm -rf", "Remove-Item src -Force", false},
		{"Remove-Item -Recurse", "DEL -rec src", true},
		{"Remove-Item -Recurse", "Remove-Item -Force src", false},
		{"Remove-Item src/*", `ri -Path src\x.go`, true},
		{"Stop-Process -Force", "stop-process -Name x -force", true},
		{"MSBuild", "msbuild x", true},
		{"git branch -D", "git branch -d x", false},
		{"HUSKY=0 git", "$env:HUSKY = 0; git push", true},
	} {
		if got := slices.ContainsFunc(parsePowerShell(t, tc.line, dir).Commands, func(c Command) bool { return Match([]string{tc.pattern}, c) }); got != tc.want {
			t.Errorf("%q on %q: got %v", tc.pattern, tc.line, got)
		}
	}
}

func TestPowerShellSyntaxErrors(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"a; b 'x":            "1:6: the closing ' is missing",
		"a\nb @'\nx\n  '@":   "2:3: the closing '@ is missing; it must start its line",
		"a; if ($?) { b":     "1:12: the closing } is missing",
		"a; b )":             `1:6: ")" is not expected here`,
		`a; "C:\git" commit`: `1:13: "c" is not expected here`,
	} {
		script, err := PowerShell.Parse(line, dir)
		if err == nil || !strings.HasSuffix(err.Error(), want) || script.Plain || script.Commands[0].Program != "a" {
			t.Errorf("%q: got %q, %v", line, describe(script, dir), err)
		}
	}
}

func TestPowerShellLimits(t *testing.T) {
	dir, many := t.TempDir(), strings.Repeat
	for name, line := range map[string]string{
		"groups":      many("(", 1e6),
		"strings":     many(`"$(`, 1e6),
		"tables":      many("@{a=", 1e6),
		"assignments": many("$a=", 1e6),
		"parameters":  "a " + many("-a:", 1e6),
		"members":     "$a" + many(".b", 1e5),
		"words":       "a" + many(" b", 1e6),
		"recursion":   "function f { f; f }; f",
		"doubling":    "$a='xx';" + many(`$a="$a$a";`, 60),
		"lists":       "$a=1,2;" + many("$a=$a,$a;", 60),
		"product":     "gci " + many("a,", 1e4) + "b -Recurse -Include " + many("c,", 1e4) + "d",
		"chain":       many("a&&", maxCommands) + "a",
	} {
		if script, err := PowerShell.Parse(line, dir); !errors.Is(err, ErrLimit) || script.Plain {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for line, want := range map[string]int{
		"Set-Content f @'\n" + many("$( ( { some text\n", 20<<20/17) + "'@": 1,
		many("a;", 9999) + "a": 10000,
		many("a|", 9999) + "a": 10000,
	} {
		if script, err := PowerShell.Parse(line, dir); err != nil || len(script.Commands) != want {
			t.Errorf("%.20q: got %d commands, %v", line, len(script.Commands), err)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, seed := range []string{
		"git add a\\b; if ($?) { git commit -m @'\nx\n'@ } else { exit 1 }", "gci src -r -Include *.go -Exclude a,b | ? { $_.Name -eq 'x' } | ri -fo",
		"$a, $b = 1, \"$(pwd)`n\"; $env:A += $a[0].b; $i++", "function f([int]$a = 1) { param($b) ni $a -Name b -Type s -Value c }; f -a 2 > $null",
		"[IO.File]::WriteAllLines('a', @{a = 1}); [Environment]::SetEnvironmentVariable('a', $null)", "switch (a) { b { c } }; foreach ($x in a) { ren $x y }",
		"% { echo $_ }; start git 'a', b -RedirectStandardOutput c; cmd /c rd /s a; pwsh -wd a -ec YQA=", "try { iwr a -OutFile b | tee c } catch { Join-Path ~ a | sls b }",
	} {
		f.Add(seed)
	}
	dir := scratch(f)
	f.Fuzz(func(t *testing.T, line string) {
		script, err := PowerShell.Parse(line, dir)
		if err != nil && script.Plain {
			t.Error("a line with an error is plain")
		}
		for _, c := range slices.Concat(script.Commands, PowerShell.Guess(line, dir).Commands) {
			Match([]string{line, "Remove-Item -Recurse"}, c)
			if slices.Contains(c.Substitutions, nil) {
				t.Error("a substitution without a stream")
			}
			for _, write := range c.Writes {
				if !filepath.IsAbs(write.Path) {
					t.Errorf("relative write %q", write.Path)
				}
			}
		}
	})
}

func BenchmarkPowerShell(b *testing.B) {
	dir := b.TempDir()
	for name, line := range map[string]string{
		"commit":      "cd src; git add -A; if ($?) { git commit -m 'Fix the cart' }",
		"here-string": "Set-Content f @'\n" + strings.Repeat("some text\n", 2<<20) + "'@",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := PowerShell.Parse(line, dir); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
