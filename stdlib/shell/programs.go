package shell

import (
	"strings"

	"planhooks/stdlib/anyof"
)

// programName returns the name that rules know a program by, or "".
func programName(word Word) string {
	name := word.Text[strings.LastIndexAny(word.Text, `/\`)+1:]
	if !word.Known {
		// "$VENV/bin/pytest" is still pytest.
		if name = strings.TrimSuffix(name, `"`); name == word.Text || strings.ContainsAny(name, "$`\"'(){}*?[") {
			return ""
		}
	}
	if stem := len(name) - len(".exe"); stem > 0 && name[stem] == '.' && anyof.Word(strings.ToLower(name[stem:]), ".exe .cmd .bat") {
		return strings.ToLower(name[:stem])
	}
	return strings.TrimPrefix(name, "=") // to zsh, =git is the path of git
}

// family drops the version from python3.12 and pip3.
func family(program string) string {
	if stem := strings.TrimRight(program, "0123456789."); stem == "python" || stem == "pip" {
		return stem
	}
	return program
}

// Subcommand returns the first operand after the program's own options, and the words after it.
// The name is "" if there is none, or if it is not known.
func (c Command) Subcommand() (name string, rest []Word) {
	_, name, rest = c.Split()
	return name, rest
}

// Split is Subcommand with the program's own options.
func (c Command) Split() (global Arguments, subcommand string, rest []Word) {
	options := OptionsOf(c.Program)
	options.InOrder = true
	global = options.Read(c.Args)
	if c.Program == "cargo" && len(global.Operands) > 0 && strings.HasPrefix(global.Operands[0].Text, "+") {
		global = options.Read(global.Operands[1:]) // a toolchain
	}
	if len(global.Operands) == 0 {
		return global, "", nil
	}
	if global.Operands[0].Known {
		subcommand = global.Operands[0].Text
	}
	return global, subcommand, global.Operands[1:]
}

// OptionsOf returns how a program reads its arguments; for git, those before the subcommand.
func OptionsOf(program string) Options {
	switch family(program) {
	// File commands. For the plain ones, the lists hold only the options whose effect is understood.
	case "cat":
		return Options{Flags: "-A -b -e -E -n -s -t -T -u -v --number"}
	case "ls":
		return Options{Flags: "-1 -a -A -C -d -F -G -h -i -l -n -p -r -R -s -S -t --all --color --human-readable"}
	case "mkdir":
		return Options{Values: "-m --mode", Flags: "-p -v --parents --verbose"}
	case "touch":
		return Options{Values: "-d -t -r --date --reference", Flags: "-a -c -m --no-create"}
	case "tee":
		return Options{Flags: "-a -i --append"}
	case "rm":
		return Options{Flags: "-d -f -i -I -r -R -v --dir --force --recursive --verbose", Abbreviate: true}
	case "cp", "mv", "ln":
		return Options{
			Values: "-t -S --target-directory --suffix", Abbreviate: true,
			Flags: "-a -f -i -n -p -r -R -T -u -v --archive --force --no-clobber --no-target-directory --recursive --update --verbose",
		}
	case "install":
		return Options{Values: "-g -m -o -S -t --group --mode --owner --suffix --target-directory"}
	case "rsync":
		return Options{Values: "-e -f --exclude --include --filter --exclude-from --files-from --rsh"}
	case "truncate":
		return Options{Values: "-r -s --reference --size"}
	case "shred":
		return Options{Values: "-n -s --iterations --size"}
	case "sed", "gsed":
		return Options{Values: "-e -f -l --expression --file --line-length", Attached: "-i -I", Flags: "--in-place", Abbreviate: true}
	case "perl", "ruby":
		return Options{Values: "-e -E -I", Attached: "-i -F -M -m -r -x -C", InOrder: true}
	case "awk", "gawk":
		return Options{Values: "-F -f -i -v --include", InOrder: true}
	case "sort":
		return Options{Values: "-k -o -S -t -T --key --output --field-separator"}
	case "patch":
		return Options{Values: "-B -d -D -F -i -o -p -r -V -z --directory --input --output --strip"}
	case "curl":
		return Options{Values: "-A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -w -x -X --cookie --cookie-jar --data --data-binary " +
			"--data-raw --dump-header --form --header --json --max-time --output --output-dir --request --retry --user"}
	case "wget":
		return Options{Values: "-a -e -i -o -O -P -t -T -U --directory-prefix --header --output-document --output-file"}
	case "tar", "gtar", "bsdtar":
		return Options{Values: "-b -C -f -I -T -X --directory --exclude --file"}
	case "unzip":
		return Options{Values: "-d -P"}
	case "7z", "7za", "7zz":
		return Options{Attached: "-i -m -o -p -t -x"}
	case "cpio":
		return Options{Values: "-D -F -H -I --directory"}
	case "scp":
		return Options{Values: "-F -i -J -o -P"}
	case "grep", "egrep", "fgrep", "zgrep":
		return Options{Values: "-A -B -C -e -f -m --exclude --exclude-dir --exclude-from --file --include --regexp"}
	case "rg":
		return Options{Values: "-A -B -C -e -f -g -m -r -t -T --file --glob --iglob --ignore-file --regexp --replace --type"}
	case "cut":
		return Options{Values: "-b -c -d -f --delimiter --fields"}
	case "zip":
		return Options{Values: "-x"}
	case "fd":
		return Options{Values: "-d -e -E -t --exclude --extension --type"}
	case "find":
		return Options{SingleDash: true, Values: "-name -iname -path -ipath -regex -type -maxdepth -mindepth " +
			"-mtime -mmin -newer -perm -size -user -printf"}

	// Shells and wrappers.
	case "bash", "sh", "zsh", "dash", "ksh", "ash", "fish":
		return Options{Values: "-o -O --rcfile --init-file", InOrder: true}
	case "su":
		return Options{Values: "-c --command"}
	case "watch":
		return Options{Values: "-n --interval", InOrder: true}
	case "sudo", "doas":
		return Options{Values: "-C -D -g -h -p -R -r -T -t -U -u --chdir --group --host --prompt --user"}
	case "env":
		return Options{Values: "-C -P -S -u --chdir --split-string --unset"}
	case "timeout", "gtimeout":
		return Options{Values: "-k -s --kill-after --signal"}
	case "nice", "ionice":
		return Options{Values: "-c -n --adjustment --class"}
	case "time":
		return Options{Values: "-f -o --format --output"}
	case "stdbuf":
		return Options{Values: "-e -i -o --error --input --output"}
	case "exec":
		return Options{Values: "-a"}
	case "flock":
		return Options{Values: "-c -E -w --command --timeout"}
	case "xargs":
		return Options{Values: "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs", Attached: "-e -i -l"}

	// Development tools.
	case "git":
		return Options{Values: "-C -c --attr-source --config-env --git-dir --namespace --work-tree"}
	case "python", "py":
		return Options{Values: "-c -W -X", InOrder: true}
	case "pip":
		return Options{Values: "-c -e -i -r -t --index-url --proxy --python --requirement --target"}
	case "pytest":
		return Options{Values: "-c -k -m -n -o -p -r -W"}
	case "uv", "uvx":
		return Options{Values: "-p -w --cache-dir --color --config-file --directory --env-file --extra --from --group --index " +
			"--index-url --only-group --package --project --python --with --with-editable --with-requirements"}
	case "poetry", "pdm":
		return Options{Values: "-C -P -p --directory --project"}
	case "conda", "mamba", "micromamba":
		return Options{Values: "-c -n -p --channel --name --prefix"}
	case "npm":
		return Options{Values: "-C -w --cache --loglevel --package --prefix --registry --tag --userconfig --workspace"}
	case "npx", "bunx":
		return Options{Values: "-c -p -w --call --package --workspace"}
	case "pnpm", "yarn", "bun":
		return Options{Values: "-C -F --cwd --dir --filter --registry"}
	case "cargo":
		return Options{Values: "-C -F -j -p -Z --color --config --features --manifest-path --package --target"}
	case "make", "gmake":
		return Options{Values: "-C -f -I -o -W --directory --file", Attached: "-j -l"}
	case "docker", "podman":
		return Options{Values: "-c -H -l --config --context --host --log-level"}
	case "kubectl", "oc", "helm":
		return Options{Values: "-c -l -n -o -s --as --cluster --context --kube-context --kubeconfig " +
			"--namespace --output --selector --server --token --user"}
	case "gh":
		return Options{Values: "-b -R -t -X --body --method --repo --title"}
	case "aws", "gcloud":
		return Options{Values: "--endpoint-url --output --profile --project --query --region"}
	case "go":
		return Options{SingleDash: true, Values: "-C -bench -count -coverprofile -gcflags -ldflags -o -run -tags -timeout"}
	case "terraform", "tofu":
		return Options{SingleDash: true, Values: "-out -target -var -var-file"}
	case "gofmt", "goimports", "gofumpt", "java", "javac",
		"gcc", "g++", "clang", "cc", "ffmpeg", "openssl", "xcodebuild", "packer", "vault":
		return Options{SingleDash: true}
	}
	return Options{}
}

// optionsAfter returns how a program reads the arguments after its subcommand.
func optionsAfter(program, subcommand string) Options {
	switch {
	case program == "git":
		return GitOptions(subcommand)
	case anyof.Word(program, "docker podman") && anyof.Word(subcommand, "run exec"):
		return Options{Values: "-e -p -u -v -w --entrypoint --env --mount --name --network --publish --user --volume --workdir"}
	case anyof.Word(program, "docker podman") && subcommand == "compose":
		return Options{Values: "-p --env-file --file --profile --project-name"}
	}
	return OptionsOf(program)
}

// hasSubcommands is false for programs whose first operand is a name like any other.
// A program that is not known is taken to have them.
func hasSubcommands(program string) bool {
	const without = "make gmake just rake gradle gradlew mvn mvnw pytest grep rg find sed awk head tail less " +
		"chmod chown ln rmdir kill pkill killall curl wget dd tar rsync scp ssh psql mysql sqlite3 export"
	return !isPlainProgram(program) && !anyof.Word(program, without)
}

// isGroup reports whether a subcommand is followed by another, as in git stash drop.
func isGroup(program, subcommand string) bool {
	switch program {
	case "gh", "aws", "gcloud":
		return true
	case "git":
		return anyof.Word(subcommand, "bisect notes remote stash submodule worktree")
	}
	return anyof.Word(program, "npm pnpm yarn bun") && subcommand == "run"
}
