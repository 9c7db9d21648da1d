//go:build linux

package testscripts

import (
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"
)

var (
	anthropicMessages = wireProtocol{"/v1/messages", writeMessage}
)

// writeEvents sends server-sent events, each named by its type if it has one.
func writeEvents(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", toJSON(event))
	}
}

func writeMessage(w http.ResponseWriter, request gjson.Result, reply modelReply) {
	stop, block, delta := "end_turn", object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "done"}
	if call := reply.call; call != nil {
		stop, block = "tool_use", object{"type": "tool_use", "id": "toolu_" + reply.id, "name": call.name, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": toJSON(call.input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	writeEvents(w,
		object{"type": "message_start", "message": object{
			"id": "msg_" + reply.id, "type": "message", "role": "assistant",
			"model": request.Get("model").Str, "content": []any{}, "usage": usage,
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"})
}
