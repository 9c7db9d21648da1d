package shell_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/git/gittest"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/reads"
	"planhooks/stdlib/shell"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func TestWhatPowerShellDestroys(t *testing.T) {
	dir := gittest.Scratch(t, `git init -q; put .gitignore .env build/ __pycache__; put a.py a; put src/b.py b; save
		put a.py a edit; put notes/n.md n; put .env env; put build/out.js x; put src/__pycache__/b.pyc x`)
	for line, want := range map[string]string{
		`Remove-Item -Recurse -Force .\notes, build`:                   "n.md",
		"Remove-Item * -Recurse":                                       ".env a.py n.md",
		"Get-ChildItem -Recurse -Filter *.md | Remove-Item":            "n.md",
		"gci notes | ? LastWriteTime -lt (Get-Date) | % { del $_ }":    "n.md",
		"Set-Content .env 'KEY=1'; Copy-Item src/b.py a.py":            ".env a.py",
		"New-Item a.py -Force; cmd /c rd /s /q notes":                  "a.py n.md",
		"git stash; if ($?) { git clean -fd }":                         "n.md",
		"Copy-Item a.py none/b; git checkout a.py":                     "a.py",
		"cpi a.py none/b; if ($?) { git checkout a.py }":               "",
		"Copy-Item a.py a.bak; git checkout a.py":                      "",
		"Move-Item src/b.py a.py; Rename-Item .env .env.old":           "",
		"(gc a.py) -replace 'a', 'b' | Set-Content a.py; ni .env":      "",
		"if (Test-Path build) { Remove-Item build -Recurse -Force }":   "",
		"gci -Recurse -Directory -Filter __pycache__ | ri -Recurse":    "",
		"gci -r | Where-Object { $_.Name -eq '__pycache__' } | ri -r":  "",
		`$t = Join-Path $env:TEMP x; ri $t -Recurse; ri "$env:TMP\y*"`: "",
		"$t = New-TemporaryFile; 'x' > $t; Remove-Item $t.FullName":    "",
	} {
		script, err := shell.PowerShell.Parse(line, dir)
		gittest.Must(t, err)
		losses, err := loss.Find(t.Context(), script, dir)
		gittest.Must(t, err)
		var names []string
		for _, lost := range losses {
			names = append(names, filepath.Base(lost.Path))
		}
		slices.Sort(names)
		gittest.Equal(t, line, strings.Join(names, " "), want)
	}
}

func TestPrintedIsWhatPwshPrints(t *testing.T) {
	const value = "hidden-text"
	const load = "Get-Content .env | ForEach-Object { $k, $v = $_ -split '='; [Environment]::SetEnvironmentVariable($k, $v) }; "
	var cases []map[string]string
	var wanted []bool
	for want, lines := range map[bool][]string{
		true: {
			"Get-Content .env", `GC -Raw -LiteralPath .\.env`, "type -Force .e*", "Get-Content .env -TotalCount 5 | Select-Object -First 1", "Select-String KEY .env",
			"sls -Path .env -Pattern KEY | % Line", "cat .env | Where-Object { $_ -match 'KEY' } | Sort-Object | Out-String", "(Get-Content .env -Raw).Trim()",
			"$c = Get-Content .env; $c", `$c = gc .env; Write-Host "is $c"`, "gc .env | Write-Host", "foreach ($l in gc .env) { echo $l }", "gc .env | % { $_ }",
			"gci -Force -Filter .env | Get-Content", "gi .env -Force | sls KEY", "[IO.File]::ReadAllText('.env')", "gc .env | ConvertFrom-StringData",
			"Copy-Item .env out; gc out", "gc .env | Out-File out; gc out", "gc .env | Tee-Object out", "ConvertTo-Json (gc .env -Raw).Trim()",
			"Compare-Object (gc .env) 'x'", "if (Test-Path .env) { gc .env }", "function Show($f) { gc $f }; Show .env", load + "$env:KEY", load + "gci env:KEY",
		},
		false: {
			"Test-Path .env", "gci -Force", "Get-Item .env -Force", "gc .env | Measure-Object -Line", "(gc .env).Count", "$c = gc .env; $c.Length", "gc .env | Out-Null",
			"gc .env > out", "gc .env | Set-Content out", "$null = gc .env", "sls KEY .env -Quiet", "[bool](sls KEY .env)", "'.env' | sls env", "Copy-Item .env out",
			"if (sls KEY .env) { 'yes' }", "gc .env | % { ($_ -split '=')[0] }", "gc .env | % { $_.Split('=')[0] }", "(gc .env) -replace '=.*', '=***'",
			"(sls KEY .env).LineNumber", load + "'loaded'", load + "$env:HOME", "(gc .env) -replace 'a', 'b' | Set-Content .env",
		},
	} {
		for _, line := range lines {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, ".env"), []byte("KEY="+value+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
			script, err := shell.PowerShell.Parse(line, dir)
			if got := slices.ContainsFunc(reads.Files(script), func(f reads.File) bool { return f.Printed }); got != want || err != nil {
				t.Errorf("%q: printed is %v, %v", line, got, err)
			}
			cases, wanted = append(cases, map[string]string{"dir": dir, "line": line}), append(wanted, want)
		}
	}
	for i, output := range shell.InPwsh(t, "$env:KEY = $null; "+shell.RunLine, cases) {
		if strings.Contains(output, value) != wanted[i] {
			t.Errorf("%q: pwsh printed %q", cases[i]["line"], output)
		}
	}
}
