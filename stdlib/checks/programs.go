package checks

// Programs, by what their arguments mean.
const (
	// A checker is a check whatever its arguments.
	checkers = "actionlint ava basedpyright bats behave biome busted c++ cc clang clang++ clang-tidy cppcheck ctest detekt eslint flake8" +
		" g++ gcc ginkgo golangci-lint gotestsum hadolint jasmine javac jest karma knip kotlinc ktlint luacheck markdownlint mocha" +
		" msbuild mypy nox oxlint pest phpcs phpstan phpunit playwright pre-commit psalm py_compile pyflakes pylint pyrefly" +
		" pyright pytest rspec rubocop ruff rustc selene shellcheck staticcheck stylelint svelte-check swiftc swiftlint tflint tox" +
		" tsc tsgo ty unittest vitest vue-tsc xcodebuild yamllint"
	// A runner does what its subcommand or target says.
	runners = "ant astro bazel bun bundle cabal cargo cmake composer cypress dart deno docker docker-compose dotnet dune flutter gleam" +
		" go gradle gradlew hatch helm hugo just lein lerna make meson mill mise mix moon mvn mvnw nest next ng ninja nix npm nuxi" +
		" nuxt nx openspec pdm pio pipenv pixi pnpm poetry rails rake rebar3 rush sbt stack swift task terraform tofu turbo uv" +
		" vite yarn zig"
	takesSeveralTargets = "gradle gradlew make mvn mvnw ninja sbt turbo"
	runMeansApp         = "cabal cargo dart docker dotnet flutter go stack swift"
	// A launcher runs the command that follows it.
	launchers = "bunx cross-env dotenv env nice npx pnpx rtk sudo time timeout uvx xvfb-run"
	// A container or a shell of tools runs a command after options and a name of its own: docker exec -w /app web pytest.
	containerTools = "conda coverage devbox direnv docker docker-compose doppler kubectl mamba micromamba nix op podman"
	// A formatter is a check when it is told to change nothing.
	formatters   = "black dprint isort prettier rustfmt stylua"
	interpreters = "bash node php pwsh python python3 ruby sh ts-node tsx zsh"
	servers      = "air flask gunicorn http-server http.server nodemon open serve storybook streamlit uvicorn watch watchexec xdg-open"
	probes       = "[ cmp diff false grep jq ls rg test true wc"
	actions      = "apk apt apt-get cat cd chmod cp curl echo export git mkdir mv pip rm source touch ."

	// An environment runs the command that follows its subcommand run.
	environments = "hatch pdm pipenv pixi poetry uv"
	// These only prepare for a check, and are not expected to fail.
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
	checkWords  = "analyze build check ci clippy compile coverage e2e lint nextest smoke spec test tests tsc typecheck validate verify vet"
	serverWords = "bootrun dev preview run runserver s serve server start storybook up"
)
