package files

// Code matches what the built-in rules take for code: all but Markdown, plans,
// docs and agents' session folders.
var Code = Globs{
	"**", "!**/*.{[mM][dD],markdown,mdx}", "!specs/**", "!planning/**", "!docs/**",
	"!.agents/sessions/**", "!.claude/sessions/**",
}
