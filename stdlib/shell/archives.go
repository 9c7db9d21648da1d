package shell

import "strings"

// archives covers the programs that pack and unpack files, or fetch a folder of them.
func (e effects) archives(args Arguments) {
	switch e.Program {
	case "tar", "gtar", "bsdtar":
		e.tar(OptionsOf(e.Program).Read(dashedTar(e.Args)))
	case "unzip":
		if !args.Has("-c -l -p -t -v -z -Z") {
			e.mayWriteInside(last(args.Values("-d")), PossibleWrite{})
		}
	case "7z", "7za", "7zz":
		if len(args.Operands) > 0 && (args.Operands[0].Text == "x" || args.Operands[0].Text == "e") {
			e.mayWriteInside(last(args.Values("-o")), PossibleWrite{})
		}
	case "cpio":
		if args.Has("-i --extract") && !args.Has("-t --list") {
			e.mayWriteInside(last(args.Values("-D --directory")), PossibleWrite{})
		}
	case "zip":
		if len(args.Operands) > 1 {
			e.mayWriteFile(args.Operands[0])
			if to, ok := e.in.locate(args.Operands[0]); ok && args.Has("-r") {
				e.pack(args.Operands[1:], to, args.Values("-x"))
			}
		}
	case "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "unzstd":
		for _, name := range args.Operands {
			if !args.Has("-c -l -t --stdout --list --test") {
				e.mayWriteFile(name)
			}
		}
	case "scp":
		if len(args.Operands) < 2 || strings.Contains(last(args.Operands).Text, ":") {
			return
		}
		if to := last(args.Operands); args.Has("-r") || e.namesFolder(to) {
			e.mayWriteInside(to, PossibleWrite{})
		} else {
			e.mayWriteFile(to)
		}
	}
}

func (e effects) tar(args Arguments) {
	switch {
	case args.Has("-x --extract --get") && !args.Has("-O --to-stdout"):
		into := []Word{known(".")}
		for _, dir := range args.Values("-C --directory") {
			e, into = e.within(into), []Word{dir}
		}
		e.mayWriteInside(into[0], PossibleWrite{})
	case args.Has("-c -r -u --create --append --update --delete"):
		for _, name := range args.Values("-f --file") {
			e.mayWriteFile(name)
			if to, ok := e.in.locate(name); ok && !args.Has("--delete") {
				e.within(args.Values("-C --directory")).pack(args.Operands, to, args.Values("--exclude"))
			}
		}
	}
}

// dashedTar rewrites tar's old form, in which the values follow all the letters: xfC a.tar out.
func dashedTar(args []Word) (dashed []Word) {
	if len(args) == 0 || !args[0].Known || strings.HasPrefix(args[0].Text, "-") {
		return args
	}
	rest := args[1:]
	for _, letter := range args[0].Text {
		option := "-" + string(letter)
		if dashed = append(dashed, known(option)); OptionsOf("tar").lists(option) && len(rest) > 0 {
			dashed, rest = append(dashed, rest[0]), rest[1:]
		}
	}
	return append(dashed, rest...)
}
