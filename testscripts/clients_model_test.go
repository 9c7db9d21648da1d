package testscripts

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// toolCall is a model's use of a tool. Its input is an object, or for a free-form tool a string,
// or a function that makes it from the conversation so far.
type toolCall struct {
	name  string
	input any
}

// endTurn stands among the calls where the model says "done".
var endTurn toolCall

// modelReply is the next call, or with none the end of the turn.
type modelReply struct {
	call *toolCall
	id   string
}

// wireProtocol is a provider's API: the path of its requests, and how it words a reply.
type wireProtocol struct {
	pathSuffix string
	write      func(w http.ResponseWriter, request gjson.Result, reply modelReply)
}

// scriptedModel makes one call a request, then says "done", and keeps what it was sent.
type scriptedModel struct {
	wire  wireProtocol
	calls []toolCall

	mutex sync.Mutex
	// turns[i] is the whole conversation as it was sent after i calls.
	turns []string
	// asides are requests that offer no tools, such as one for a title.
	asides []string
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || !strings.HasSuffix(r.URL.Path, m.wire.pathSuffix) {
		http.NotFound(w, r)
		return
	}
	request := gjson.ParseBytes(body)
	m.wire.write(w, request, m.next(request))
}

func (m *scriptedModel) next(request gjson.Result) modelReply {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	reply := modelReply{id: fmt.Sprintf("mock_%d", len(m.turns)+len(m.asides))}
	text := strings.Join(stringsIn(request), "\n")
	if request.Get("tools.#").Int() == 0 {
		m.asides = append(m.asides, text)
		return reply
	}
	if len(m.turns) < len(m.calls) && m.calls[len(m.turns)].name != "" {
		reply.call = new(m.calls[len(m.turns)])
		if inputFor, ok := reply.call.input.(func(conversation string) any); ok {
			reply.call.input = inputFor(text)
		}
	}
	m.turns = append(m.turns, text)
	return reply
}

// news counts how often a text reached the model between a turn and the one before it.
func (m *scriptedModel) news(turn int, text string) int {
	count := strings.Count(m.turns[turn], text)
	if turn > 0 {
		count -= strings.Count(m.turns[turn-1], text)
	}
	return count
}

// newLines gives the lines of a turn that the one before it lacks.
func (m *scriptedModel) newLines(turn int) string {
	lines := strings.Split(m.turns[turn], "\n")
	if turn > 0 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(m.turns[turn-1], line) })
	}
	return strings.Join(lines, "\n")
}

func (m *scriptedModel) everHeard(text string) bool {
	return strings.Contains(strings.Join(slices.Concat(m.turns, m.asides), "\n"), text)
}

// stringsIn leaves out the tools' descriptions, which are the client's own words.
func stringsIn(value gjson.Result) (found []string) {
	if value.Type == gjson.String {
		return []string{value.Str}
	}
	if value.Type == gjson.JSON {
		for key, child := range value.ForEach {
			if key.Str != "tools" {
				found = append(found, stringsIn(child)...)
			}
		}
	}
	return found
}
