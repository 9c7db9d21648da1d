package shell

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// The tests here compare with the real pwsh. It starts slowly, so each hands all its cases to one process.

// InPwsh runs a script on each case, which it gets as $case, and returns the text that it puts out for each.
func InPwsh(t *testing.T, script string, cases []map[string]string) (outputs []string) {
	t.Helper()
	if _, err := exec.LookPath("pwsh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs pwsh, and sh beside it")
	}
	home := t.TempDir()
	data, _ := json.Marshal(cases)
	if err := os.WriteFile(filepath.Join(home, "cases.json"), data, 0o644); err != nil {
		t.Fatal(err)
	}
	pwsh := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command", `
		$all = foreach ($case in Get-Content -Raw ~/cases.json | ConvertFrom-Json) { & { try { `+script+` } catch {} } 2>$null 6>&1 | Out-String }
		ConvertTo-Json @($all) > ~/outputs.json`)
	pwsh.Dir = home
	pwsh.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
	}
	said, _ := pwsh.CombinedOutput() // its status is that of the last case
	data, _ = os.ReadFile(filepath.Join(home, "outputs.json"))
	if err := json.Unmarshal(data, &outputs); err != nil || len(outputs) != len(cases) {
		t.Fatalf("pwsh gave %d of %d outputs: %v\n%s", len(outputs), len(cases), err, said)
	}
	return outputs
}

// RunLine is the script for InPwsh that runs a case's line in its dir.
const RunLine = "Set-Location $case.dir; [Environment]::CurrentDirectory = $case.dir; & ([scriptblock]::Create($case.line))"

// generator fills the marks of a template with random choices, until none is left.
type generator struct {
	*rand.Rand
	choices map[string][]string
}

func (g generator) fill(text string) string {
	for {
		before, rest, found := strings.Cut(text, "«")
		if !found {
			return strings.ReplaceAll(text, "´", "`")
		}
		name, after, _ := strings.Cut(rest, "»")
		text = before + g.choices[name][g.IntN(len(g.choices[name]))] + after
	}
}

func TestProgramsGetTheArgumentsThatPwshGives(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(3, 4)), map[string][]string{
		"line": {"«call»", "«call»«end»«call»", "«call» && «call»", "«call»; if ($?) { «call» }", "& { «call» }", "try {«call»} finally {«call»}"},
		"end":  {"; ", "\n", "\r\n", " # it's\n", ";<# \" #>"},
		"call": {"«name» «word»", "«name» «word» «word»", "«name» «word» ´\n «word» 2>&1 «word»"},
		"name": {"printf '[%s]'", `& "printf" "[%s]"`, "&'printf' ´[%s]"},
		"word": {
			"a«bare»", "'«single»«single»'", `"«double»«double»"`, `a«bare»'«single»'"«double»"`, "@'\n«single»\n'«double»\n'@", "@\"\r\n«double»\"\r\n\r\n«double»\r\n\"@",
			"-m", "--x=«bare»", "-a:b", "a,b", "$s", "$L", "@l", "$s/«bare»", "($s + '«single»')", "$null", "''", "007", "“«double»”", "'a'b", "$($s)/b", "@('a', $s)",
		},
		"bare":   {"b", "#", "´ ", "´$s", "$s", "${s}x", "=1", ".txt", "@", ">b", "%", ":", "é", "´;", "$($l)"},
		"single": {"", "b c", "''", `"`, "$s", "´", "# ;", "\n", "’’", "$(x)"},
		"double": {"", " b c", `""`, "´\"", "'", "$s", "$s.b", "${s}", "$l", "$($s)", "$('a')", "´$s", "´t", "$ ", "; | &", "\n", "$env:E"},
	}}
	dir := t.TempDir()
	var cases []map[string]string
	for range 150 {
		cases = append(cases, map[string]string{"dir": dir, "line": g.fill("$s = 'S s'; $l = 'p', 'q'; $env:E = 'e'; «line»")})
	}
	for i, printed := range InPwsh(t, RunLine, cases) {
		script, err := PowerShell.Parse(cases[i]["line"], dir)
		var words []string
		for _, c := range script.Commands {
			if c.Program == "printf" {
				words = append(words, "["+strings.Join(Texts(c.Args[1:]), "][")+"]")
			}
		}
		got := strings.Join(words, "")
		// pwsh cuts a program's output into lines.
		flat := strings.NewReplacer("\r", "", "]\n[", "][").Replace
		if err != nil || flat(got) != flat(strings.TrimSpace(printed)) {
			t.Errorf("%q: %v\n got %q\nwant %q", cases[i]["line"], err, got, printed)
		}
	}
}

