package testdiff

import (
	"fmt"
	"strings"
	"testing"
)

func describe(found []Weakening) string {
	var parts []string
	for _, one := range found {
		parts = append(parts, fmt.Sprintf("%s %s", one.How, one.Name))
	}
	return strings.Join(parts, ", ")
}

const python = `import pytest

class TestCart:
    def test_sum(self):
        """def test_in_prose():"""
        assert total([1]) == 1

    @pytest.mark.parametrize(
        "n", [1, 2],
    )
    async def test_many(
        self, n,
    ):
        assert total([n])

def test_tax():
    assert tax(10) == 2
`

const script = `describe('cart', () => {
  it('adds', async ({ page }) => {
    expect(add(1, 2)).toMatch(/['{]/)
  })
  it.each([
    [1, 'a'],
  ])('maps %s', (n) => {
    expect(map(n)).toBe(1)
  })
  test(
    "has a long title",
    () => { run() },
  )
})
it('stands alone', () => { expect(alone()).toBe(1) })
`

const golang = "package a\n\nfunc TestMain(m *testing.M) {}\n\nfunc TestSum(t *testing.T) {\n\tsrc := `\nfunc TestQuoted(t *testing.T) {`\n" +
	"\tt.Run(\"empty\", func(t *testing.T) {\n\t\tcheck(t)\n\t})\n}\n\nfunc TestTax(t *testing.T) { tax(t) }\n"

func TestEdits(t *testing.T) {
	for _, file := range []struct {
		path, text, names string
		edits             [][3]string // old, new, what is weakened
	}{
		{"test_a.py", python, "test_sum test_many test_tax", [][3]string{
			{"test_sum", "test_total", ""},
			{"TestCart", "TestBasket", ""},
			{"def test_tax():\n    assert tax(10) == 2", "def test_vat():\n    check_all()", ""},
			{"def test_tax():\n    assert tax(10) == 2", "", "removed test_tax"},
			{"def test_tax():\n    assert", "# def test_tax():\n#    assert", "removed test_tax"},
			{"def test_tax", "def _test_tax", "removed test_tax"},
			{"def test_tax", "@pytest.mark.skip(\n  reason='x')\ndef test_vat", "skipped test_vat"},
			{"def test_tax", "@pytest.mark.skipif(WINDOWS, reason='x')\ndef test_tax", ""},
			{"def test_tax", "@pytest.mark.skipif(\n    True, reason='x')\ndef test_tax", "skipped test_tax"},
			{"    @pytest", "    @unittest.skip('x')\n    @pytest", "skipped test_many"},
			{"        assert total([n])", "        pytest.skip('x')", "skipped test_many"},
			{"    assert tax", "    if WINDOWS:\n        pytest.skip('x')\n    assert tax", ""},
			{"class ", "@pytest.mark.skip\nclass ", "skipped test_sum, skipped test_many"},
			{"import pytest", "pytestmark = pytest.mark.skip", "skipped test_sum, skipped test_many, skipped test_tax"},
			{"import pytest", "@pytest.mark.skip\ndef test_new(): pass", ""},
		}},
		{"a.test.ts", script, "adds maps %s has a long title stands alone", [][3]string{
			{"'adds'", `"sums"`, ""},
			{"it('adds'", "it.skip('adds'", "skipped adds"},
			{"it('adds'", "xit('adds'", "skipped adds"},
			{"it('adds'", "it.skipIf(slow)('adds'", ""},
			{"it('adds',", "it('adds', { skip: true },", "skipped adds"},
			{"it('adds'", "it.only('adds'", "narrowed adds"},
			{"describe(", "fdescribe(", "narrowed cart"},
			{"describe(", "describe.skip(", "skipped adds, skipped maps %s, skipped has a long title"},
			{"it.each", "it.skip.each", "skipped maps %s"},
			{"    expect(add", "    test.skip()\n    expect(add", "skipped adds"},
			{"    expect(add", "    test.skip(isMobile, 'x')\n    if (slow)\n      this.skip()\n    expect(add", ""},
			{"it('stands alone', () => { expect(alone()).toBe(1) })", "/* it('stands alone', () => {}) */", "removed stands alone"},
		}},
		{"a_test.go", golang, "TestSum empty TestTax", [][3]string{
			{"{ tax(t) }", `{ t.Skip("x"); tax(t) }`, "skipped TestTax"},
			{"\t\tcheck", "\t\tt.SkipNow()\n\t\tcheck", "skipped empty"},
			{"\tsrc", "\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tsrc", ""},
			{"package a", "//go:build ignore\n\npackage a", "skipped TestSum, skipped empty, skipped TestTax"},
			{"func TestTax", "func testTax", "removed TestTax"},
		}},
		{"lib.rs", "fn f<'a>(s: &'a str) {}\nmod tests {\n    #[tokio::test]\n    async fn sums() { f() }\n    fn help() {}\n}", "sums", [][3]string{
			{"    async", "    #[ignore = \"x\"]\n    async", "skipped sums"},
			{"    async", "    #[cfg_attr(miri, ignore)]\n    async", ""},
			{"#[tokio::test]", "", "removed sums"},
		}},
		{"ATest.java", "class ATest {\n  @Test\n  void sums() { a(); }\n  @Test public void taxes() { b(); }\n  void help() {}\n}", "sums taxes", [][3]string{
			{"  @Test\n", "  @Disabled(\"x\")\n  @Test\n", "skipped sums"},
			{"  @Test\n", "  @DisabledOnOs(WINDOWS)\n  @Test\n", ""},
			{"class", "@Ignore public class", "skipped sums, skipped taxes"},
		}},
		{"ATests.cs", "public class A\n{\n  [Fact]\n  public async Task Sums()\n  {\n    a();\n  }\n}", "Sums", [][3]string{
			{"[Fact]", `[Fact(Skip = "x")]`, "skipped Sums"},
			{"a();", "Assert.Ignore();", "skipped Sums"},
		}},
		{"a_spec.rb", "RSpec.describe Cart do\n  it 'sums' do\n    a\n  end\nend", "sums", [][3]string{
			{"it ", "xit ", "skipped sums"},
			{"it ", "fit ", "narrowed sums"},
			{"    a", "    skip 'x'", "skipped sums"},
			{"    a", "    skip 'x' if slow?", ""},
		}},
		{"a_test.exs", "defmodule A do\n  test \"sums\" do\n    a\n  end\nend", "sums", [][3]string{{"  test", "  @tag :skip\n  test", "skipped sums"}}},
		{"ATest.php", "class A {\n  public function testSums(): void\n  {\n    a();\n  }\n}", "testSums", [][3]string{
			{"a();", "$this->markTestSkipped();", "skipped testSums"},
		}},
		{"ATests.swift", "final class A {\n  func testSums() throws {\n    a()\n  }\n}", "testSums", [][3]string{{"a()", "throw XCTSkip()", "skipped testSums"}}},
		{"a_test.cc", "TEST_F(Cart, Sums) {\n  a();\n}", "Cart.Sums", [][3]string{{"Sums", "DISABLED_Sums", "skipped Cart.Sums"}}},
		{"notes.md", python, "", nil},
	} {
		if got := strings.Join(Names(file.path, file.text), " "); got != file.names {
			t.Errorf("%s has %q, want %q", file.path, got, file.names)
		}
		for _, edit := range file.edits {
			updated := strings.Replace(file.text, edit[0], edit[1], 1)
			for _, text := range []string{updated, "\uFEFF" + strings.ReplaceAll(updated, "\n", "\r\n")} {
				if got := describe(Compare([]File{{file.path, file.text, text}})); got != edit[2] || updated == file.text {
					t.Errorf("%s, %q: got %q, want %q", file.path, edit[1], got, edit[2])
				}
			}
		}
	}
}

