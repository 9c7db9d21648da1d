package filekind

import (
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

// A DependencyFormat is a way in which a file lists a project's dependencies.
type DependencyFormat int

// The formats that DependencyFormatOf knows.
const (
	NoDependencies DependencyFormat = iota
	PackageJSON
	DenoJSON
	CondaYAML
	ComposerJSON
	PythonTOML
	CargoTOML
	GradleCatalog
	Pubspec
	POM
	MSBuild
	GoMod
	SetupPy
	SetupCfg
	Requirements
	Gems
	Gradle
	Mix
)

// DependencyFormatOf tells from a file's path how it lists dependencies.
func DependencyFormatOf(name string) DependencyFormat {
	switch base := path.Base(name); {
	case base == "package.json":
		return PackageJSON
	case base == "deno.json", base == "deno.jsonc":
		return DenoJSON
	case base == "environment.yml", base == "environment.yaml":
		return CondaYAML
	case base == "composer.json":
		return ComposerJSON
	case base == "pyproject.toml", base == "Pipfile":
		return PythonTOML
	case base == "Cargo.toml":
		return CargoTOML
	case strings.HasSuffix(base, ".versions.toml"):
		return GradleCatalog
	case base == "pubspec.yaml":
		return Pubspec
	case base == "pom.xml":
		return POM
	case anyof.Suffix(base, ".csproj", ".fsproj", ".vbproj"):
		return MSBuild
	case base == "go.mod":
		return GoMod
	case base == "setup.py":
		return SetupPy
	case base == "setup.cfg":
		return SetupCfg
	case anyof.Suffix(base, ".txt", ".in") && (strings.Contains(base, "requirements") || path.Base(path.Dir(name)) == "requirements"):
		return Requirements
	case anyof.Suffix(base, "Gemfile", ".gemspec"):
		return Gems
	case anyof.Suffix(base, ".gradle", ".gradle.kts"):
		return Gradle
	case base == "mix.exs":
		return Mix
	}
	return NoDependencies
}
