package spelling

import "testing"

func TestUnknown(t *testing.T) {
	valid := []string{"on", "matcher", "timeout", "git"}
	for name, want := range map[string]string{
		"macher": `unknown key "macher"; did you mean "matcher"?`,
		"TIME":   `unknown key "TIME"; did you mean "timeout"?`,
		"om":     `unknown key "om"; did you mean "on"?`,
		"io":     `unknown key "io"; choose from on, matcher, timeout, git`,
		"ｂｌｏｃｋ":  `unknown key "ｂｌｏｃｋ"; choose from on, matcher, timeout, git`,
	} {
		if got := Unknown("key", name, valid).Error(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
