"""A chat API on loopback that answers as it is told, and a paper in which the rules miss what its model finds."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kg import Paper

RULES = "rules"
WITH_MODEL = "rules,llm"

SET_UP = "All runs use 8 NVIDIA H100 GPUs and the Harbor-7B model."
TIMING = "Weft finishes a step in 41 ms."
PAPER = Paper(
    arxiv_id="2401.00001",
    title="Weft: Fused Attention Kernels",
    abstract=f"We present Weft, a kernel library. Weft is 2.5x faster than cuBLAS. {SET_UP} {TIMING}",
)
ROW = {
    "quote": TIMING,
    "figure": "41 ms",
    "whose": "own",
    "cards": ["H100"],
    "gpus": "8",
    "workloads": ["Harbor-7B"],
    "other_quotes": [SET_UP],
}
GOOD = json.dumps({"figures": [ROW], "names": []})


def others(count):
    """More papers for which `GOOD` holds."""
    return [
        Paper(
            arxiv_id=f"2402.{number:05}", title=f"Study {number}", abstract=f"We time case {number}. {SET_UP} {TIMING}"
        )
        for number in range(1, count + 1)
    ]


def by_model(findings):
    return [each for each in (*findings.links, *findings.results) if each.is_by_model]


def completion(content, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 900, "completion_tokens": 50}}, {}


def refusal(status, message="", **headers):
    return status, {"error": {"message": message}}, {name.replace("_", "-"): value for name, value in headers.items()}


class ChatServer:
    """It gives the answers of `script` in turn, and then `usual`. An answer may be a function of the request."""

    def __init__(self):
        self.script, self.usual = [], completion(GOOD)
        self.requests, self.headers, self.paths = [], [], []
        self.closing = threading.Event()
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                owner.headers.append(self.headers)
                owner.paths.append(self.path)
                owner.requests.append(request)
                answer = owner.script.pop(0) if owner.script else owner.usual
                status, body, headers = answer(request) if callable(answer) else answer
                content = (body if isinstance(body, str) else json.dumps(body)).encode()
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.host}/v1"

    def hang(self, request):
        self.closing.wait(120)
        return completion(GOOD)

    @property
    def texts(self):
        return [request["messages"][-1]["content"].partition("<text>")[2] for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()
