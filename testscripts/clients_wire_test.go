package testscripts

import (
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"
)

var (
	anthropicMessages = wireProtocol{"/v1/messages", writeMessage}
	openAIResponses   = wireProtocol{"/v1/responses", writeResponse}
	chatCompletions   = wireProtocol{"/v1/chat/completions", writeCompletion}
	geminiContent     = wireProtocol{":streamGenerateContent", writeCandidate}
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

func writeResponse(w http.ResponseWriter, _ gjson.Result, reply modelReply) {
	item := object{"type": "message", "id": reply.id, "role": "assistant", "content": []object{{"type": "output_text", "text": "done"}}}
	if call := reply.call; call != nil {
		item = object{"type": "function_call", "call_id": reply.id, "name": call.name, "arguments": toJSON(call.input)}
		if text, freeForm := call.input.(string); freeForm {
			item = object{"type": "custom_tool_call", "call_id": reply.id, "name": call.name, "input": text}
		}
	}
	response := object{"id": reply.id}
	writeEvents(w,
		object{"type": "response.created", "response": response},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": response})
}

func writeCompletion(w http.ResponseWriter, request gjson.Result, reply modelReply) {
	finish, message := "stop", object{"role": "assistant", "content": "done"}
	if call := reply.call; call != nil {
		tool := object{"index": 0, "id": reply.id, "type": "function", "function": object{"name": call.name, "arguments": toJSON(call.input)}}
		if text, freeForm := call.input.(string); freeForm {
			tool = object{"index": 0, "id": reply.id, "type": "custom", "custom": object{"name": call.name, "input": text}}
		}
		finish, message = "tool_calls", object{"role": "assistant", "tool_calls": []object{tool}}
	}
	completion := func(kind, field string) object {
		return object{
			"id": reply.id, "object": kind, "created": 0, "model": request.Get("model").Str,
			"choices": []object{{"index": 0, field: message, "finish_reason": finish}},
		}
	}
	if !request.Get("stream").Bool() {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, toJSON(completion("chat.completion", "message")))
		return
	}
	writeEvents(w, completion("chat.completion.chunk", "delta"))
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func writeCandidate(w http.ResponseWriter, _ gjson.Result, reply modelReply) {
	part := object{"text": "done"}
	if call := reply.call; call != nil {
		part = object{"functionCall": object{"name": call.name, "args": call.input}}
	}
	writeEvents(w, object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 1, "totalTokenCount": 2},
	})
}
