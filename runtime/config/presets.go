package config

// Preset is a set of rules that init can switch on. Each rule names the presets that it belongs to.
type Preset struct {
	Name  string
	Signs []string
}

// PresetKeys are the keys of a [presets.NAME] table.
var PresetKeys = []Key[Preset]{
	{Name: "signs", Doc: "Files and folders by which a repo shows that it needs the preset.", Field: func(p *Preset) any { return &p.Signs }},
}

func (c *Config) addPreset(t table) {
	preset := Preset{Name: t.name}
	if faults := apply(PresetKeys, &preset, t); faults != nil {
		c.Faults = append(c.Faults, faults...)
		return
	}
	c.Presets = append(c.Presets, preset)
}
