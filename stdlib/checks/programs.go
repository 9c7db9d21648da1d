package checks

// Programs, by what their arguments mean.
const (
	// A checker is a check whatever its arguments.
	checkers = "actionlint basedpyright bats biome busted ctest eslint flake8 golangci-lint hadolint jest luacheck markdownlint mocha mypy" +
		" nox oxlint pest phpstan phpunit playwright pre-commit pylint pyright pytest rspec rubocop ruff shellcheck staticcheck" +
		" stylelint svelte-check swiftlint tox tsc unittest vitest vue-tsc xcodebuild yamllint"
	// A runner does what its subcommand or target says.
	runners = "astro bazel bun bundle cabal cargo cmake composer cypress dart deno docker docker-compose dotnet flutter go gradle gradlew" +
		" hatch helm hugo just make mise mix mvn mvnw next ng ninja nix npm nx openspec pdm pipenv pixi pnpm poetry rails rake sbt stack" +
		" swift task terraform turbo uv vite yarn zig"
	takesSeveralTargets = "gradle gradlew make mvn mvnw ninja sbt turbo"
	runMeansApp         = "cabal cargo dart docker dotnet flutter go stack swift"
	// A launcher runs the command that follows it.
	launchers    = "bunx env npx pnpx time timeout uvx"
	interpreters = "bash node php pwsh python python3 ruby sh ts-node tsx zsh"
	servers      = "air flask gunicorn http-server http.server nodemon open serve storybook streamlit uvicorn watch watchexec xdg-open"
	probes       = "[ cmp diff false grep jq ls rg test true wc"
	actions      = ". cat cd chmod cp curl echo export git mkdir mv pip rm source touch"

	flagsWithValue = "-C -F -f -p -pl --cwd --dir --directory --extra --filter --group --manifest-path --package --prefix --project --with --workspace"
)

// Words in the name of a subcommand, target or script. The first list that has one decides.
const (
	watchWords  = "watch ui open"
	actionWords = "add clean deploy fix generate install publish release setup update"
	checkWords  = "analyze build check ci clippy compile coverage e2e lint nextest spec test tests tsc typecheck validate verify vet"
	serverWords = "bootrun dev preview run runserver s serve server start storybook up"
)
