"""Opens a folder's page in Chromium, from a server of our own on loopback."""

import contextlib
import functools
import http.server
import json
import queue
import subprocess
import threading

from PIL import Image

FLAGS = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-sandbox",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder, handler=QuietHandler):
    """Chromium's command line for the folder's index.html."""
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(handler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}/"
            yield ["chromium", *FLAGS, f"--user-data-dir={folder}/profile", address]
        finally:
            server.shutdown()


def screenshot(folder, width, height):
    """The top left of the page."""
    flags = [f"--window-size={width + 120},{height + 300}", "--virtual-time-budget=20000"]
    with served(folder) as command:
        command += [*flags, f"--screenshot={folder}/shot.png"]
        subprocess.run(command, capture_output=True, timeout=120, check=True)
    return Image.open(folder / "shot.png").convert("RGB").crop((0, 0, width, height))


def posted_by_page(folder):
    """The JSON that the page posts, once it has run in real time."""
    posts = queue.SimpleQueue()

    class Handler(QuietHandler):
        def do_POST(self):
            posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with served(folder, Handler) as command, subprocess.Popen(command, **quiet) as browser:
        try:
            return posts.get(timeout=120)
        finally:
            browser.terminate()
