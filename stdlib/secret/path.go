package secret

import (
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

// isEnvFile reports whether a path names a .env or .env.* file other than an
// example such as .env.example or .env.local.sample, in any letter case.
func isEnvFile(file string) bool {
	name := baseName(file)
	if name != ".env" && !strings.HasPrefix(name, ".env.") {
		return false
	}
	for _, word := range splitWords(name) {
		switch word {
		case "example", "examples", "sample", "template", "tmpl", "tpl", "dist", "default", "defaults", "schema":
			return false
		}
	}
	return true
}

// allowsUnquoted reports whether a bare word in such a file can be a literal
// value, as in configuration, shell and prose. In code it is an expression.
func allowsUnquoted(file string) bool {
	name := baseName(file)
	if anyof.Prefix(name, ".env", "dockerfile") {
		return true
	}
	switch path.Ext(name) {
	case "", name, // no extension, or a dotfile such as .npmrc
		".env", ".ini", ".cfg", ".conf", ".config", ".cnf", ".properties", ".yaml", ".yml", ".toml", ".xml", ".plist", ".service",
		".sh", ".bash", ".zsh", ".fish", ".bat", ".cmd", ".mk", ".dockerfile", ".http",
		".md", ".mdx", ".rst", ".adoc", ".txt", ".log", ".example", ".sample", ".template", ".dist", ".local", ".bak":
		return true
	}
	return false
}

// baseName returns the last element of a Unix or Windows path, in lower case.
func baseName(file string) string {
	return strings.ToLower(file[strings.LastIndexAny(file, `/\`)+1:])
}