func TestSeveralTests(t *testing.T) {
	const one, two, other = "def test_one():\n  assert f(1) == 1\n", "def test_two():\n  assert f(2) == 4\n", "def test_other():\n  login()\n"
	for name, c := range map[string]struct {
		files []File
		want  string
	}{
		"moved":             {[]File{{"a.py", one + two, one}, {"b.py", "", two}}, ""},
		"moved and renamed": {[]File{{"a.py", one + two, one}, {"b.py", "", strings.Replace(two, "two", "square", 1)}}, ""},
		"moved and skipped": {[]File{{"a.py", two, ""}, {"b.py", "", "@skip\n" + two}}, "skipped test_two"},
		"a namesake stays":  {[]File{{"a.py", two, ""}, {"b.py", two, two + other}}, "removed test_two"},
		"new elsewhere":     {[]File{{"a.py", one + two, two + other}}, "removed test_one"},
		"made a table":      {[]File{{"a.py", one + two, "@pytest.mark.parametrize('n', N)\ndef test_all(n):\n  g(n)\n"}}, ""},
		"skipped before":    {[]File{{"a.py", "@skip\n" + one, ""}}, ""},
	} {
		if got := describe(Compare(c.files)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(python, script)
	f.Add(golang, "@a(\n/*")
	f.Fuzz(func(t *testing.T, old, updated string) {
		for _, l := range languages {
			path := "a." + strings.Fields(l.extensions)[0]
			Compare([]File{{path, old, updated}})
			if found := Compare([]File{{path, old, "\n" + strings.TrimLeft(old, "\uFEFF")}}); len(found) > 0 && old[0] > ' ' {
				t.Errorf("a blank line weakens %v", found)
			}
		}
	})
}
