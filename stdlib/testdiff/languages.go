package testdiff

import (
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

// language says how tests are written. Its patterns are matched against statements, and the groups in them give a name.
type language struct {
	extensions    string
	hashComments  bool // comments start with #, and else they are as in C
	regexLiterals bool

	test, group string // the start of a test, and of a set of them
	mark        string // an annotation, which belongs to what follows
	// testMark is the annotation that makes a test of a function, whatever it is called.
	testMark, function string

	// These are looked for in the start of a test or group, and in its annotations.
	skipped, only, table string
	// skips is a statement that skips what it stands in directly: a test, a group or the file.
	skips string
}

const (
	title = `(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|` + "`([^`]*)`)"
	// modifiers are those of it.only.each(…), and callback is the function that follows a title which is no string.
	modifiers = `(?:\.(?:only|skip|todo|fixme|ignore|concurrent|sequential|serial|parallel|fails?|failing))*`
	callback  = `([\w.]+),\s*(?:async\b|function\b|\(\)\s*=>)`
	arguments = `(?:\.(?:each|for|skipIf|runIf)\b|\s*\(\s*(?:` + title + `|` + callback + `|$))`
	// method is a declaration in Java, Kotlin or C#.
	method = `(?:void|fun|Task|def)\s+(?:(\w+)|` + title + `)\s*\(`
	class  = `^(?:[@\[]?[\w.]+(?:\(.*\))?\]?\s+)*(?:class|struct|object)\s+(\w+)`
)

var languages = [...]language{
	{
		extensions: "py", hashComments: true,
		test: `^(?:async\s+)?def\s+(test\w*)`, group: `^class\s+(\w+)`, mark: `^@`,
		skipped: `^@(?:\w+\.)*(?:skip\b|skip[iI]f\(\s*(?:True|1)\s*[,)]|skipUnless\(\s*False\b)|^[^#]*def .*:\s*pytest\.skip\(`,
		table:   `^@(?:\w+\.)*(?:parametrize|parameterized|given)\b`,
		skips:   `^(?:pytest\.skip\(|self\.skipTest\(|raise\s+(?:\w+\.)?SkipTest\b|pytestmark\s*=\s*\[?pytest\.mark\.skip\b|__test__\s*=\s*False)`,
	},
	{
		extensions: "js jsx mjs cjs ts tsx mts cts dart", regexLiterals: true,
		test:    `^(?:await\s+)?(?:Deno\.|t\.)?(?:[xf]?it|x?test|x?specify|testWidgets)` + modifiers + arguments,
		group:   `^(?:test\.)?(?:[xf]?describe|x?context|suite|group)` + modifiers + arguments,
		skipped: `^x|^[\w.]*\.(?:skip\b|todo\b|fixme\b|ignore\b|skipIf\(true\))`, only: `^f|^[\w.]*\.only\b`, table: `^[\w.]*\.(?:each|for)\b`,
		skips: `^(?:(?:this|ctx|context|test)\.(?:skip|fixme)\((?:\)|true\b)|t\.skip\(|(?:\}, )?skip:\s*(?:true\b|["']))`,
	},
	{
		extensions: "go",
		test:       `^func\s+(?:\([^)]*\)\s*)?((?:Test|Fuzz)(?:[A-Z0-9_]\w*)?)\((?:\w+ \*testing\.[TF])?\)|^\w+\.Run\(` + title + `,\s*func\(`,
		skips:      `^(?:\w+(?:\.T\(\))?\.Skip(?:f|Now)?\(|//go:build ignore$)`,
	},
	{
		extensions: "rs", group: `^(?:pub\s+)?mod\s+(\w+)`, mark: `^#\[`,
		testMark: `^#\[(?:\w+::)*(?:test|rstest|test_case)\b`, function: `\bfn\s+(\w+)`,
		skipped: `#\[ignore\b`, table: `^#\[(?:rstest|test_case)\b`,
	},
	{
		extensions: "java kt kts groovy scala", group: class, mark: `^@`,
		test:     `^public\s+void\s+(test\w*)\(\)|^x?(?:test|it)\(` + title,
		testMark: `@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b`, function: method,
		skipped: `^x(?:test|it)\(|@(?:\w+\.)*(?:Disabled|Ignore)\b|@Test\(.*enabled\s*=\s*false`, table: `@ParameterizedTest\b`,
		skips: `^(?:\w+\.)?assume(?:True\(false|False\(true)\b`,
	},
	{
		extensions: "cs", group: class, mark: `^\[`,
		testMark: `^\[(?:.*[\[,]\s*)?(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b`, function: method,
		skipped: `^\[(?:.*\bSkip\s*=|(?:.*[\[,]\s*)?Ignore\b)`, table: `^\[(?:Theory|TestCase|DataTestMethod)\b`,
		skips: `^Assert\.(?:Ignore|Inconclusive|Skip)\(`,
	},
	{
		extensions: "rb", hashComments: true, regexLiterals: true,
		test:    `^(?:[xf]?(?:it|specify|scenario|example)|test)[ (]\s*` + title + `|^def\s+(test_\w+)`,
		group:   `^(?:RSpec\.)?[xf]?(?:describe|context|feature)[ (]\s*(?:` + title + `|([\w:]+))|^class\s+([\w:]+)`,
		skipped: `^(?:RSpec\.)?x|,\s*(?::skip\b|skip:\s*(?:true\b|["']))`, only: `^(?:RSpec\.)?f(?:[^e]|ex|f)|,\s*(?::focus\b|focus:\s*true\b)`,
		skips: `^(?:skip|pending)(?:\(?\s*` + title + `\)?)?$`,
	},
	{
		extensions: "ex exs", hashComments: true, mark: `^@tag\b`,
		test: `^test[ (]\s*` + title, group: `^describe[ (]\s*` + title,
		skipped: `^@tag\s+(?::skip\b|skip:\s*(?:true\b|"))`, skips: `^@(?:module|describe)tag\s+:skip\b`,
	},
	{
		extensions: "php", group: class + `|^describe\(` + title, mark: `^#\[`,
		test:     `^(?:public\s+)?function\s+(test\w*)|^(?:it|test)\(` + title,
		testMark: `^#\[Test\]`, function: `\bfunction\s+(\w+)`,
		skips: `^(?:(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete)\(|\}\)->skip\((?:\)|["']))`,
	},
	{
		extensions: "swift", group: class, mark: `^@`,
		test: `^func\s+(test\w*)\(\)`, testMark: `^@Test\b`, function: `\bfunc\s+(\w+)`,
		skipped: `^@(?:Test|Suite)\(.*\.disabled\((?:\)|"[^"]*"\))`, table: `^@Test\(.*arguments:`, skips: `^throw\s+XCTSkip\(`,
	},
	{
		extensions: "c cc cpp cxx",
		test:       `^(?:TYPED_)?TEST(?:_[FP])?\(\s*(?:DISABLED_)?(\w+),\s*(?:DISABLED_)?(\w+)|^(?:TEST_CASE|SCENARIO)\(\s*` + title,
		skipped:    `\bDISABLED_`, table: `^TEST_P\(`, skips: `^(?:GTEST_)?SKIP\(`,
	},
}

func languageOf(file string) *language {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	for i := range languages {
		if anyof.Word(extension, languages[i].extensions) {
			return &languages[i]
		}
	}
	return nil
}

// Reads reports whether a file is in a language whose tests are known. It may hold none.
func Reads(file string) bool { return languageOf(file) != nil }
