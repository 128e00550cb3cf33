from clinic.views import account, reception, timetable, visits

BLUEPRINTS = [account.blueprint, timetable.blueprint, visits.blueprint, reception.blueprint]
