# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
from clinic.views import account, pay, reception, timetable, visits

BLUEPRINTS = [account.blueprint, timetable.blueprint, visits.blueprint, pay.blueprint, reception.blueprint]
