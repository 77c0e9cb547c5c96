"""A loopback server that plays one model-written episode in three APIs, and keeps what tracing SDKs send it.

The model looks up two cities at once, asks the user a question, books a train and says so.
Run it with a command to give that command the server's address as STUB_URL.
"""

import gzip
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TURNS = [
    ("Both cities are needed before choosing.", "I will check both.",
     [("get_weather", {"city": "Lisbon"}), ("get_weather", {"city": "Porto"})]),
    (None, "Lisbon is sunnier. Shall I book the train?", []),
    (None, None, [("book_train", {"to": "Lisbon", "seats": 2})]),
    ("The booking went through.", "Two seats to Lisbon are booked: LX-204.", []),
]
received = []


def turn_for(request):
    seen = json.dumps(request.get("messages") or request["input"])
    index = sum(mark in seen for mark in ("24 C", "Shall I book", "LX-204"))
    reasoning, text, calls = TURNS[index]
    return index, reasoning, text, [(f"call_{index}{n}", *call) for n, call in enumerate(calls)]


def chat(index, reasoning, text, calls):
    message = {"role": "assistant", "content": text}
    if reasoning:
        message["reasoning_content"] = reasoning
    if calls:
        message["tool_calls"] = [
            {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(args)}}
            for id, name, args in calls
        ]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return {"id": f"chatcmpl-{index}", "object": "chat.completion", "created": 1, "model": "stub", "choices": [choice],
            "usage": {"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 13}}


def responses(index, reasoning, text, calls):
    output = []
    if reasoning:
        output.append({"type": "reasoning", "id": f"rs_{index}", "encrypted_content": "c2VhbGVk",
                       "summary": [{"type": "summary_text", "text": reasoning}]})
    if text:
        output.append({"type": "message", "id": f"msg_{index}", "role": "assistant", "status": "completed",
                       "content": [{"type": "output_text", "text": text, "annotations": []}]})
    output += [{"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": json.dumps(args)}
               for id, name, args in calls]
    return {"id": f"resp_{index}", "object": "response", "created_at": 1, "model": "stub", "status": "completed",
            "output": output}


def messages(index, reasoning, text, calls):
    content = [{"type": "thinking", "thinking": reasoning, "signature": f"c2lnbmVk{index}"}] if reasoning else []
    content += [{"type": "text", "text": text}] if text else []
    content += [{"type": "tool_use", "id": id, "name": name, "input": args} for id, name, args in calls]
    return {"id": f"msg_{index}", "type": "message", "role": "assistant", "model": "stub", "content": content,
            "stop_reason": "tool_use" if calls else "end_turn", "usage": {"input_tokens": 9, "output_tokens": 4}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        api = {"completions": chat, "responses": responses, "messages": messages}.get(self.path.split("/")[-1])
        received.append((self.path, body))
        reply = json.dumps(api(*turn_for(json.loads(body))) if api else {}).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_PATCH = do_POST

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
URL = f"http://127.0.0.1:{server.server_port}"

if __name__ == "__main__":
    sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "STUB_URL": URL}))
