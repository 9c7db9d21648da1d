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
	launchers    = "bunx env nice npx pnpx time timeout uvx xvfb-run"
	interpreters = "bash node php pwsh python python3 ruby sh ts-node tsx zsh"
	servers      = "air flask gunicorn http-server http.server nodemon open serve storybook streamlit uvicorn watch watchexec xdg-open"
	probes       = "[ cmp diff false grep jq ls rg test true wc"
	actions      = ". cat cd chmod cp curl echo export git mkdir mv pip rm source touch"

	// An environment runs the command that follows its subcommand run.
	environments = "hatch pdm pipenv pixi poetry uv"
	// These only set the scene, and are not expected to fail.
	preparations = ". : echo popd printf sleep source unset"
	// At the end of a pipe, these show the end of the output.
	showsEnd = "cat less tail tee"

	// These change what a check prints or when it gives up, and not what it checks.
	outputFlags = "-- -q -qq -s -v -vv -x -xq -xv -xvs --no-color --no-header --nocapture --quiet --silent --verbose"
	// With these a checker checks nothing.
	inquiryFlags   = "--co --collect-only --dry-run --help --list --listTests --version"
	flagsWithValue = "-C -F -f -p -pl --cwd --dir --directory --extra --filter --group --manifest-path --package --prefix --project --with --workspace"
)

// Words in the name of a subcommand, target or script. The first list that has one decides.
const (
	watchWords  = "watch ui open"
	actionWords = "add clean deploy fix generate install publish release setup update"
	checkWords  = "analyze build check ci clippy compile coverage e2e lint nextest spec test tests tsc typecheck validate verify vet"
	serverWords = "bootrun dev preview run runserver s serve server start storybook up"
)
