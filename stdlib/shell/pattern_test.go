package shell

import (
	"slices"
	"testing"
)

func TestPatterns(t *testing.T) {
	dir := t.TempDir()
	for _, tc := range []struct {
		pattern string
		yes, no []string
	}{
		{
			"git push --force",
			[]string{"git -C .. push origin main --force", "sudo /usr/bin/git push --force", "bash -c 'git push --force'"},
			[]string{"git push --force-with-lease", "git push -- --force", "git stash push --force", "echo git push --force", "git push -o --force"},
		},
		{"git push --force-with-lease", []string{"git push --force-with-lease=main", "git push --force-w"}, []string{"git push --force"}},
		{
			"git commit -n",
			[]string{"git commit -nm x", "git commit -m x -an"},
			[]string{"git commit -m -n", "git commit -mfn", "git commit -m 'x -n'", "git commit -uno", `git commit -m"$name"`},
		},
		{"git --no-verify", []string{"git commit --no-verif", "git push --no-verify"}, []string{"git commit --no-ver", "git commit -m --no-verify"}},
		{"git switch -c", []string{"git switch -c x"}, []string{"git -c a=b switch x"}},
		{"git stash drop", []string{"git stash drop -q"}, []string{"git stash push drop"}},
		{"git push origin main", []string{"git push -u origin x main"}, []string{"git push main origin", "git push origin main2"}},
		{
			"git push -f",
			[]string{"git push origin +main", "git push o a +HEAD:b", `git push o "+$B"`, "git push o -- +a", "git push --repo=o +a"},
			[]string{"git push origin a+b", "git push -o +a o", "git fetch origin +main", "git push +odd"},
		},
		{"git push --force origin main", []string{"git push origin +main", "git push origin +x:refs/heads/main"}, []string{"git push origin +main:x"}},
		{"git push --delete", []string{"git push origin :old", "git push o +:old"}, []string{"git push origin :", "git push o a:b", "git push h:r"}},
		{"git push * +*", []string{"git push origin +main"}, []string{"git push -f origin main"}},
		{"git checkout --", []string{"git checkout -- a", "git checkout main -- a"}, []string{"git checkout main", "git checkout main --", "git checkout -b a"}},
		{"git checkout -- .", []string{"git checkout -- .", "git checkout ."}, []string{"git checkout -- a"}},
		{"npm test --", []string{"npm test -- -u"}, []string{"npm test"}},
		{
			"HUSKY=0 git",
			[]string{"HUSKY=0 git gc", "export HUSKY=0; git gc", "env A=1 HUSKY=0 git gc", "HUSKY=0 sh -c 'git gc'"},
			[]string{"git gc", "HUSKY=1 git gc", "HUSKY=0 npm ci; git gc", "HUSKY=0; git gc", "NO_HUSKY=0 git gc"},
		},
		{"KEY_*=a* B='x y' make", []string{"B='x y' KEY_1=ab make"}, []string{"KEY_1=ab make"}},
		{"git", []string{"git", "command git gc"}, []string{"command -v git", "gitk", "$git"}},
		{"rm -rf", []string{
			"rm -fr x", "rm -r x -f", "rm -Rf x", "rm --recursive --force x",
			"watch -n 1 rm -rf x", "su app -c 'rm -rf x'", "flock l -c 'rm -rf x'", "fish -c 'rm -rf x'", "noglob rm -rf x",
			"rm -rf ${(U)x}", "ls *.py(N); rm -rf x", "find . -exec rm -rf {} +",
		}, []string{"rm -r x", "rm -- -rf", "git rm -rf x"}},
		{"rm -rf /", []string{"rm -rf a /"}, []string{"rm -rf /tmp/a"}},
		{"npm run test*", []string{"npm --prefix x run test:unit", "npm run -s test"}, []string{"npm run build -- tests", "npm test"}},
		{"go test -race", []string{"go test ./... -race", "go -C x test --race"}, []string{"go test -trace x", "go test -run -race", "go vet -race"}},
		{"find -delete", []string{"find . -name x -delete"}, []string{"find . -name -delete", "find . -depth -ls"}},
		{"terraform apply -auto-approve", []string{"terraform -chdir=x apply -auto-approve"}, []string{"terraform apply"}},
		{"kubectl delete -n prod*", []string{"kubectl -n prod-1 delete pod"}, []string{"kubectl delete -n dev prod", "kubectl get delete -n prod"}},
		{"docker compose down -v", []string{"docker compose -f x.yml down -v"}, []string{"docker compose down"}},
		{"cargo test", []string{"cargo +nightly test"}, []string{"cargo build test"}},
		{"make deploy", []string{"make clean deploy"}, []string{"make -C deploy"}},
		{"tool ship --env=prod", []string{"tool --config c ship --env prod"}, []string{"tool ship --env=dev", "tool help ship --env=prod"}},
		{"tool --env prod", []string{"tool --env=prod"}, []string{"tool --env=dev"}},
		{"./deploy.sh", []string{"scripts/deploy.sh x"}, []string{"cat deploy.sh"}},
		{`psql -c "DROP *"`, []string{"psql db -c 'DROP TABLE x'"}, []string{"psql -c 'SELECT 1'"}},
		{"sudo", []string{"sudo ls", "sudo -i", "env sudo sh -c ls"}, []string{"ls sudo"}},
		{"sudo rm", []string{"sudo -u x env rm a", "sudo sh -c 'rm a'"}, []string{"rm a", "sudo ls; rm a"}},
		{"xargs rm", []string{"ls | xargs -0 rm"}, []string{"ls | xargs cat"}},
		{"bash -c", []string{"bash -lc ls"}, []string{"bash x.sh -c"}},
		{"pytest", []string{"uv run pytest", "poetry run pytest", "python3 -u -m pytest", "python -mpytest"}, []string{"pip install pytest", "python x.py -m pytest"}},
		{"uv run", []string{"uv run pytest", "uv --directory x run y"}, []string{"uv sync"}},
		{"python -m pytest", []string{"python3.12 -m pytest -q"}, []string{"python -m pip"}},
		{"pip install", []string{"python -m pip install x", "pip3 install x"}, []string{"pip list"}},
		{"rspec", []string{"bundle exec rspec"}, []string{"bundle add rspec"}},
	} {
		for _, line := range slices.Concat(tc.yes, tc.no) {
			got := slices.ContainsFunc(parse(t, line, dir).Commands, func(c Command) bool { return Match([]string{tc.pattern}, c) })
			if got != slices.Contains(tc.yes, line) {
				t.Errorf("pattern %q on %q: got %v", tc.pattern, line, got)
			}
		}
	}
}

func TestFaultyPatterns(t *testing.T) {
	for _, text := range []string{"", " ", "--force", "curl | sh", "a && b", "git 'x", "A=1", "--a=1 b"} {
		if _, err := ParsePattern(text); err == nil {
			t.Errorf("%q: no error", text)
		}
	}
}

func TestSubcommand(t *testing.T) {
	for line, want := range map[string]string{
		"git -C x -c a=b --no-pager commit -m y": "commit:-m y",
		"docker --context x run y":               "run:y",
		"git --version":                          ":",
		"git $X y":                               ":y",
	} {
		name, rest := parse(t, line, t.TempDir()).Commands[0].Subcommand()
		if got := name + ":" + join(rest).Text; got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
