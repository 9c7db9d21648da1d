package install

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"planhooks/runtime/config"
	"planhooks/runtime/host"
	"planhooks/stdlib/files"
)

// limitsMark comes before the seconds that a plugin waits on each event.
const limitsMark = "const limits = "

// setPlugin writes a host's plugin, but not over a file of someone else's.
func setPlugin(old []byte, h *host.Host, inUse []*config.Rule) ([]byte, error) {
	if len(old) > 0 && !isPlugin(old, h) {
		return nil, &files.Error{Text: "planhooks did not write this file; rename it first"}
	}
	limits := map[string]float64{}
	for _, registration := range h.Setup.Events {
		limits[registration.HostName] = limit(h, registration.Event, inUse).Seconds()
	}
	table, err := json.MarshalIndent(limits, "", "  ")
	text := strings.Replace(files.Text([]byte(*h.Setup.Plugin)), limitsMark+"{}", limitsMark+string(table), 1)
	return files.SavedLike(old, text), err
}

func removePlugin(old []byte, h *host.Host) []byte {
	if isPlugin(old, h) {
		return nil
	}
	return old
}

func isPlugin(data []byte, h *host.Host) bool {
	signature, _, _ := strings.Cut(*h.Setup.Plugin, ",")
	return strings.HasPrefix(files.Text(data), signature)
}

// isEdited compares all but the limits, since the host skips a broken plugin in silence.
func isEdited(data []byte, h *host.Host) bool {
	before, after, _ := strings.Cut(files.Text([]byte(*h.Setup.Plugin)), limitsMark+"{}")
	text := files.Text(data)
	return isPlugin(data, h) && (!strings.HasPrefix(text, before) || !strings.HasSuffix(text, after))
}

func pluginHooks(data []byte, h *host.Host) (hooks []Hook) {
	if !isPlugin(data, h) {
		return nil
	}
	_, table, _ := strings.Cut(string(data), limitsMark)
	limits := gjson.Parse(table).Map()
	for _, registration := range h.Setup.Events {
		waits := time.Duration(limits[registration.HostName].Num * float64(time.Second))
		hooks = append(hooks, Hook{HostEvent: registration.HostName, Limit: waits})
	}
	return hooks
}
