import logging
import os

from clinic import create_app, jobs

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
logging.getLogger("werkzeug").setLevel(logging.WARNING)

app = create_app()
jobs.start_timer(app, int(os.environ.get("JOB_INTERVAL_MS") or 30_000))
app.run(host="127.0.0.1", port=int(os.environ.get("PORT") or 5000), threaded=True)
