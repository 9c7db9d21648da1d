package config

import "regexp"

// Preset is a set of rules that init can switch on. Each rule names the presets that it belongs to.
type Preset struct {
	Name               string
	Always             bool
	Signs, MarkedFiles []string
	Mark               string
}

// PresetKeys are the keys of a [presets.NAME] table.
var PresetKeys = []Key[Preset]{
	{Name: "always", Doc: "Whether every repo gets the preset.", Field: func(p *Preset) any { return &p.Always }},
	{
		Name: "signs", Doc: "Globs on the files and folders by which a repo shows that it needs the preset.",
		Field: func(p *Preset) any { return &p.Signs }, check: func(p *Preset) error { return checkGlobs(p.Signs) },
	},
	{
		Name: "marked_files", Doc: "Globs on files that are a sign only if they hold the mark.",
		Field: func(p *Preset) any { return &p.MarkedFiles }, check: func(p *Preset) error { return checkGlobs(p.MarkedFiles) },
	},
	{
		Name: "mark", Doc: "A regular expression on the text of the marked files.",
		Field: func(p *Preset) any { return &p.Mark }, check: checkMark,
	},
}

func checkMark(p *Preset) error {
	_, err := regexp.Compile(p.Mark)
	return err
}

func (c *Config) addPreset(t table) {
	preset := Preset{Name: t.name}
	if faults := apply(PresetKeys, &preset, t); faults != nil {
		c.Faults = append(c.Faults, faults...)
		return
	}
	c.Presets = append(c.Presets, preset)
}
