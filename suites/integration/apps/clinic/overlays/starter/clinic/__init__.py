"""Willow Lane Clinic's booking site."""

import os

from flask import Flask, render_template

from clinic import accounts, clock, db, seed
from clinic.errors import Refusal
from clinic.views import BLUEPRINTS


def create_app(database_path: str | None = None) -> Flask:
    app = Flask(__name__)
    app.config["DATABASE_PATH"] = database_path or os.environ.get("DATABASE_PATH") or "instance/clinic.db"
    app.config["MAX_CONTENT_LENGTH"] = 256 * 1024
    app.add_template_filter(clock.display, "when")
    app.add_template_global(accounts.signed_in, "signed_in")
    app.register_error_handler(Refusal, show_refusal)
    app.add_url_rule("/health", "health", lambda: "ok")
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)

    db.init_app(app)
    with app.app_context():
        seed.fill_if_empty()
    return app


def show_refusal(refusal: Refusal) -> tuple[str, int]:
    template = "sign_in.html" if refusal.status == 401 else "refused.html"
    return render_template(template, message=str(refusal)), refusal.status
