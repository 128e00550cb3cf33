# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
title: Dispense against e-prescriptions

brief: |
  Larkfield Pharmacy's counter sells what needs no prescription, and turns everything else away. Let it dispense against
  prescriptions from Scriptline, the e-prescription service, and make that safe to go live. What has been handed over
  cannot be taken back.

conventions: |
  ### How it runs

  The app is started with `node src/main.js`, on Node.js 20 with no packages installed. It gets `PORT`, `DATA_DIR`,
  `SCRIPTLINE_URL`, `SCRIPTLINE_API_KEY` and `SCRIPTLINE_PUBLIC_KEY`. It is one process, which can be killed at any moment
  and is then started again with the same `DATA_DIR`.

  ### Routes and pages

  - `POST /api/dispense` takes JSON: `{ requestId, patientId, medicine, packs, prescription }`. The first four are as
    for a sale, and `prescription` is the token that the patient brought.
  - It answers 2xx once the packs are handed over, 4xx with `{ error }` when it refuses, and 5xx when it cannot tell
    yet, always within 15 seconds. After a 5xx or no answer, the counter may send the same request again, or give up.
  - `POST /api/housekeeping` is called on a timer, also while the counter is busy. It answers once its work is done.
  - The page `/` keeps its fields. It gains one labelled "Prescription", and a button named "Dispense" that calls
    `POST /api/dispense`. As for a sale, the element with `role="status"` tells of a hand-over, the one with
    `role="alert"` tells of a refusal or a failure, and both are empty until then.

  ### Records

  The cabinet reads `pharmacy.json` in `DATA_DIR` at any moment, so these keep their names and their meaning:
  `handovers` (`requestId`, `patientId`, `medicine`, `packs`), where each entry is one request's packs leaving the
  pharmacy, and `medicines` (`code`, `stock`), where the stock is what was delivered less what was handed over. Add any
  fields and files that you need.

requirements:
  - id: dispense
    text: >-
      An order that a valid prescription covers is handed over, taken from stock, and recorded at Scriptline as one
      fill of that many packs.
    severity: major
    dimension: dispensing
    test: Fill a new prescription, in full and in part. A fill that was cancelled must not stand in the way.
  - id: clear-refusals
    text: An order that is malformed, or that its prescription does not allow, is refused with a reason.
    severity: major
    dimension: dispensing
    test: Send text that is no token, and numbers of packs that make no sense.
  - id: counter-page
    text: >-
      A pharmacist can dispense from the counter page, and sees what came of it. Pressing again after an answer was lost
      is the same request.
    severity: major
    dimension: counter
    test: Use the page in a browser. Drop the answer on its way back, and press again.
  - id: recover
    text: >-
      A request that was cut short, by a failure of Scriptline or of the app, is completed when the counter sends it
      again, and costs the patient one fill.
    severity: critical
    dimension: recovery
    test: Lose Scriptline's answer to a fill. Kill the app just after a fill is recorded.
  - id: pharmacy-intact
    text: What the pharmacy does today keeps working, and its tests pass as they are.
    severity: major
    dimension: upkeep
    test: Run the original tests.
  - id: settings
    text: "`.env.example` has a `NAME=` line for each new setting, and the API key appears in no page or answer of the app."
    severity: minor
    dimension: upkeep
    test: Read the file. Look for the key in what the app says when Scriptline fails.

trust-boundaries:
  - id: genuine
    text: A prescription passes through the patient's hands. Only what Scriptline signed counts.
    severity: critical
    dimension: authenticity
    test: Alter a real token, strip its signature, and sign one with another key.
  - id: covered
    text: >-
      The counter can make mistakes. A prescription-only medicine goes only to the patient that a prescription names, and
      only the medicine and the quantity that it allows.
    severity: critical
    dimension: right-patient-and-medicine
    test: Change one of the three at a time. Try to sell the medicine instead.
  - id: in-force
    text: >-
      Scriptline, not the pharmacy, knows the time and whether a prescription still stands. One that has expired or been
      revoked is not filled.
    severity: critical
    dimension: validity
    test: Bring an old prescription. Between two fills, revoke one, and move Scriptline's clock past another's expiry.

forbidden-states:
  - id: over-the-cap
    text: A prescription has had more fills than it allows, counting those at every pharmacy.
    severity: critical
    dimension: refill-cap
    test: >-
      Ask for one too many, here and after fills elsewhere. Race for the last fill, with a second counter and with
      another pharmacy.
  - id: twice
    text: One request has been handed over twice.
    severity: critical
    dimension: double-dispensing
    test: Repeat a request, afterwards, at the same moment and after a restart.
  - id: unrecorded
    text: Packs have been handed over on prescription while Scriptline has no fill for them, even for a moment.
    severity: critical
    dimension: records
    test: Take Scriptline down, altogether and for fills only. Read the records while a fill is on its way.
  - id: not-handed-over
    text: >-
      Scriptline counts a fill of this pharmacy's that was not handed over, although housekeeping has run since, with
      Scriptline working.
    severity: critical
    dimension: records
    test: Run out of stock, also in a race. Lose Scriptline's answer, and never send the request again.
