package shell_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/reads"
	"planhooks/stdlib/shell"
)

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
