package cli

import "testing"

func TestWrapped(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"one two three", "one two\nthree"},
		{"a → b → c", "a → b →\nc"},
		{"a\nb c\n\nd", "a\nb c\n\nd"},
		{"a specs/coupons b", "a\nspecs/coupons\nb"},
	} {
		if got := wrapped(test.text, 7); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}
