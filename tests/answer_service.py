"""A stand-in for the address at which the NYT publishes past answers. The `nyt` fixture serves it."""

import json
import time
from contextlib import suppress
from datetime import date
from http.server import BaseHTTPRequestHandler

from autordle.wordlists import load

EPOCH = date(2021, 6, 19)


def word_on(day):
    return load("classic_answers")[(day - EPOCH).days % 2315]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        day = date.fromisoformat(self.path[1:11])
        self.server.asked.append(day)
        self.server.before_reply(day)
        good = {"id": 7, "solution": word_on(day), "print_date": str(day)}
        status, headers, body = self.server.faults.pop(0) if self.server.faults else (200, {}, {})
        if status == "drip":
            with suppress(OSError):
                for byte in headers + b"a" * 100:
                    self.wfile.write(bytes([byte]))
                    time.sleep(0.02)
            return
        self.send_response(404 if day in self.server.gap else status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(good | body).encode())

    def log_message(self, *_):
        pass