func TestPwshChangesJustWhatIsReported(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(5, 6)), map[string][]string{
		"line": {
			"«change»", "«change»", "«change»", "«change»; if ($?) { ni z }", "if (Test-Path a.txt) { «change» }", "try { «change» } catch { }",
			"function F { «change» }; f", "Set-Location src; Push-Location ..; «change»", "iex @'\n«change»\n'@", "$null = $(«change»)",
		},
		"change": {
			"«remove» «path» «file»", "«remove» «file», «file» -ea Stop", "«remove» «path» «folder» «recurse» -Force", "«remove» «glob» -fo", "«remove» «recurse» -Force src/*",
			"«remove» * -Force -Include *.TXT -Exclude a*", "«remove» src «recurse» -Include *.go", "«remove» «file» -WhatIf",
			"«list» | «remove» -Force", "«list» | % { «remove» -Force $_.FullName }", "foreach ($f in «list») { «remove» -fo -LiteralPath $f }",
			"$all = «list»; $all | Clear-Content -Force", "«file», «file» | ForEach-Object { Add-Content $_ x }", "$p = «file»; «remove» $P",
			"«write» «path» «any» «text»", "«write» -Value «text» «any»", "«text» | «write» «any» -Encoding utf8", "«text» | Out-File «any»",
			"«text» | Tee-Object -FilePath «any» -Append", "«text» > «any»", "Write-Output «text» >> «any»", "Get-Date *> «any»", "Get-Date | Export-Csv «any»",
			"(Get-Content «file») -replace 't', 'u' | Set-Content «any»", "Clear-Content «file»", "[IO.File]::WriteAllText('a.txt', «text»)", "[System.IO.File]::Delete('src/x.go')",
			"New-Item «new»", "New-Item -ItemType File «any» -Force -Value «text»", "ni -Path «folder» -Name n -Type file",
			"Copy-Item «file» «new»", "cpi -Dest «folder» «path» 'b.txt'", "copy «folder» c «recurse»", `Copy-Item src\* .git «recurse»`,
			"Move-Item «file» «new»", "mi «folder» .git", "move 'a.txt' «folder»", "Move-Item 'a.txt' b.txt -Force", "Rename-Item «file» n", "ren -NewName n «folder»",
		},
		"remove":  {"Remove-Item", "remove-item", "DEL", "ri", "erase"},
		"write":   {"Set-Content", "set-content", "Add-Content"},
		"recurse": {"-Recurse", "-r", "-REC", "-Recurse:$true"},
		"path":    {"", "-Path", "-LiteralPath", "-lit", "-pat"},
		"file":    {"'a.txt'", `".\b.txt"`, `'src\x.go'`, `(Join-Path src 'sub\y.go')`, `"$PWD/a.txt"`, "(Resolve-Path b.txt).Path"},
		"folder":  {"src", `.\src\sub`, `'src/sub/'`},
		"new":     {"c", `src\c.txt`, "'p q'", `src\..\d`},
		"any":     {"«file»", "«new»"},
		"glob":    {"*.txt", "'?.TXT'", `src\*.go`, "*/*/*.go", "none*"},
		"text":    {"'x'", `"x´ny"`, "('x' + 'y')"},
		"list": {
			"Get-ChildItem *.txt -Force", "gci src -File", "dir -Recurse -Filter *.go", "gci src -r -Include x*, y*", "gci *.go -Recurse", "Get-Item a.txt, b.txt",
			"gci src -Recurse -File -Exclude x.go", "gci -Depth 1 -Filter *.go", "gci -r | Where-Object { $_.Extension -eq '.go' }", "gci *.txt | ? Name -like 'A*'",
		},
	}}
	var cases []map[string]string
	var scripts []*Script
	var before []map[string]string
	for range 400 {
		line, dir := g.fill("«line»"), scratch(t)
		cases = append(cases, map[string]string{"dir": dir, "line": line})
		scripts, before = append(scripts, parsePowerShell(t, line, dir)), append(before, snapshot(t, dir))
	}
	InPwsh(t, RunLine, cases)
	for i, script := range scripts {
		line, dir := cases[i]["line"], cases[i]["dir"]
		after := snapshot(t, dir)
		for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(before[i])), maps.Keys(after)) {
			if changed := before[i][path] != after[path]; changed != reports(script, path) {
				t.Errorf("%q: %s changed: %v; reported: %s", line, strings.TrimPrefix(path, dir), changed, describeWrites(script, dir))
			}
		}
	}
}

func TestCmdletsHaveTheseParameters(t *testing.T) {
	var cases []map[string]string
	var want []string
	for _, c := range cmdlets {
		name, _, _ := strings.Cut(c.names, " ")
		if name == "mkdir" { // a function, on Windows only
			continue
		}
		for list, kind := range map[string]string{c.positional: "positional", c.values: "value", c.switches: "switch"} {
			for names := range strings.FieldsSeq(list) {
				for parameter := range strings.SplitSeq(names, "=") {
					cases, want = append(cases, map[string]string{"name": name, "parameter": parameter}), append(want, kind)
				}
			}
		}
	}
	for i, kind := range InPwsh(t, `$p = (Get-Command $case.name).ResolveParameter($case.parameter)
		if ($p.SwitchParameter) { 'switch' } elseif ($p.ParameterSets.Values.Position -ge 0 -and $p.Name -ne 'LiteralPath') { 'positional' } else { 'value' }`, cases) {
		if kind = strings.TrimSpace(kind); kind != want[i] {
			t.Errorf("%v: pwsh says %q, the table %q", cases[i], kind, want[i])
		}
	}
}
