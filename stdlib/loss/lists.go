package loss

// The lists are words separated by spaces.
const (
	// tempFolders hold nothing that must last, beside the one that TMPDIR names.
	tempFolders = "/tmp /var/tmp /var/folders /private/tmp /private/var/tmp /private/var/folders /dev /proc /run/user"

	// homeCaches are folders in the home folder that tools fill again.
	homeCaches = ".npm .pnpm-store .bun/install/cache .cargo/registry .cargo/git .m2/repository .nuget/packages .yarn/cache " +
		".local/share/pnpm/store go/pkg Library/Caches Library/Developer/Xcode/DerivedData AppData/Local/Temp"

	// toolFolders are the names of folders that only tools write to.
	toolFolders = "node_modules bower_components __pycache__ __pypackages__ .venv .tox .nox .eggs .cache .gradle .turbo " +
		".pytest_cache .mypy_cache .ruff_cache .hypothesis .parcel-cache .sass-cache .nyc_output .next .nuxt .output " +
		".svelte-kit .astro .angular .docusaurus .vite .expo .dart_tool .zig-cache .stack-work .ipynb_checkpoints " +
		"DerivedData CMakeFiles htmlcov playwright-report"

	// outputFolders are the names of folders that hold output, or temporary files, where git ignores them.
	outputFolders = "build Build _build .build dist out output target bin obj coverage tmp temp .tmp .temp cache log logs vendor " +
		"deps Pods venv site _site gen generated .generated release Release debug Debug zig-out dist-newstyle " +
		"storybook-static test-results .terraform .serverless .bundle .yarn"

	// keptOutputFolders are those that git often tracks, empty, while it ignores what is in them.
	keptOutputFolders = "log logs tmp temp cache dist coverage"

	// outputFolderEndings and outputFolderStarts add to outputFolders.
	outputFolderEndings = ".egg-info .dSYM -build -dist -cache _cache"
	outputFolderStarts  = "build- dist- cmake-build- bazel-"

	// toolFolderMarks are files by which a tool marks a folder as its own.
	toolFolderMarks = "CACHEDIR.TAG pyvenv.cfg CMakeCache.txt"

	// outputEndings are those of files that tools make.
	outputEndings = ".o .a .so .dylib .dll .lib .pdb .class .pyc .pyo .tsbuildinfo .log .tmp .pid .swp .orig .rej " +
		".DS_Store Thumbs.db .eslintcache .coverage coverage.out coverage.xml lcov.info nohup.out " +
		"package-lock.json pnpm-lock.yaml yarn.lock bun.lock Cargo.lock poetry.lock uv.lock Gemfile.lock"

	// ignoredOutputEndings are those of files that tools make, where git ignores them.
	ignoredOutputEndings = ".map .min.js .min.css .d.ts .pb.go _gen.go .gen.go .gen.ts .jar .war .whl .tgz .wasm .exe .test .out " +
		".prof .aux .toc .cache .lock"

	// gitData is what in a git folder holds the history and the index.
	gitData = "HEAD config index logs modules objects packed-refs refs reftable worktrees lfs"

	// predictablePrograms make no file that the line does not show, and are taken to succeed.
	predictablePrograms = ": true cd pushd popd pwd echo printf ls cat tee mkdir touch cp mv ln rm rmdir unlink truncate shred " +
		"dd rsync tar zip find xargs sed export set sleep"

	// predictableGit are the subcommands that fetch no ref and make no file that the model does not follow.
	predictableGit = "add stage branch checkout clean commit diff log mv reset restore rm show stash status switch tag update-ref worktree"
)

// programStarts are the first bytes of a compiled program: ELF, Mach-O for one or several processors, and PE.
var programStarts = [...]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ"}
