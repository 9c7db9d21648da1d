package shell

// GitOptions returns how a git subcommand reads its arguments. For a subcommand that package gitsim
// simulates, the lists hold only the options whose effect it knows: with any other it gives up.
func GitOptions(subcommand string) Options {
	const pathspecFile, conflictSides = " --pathspec-from-file", " -2 -3 --ours --theirs"
	var o Options
	switch subcommand {
	case "add", "stage":
		o.Values = "--chmod" + pathspecFile
		o.Flags = "-A -f -i -n -N -p -u --all --dry-run --force --ignore-errors --ignore-missing --ignore-removal " +
			"--intent-to-add --interactive --patch --refresh --renormalize --sparse --update --warn-embedded-repo"
	case "am":
		o.Attached, o.Flags = "--show-current-patch", "-r --abort --allow-empty --continue --no-verify --quit --resolved --skip"
	case "apply":
		o.Values, o.Flags = "-C -p --directory --exclude --include --whitespace", "--cached"
	case "branch":
		o.Values, o.Flags = "-u --set-upstream-to", "-f -m -M --force --move"
	case "checkout", "switch":
		o.Attached = "-t --track"
		o.Flags = "-d -f -m --detach --force --guess --ignore-other-worktrees --merge --progress"
		if subcommand == "switch" {
			o.Values, o.Flags = "-c -C --create --force-create --orphan", o.Flags+" --discard-changes"
		} else {
			o.Values, o.Flags = "-b -B --orphan"+pathspecFile, o.Flags+" -p --patch"+conflictSides
		}
	case "cherry-pick", "revert":
		o.Values, o.Attached = "-m -X --mainline --strategy --strategy-option", "-S"
		o.Flags = "-n --abort --continue --ff --no-commit --skip"
	case "clean":
		o.Values, o.Flags = "-e --exclude", "--dry-run --force"
	case "clone":
		o.Values = "-b -c -j -o -u --branch --config --depth --filter --jobs --origin --reference --separate-git-dir --template"
	case "commit":
		o.Values = "-c -C -F -m -t --author --cleanup --date --file --fixup --message --reedit-message " +
			"--reuse-message --squash --template --trailer" + pathspecFile
		o.Attached = "-S -u --gpg-sign --untracked-files"
		o.Flags = "-a -e -i -n -o -p -s -z --ahead-behind --all --allow-empty --allow-empty-message --amend --branch " +
			"--dry-run --edit --include --interactive --long --no-post-rewrite --no-verify --null --only --patch " +
			"--porcelain --reset-author --short --signoff --status"
	case "history":
		o.Flags = "--dry-run"
	case "init":
		o.Values = "-b --initial-branch --object-format --ref-format --separate-git-dir --template"
		o.Attached, o.Flags = "--shared", "--bare"
	case "merge", "pull":
		o.Values, o.Attached = "-F -m -s -X --file --message --strategy --strategy-option", "-S"
		o.Flags = "--abort --continue --dry-run --ff --ff-only --force --no-verify --rebase --squash --verify-signatures"
	case "mv":
		o.Flags = "-f -k -n --dry-run --force --sparse"
	case "notes":
		o.Values = "-F -m --file --message"
	case "push":
		o.Values, o.Attached = "-o --exec --push-option --receive-pack --recurse-submodules --repo", "--force-with-lease --signed"
		o.Flags = "-4 -6 -d -f -n -u --all --atomic --branches --delete --dry-run --follow-tags --force --force-if-includes " +
			"--ipv4 --ipv6 --mirror --no-verify --porcelain --progress --prune --set-upstream --tags --thin"
	case "rebase":
		o.Values, o.Attached = "-s -x -X --exec --onto --strategy --strategy-option", "-S"
		o.Flags = "--abort --continue --ff --no-verify --skip"
	case "reset":
		o.Values, o.Flags = pathspecFile, "-N -p --hard --intent-to-add --keep --merge --mixed --patch --refresh --soft"
	case "restore":
		o.Values, o.Flags = "-s --source"+pathspecFile, "-p -S -W --patch --staged --worktree"+conflictSides
	case "rm":
		o.Values, o.Flags = pathspecFile, "-f -n -r --cached --dry-run --force --ignore-unmatch --sparse"
	case "stash":
		o.Values, o.Flags = "-m --message"+pathspecFile, "--all --include-untracked --index --keep-index --patch --staged"
	case "tag":
		o.Values, o.Flags = "-F -m -u --file --local-user --message", "-a -e -f -s --annotate --edit --force --sign"
	case "update-index":
		o.Values, o.Flags = "--chmod", "--add --assume-unchanged --refresh --skip-worktree"
	case "update-ref":
		o.Values = "-m"
	case "worktree":
		o.Values, o.Flags = "-b -B --reason", "--force"
	case "log", "show", "diff", "grep":
		return Options{Values: "-e -G -S --author --grep"}
	default:
		return Options{}
	}
	o.Flags += " -h -q -v --help --quiet --verbose"
	o.Abbreviate, o.Negate = true, true
	return o
}
