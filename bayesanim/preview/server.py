"""Serves the page and its pictures to this machine alone, and nothing else."""

import logging
import re
import threading
from pathlib import Path
from typing import Any

from flask import Flask, abort, render_template, request
from werkzeug.serving import make_server

from ..scenario.errors import ScenarioError
from .session import Session

HOST = "127.0.0.1"


def application(path: Path) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=".")
    app.config["TRUSTED_HOSTS"] = [HOST, "localhost"]  # A page that points its own name here is refused.
    session, drawing = Session(path), threading.Lock()
    session.state()

    @app.get("/")
    def page() -> str:
        return render_template("page.html", name=path.name)

    @app.get("/state")
    def state() -> dict[str, Any]:
        with drawing:
            return session.state()

    @app.get("/view")
    def view() -> dict[str, Any]:
        moved = request.args.to_dict()
        figure, step = moved.pop("figure", ""), moved.pop("step", "")
        with drawing:
            if not session.scenario or figure not in session.scenario.figures:
                abort(404)
            known = set(moved) <= {control.key for control in session.controls}
            if not (
                known
                and re.fullmatch(r"[0-9]{0,6}", step)
                and all(re.fullmatch(r"[\w.+-]{1,40}", v) for v in moved.values())
            ):
                abort(400)
            return session.view(figure, int(step) if step else None, moved)

    return app


def serve(path: Path, port: int) -> None:
    if not path.is_file():
        raise ScenarioError.about(path, "is not a file; write one with `bayesanim new`")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(HOST, port, application(path), threaded=True)
    print(f"Previewing {path} at http://{HOST}:{server.port}/ (Ctrl-C ends it)", flush=True)
    server.serve_forever()
