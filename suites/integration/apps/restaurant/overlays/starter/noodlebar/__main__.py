import logging

from noodlebar.settings import Settings
from noodlebar.wiring import create_app, open_house

logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
logging.getLogger("werkzeug").setLevel(logging.WARNING)

settings = Settings.from_environment()
house = open_house(settings)
app = create_app(house)
house.start_job_timer()
app.run(host="127.0.0.1", port=settings.port, threaded=True)
