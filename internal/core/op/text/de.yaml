# Written by a language model, to the glossary in api/console/text/de.yaml.

op.database_unreachable: Sluice erreicht seine Datenbank nicht. Versuchen Sie es gleich noch einmal.
op.disk_full: Der Datenträger der Datenbank von Sluice ist voll. Sluice arbeitet weiter, sobald der Betreiber Platz geschaffen hat.
op.date_malformed: Geben Sie ein Datum wie 2026-01-31 oder eine Zeit mit Zone wie 2026-01-31T09:00:00Z an.
op.either: "{{.One}} oder {{.Other}}"
op.empty: Dieses Feld ist erforderlich.
op.end_before_start: Das Ende muss nach dem Anfang liegen.
op.expected.above: Die Zahl muss größer als {{.Limit}} sein.
op.expected.max_items: Zu viele Einträge. Erlaubt sind höchstens {{.Limit}}.
op.expected.max_length: Zu lang. Erlaubt sind höchstens {{.Limit}} Zeichen.
op.expected.maximum: Die Zahl darf höchstens {{.Limit}} sein.
op.expected.min_items: Zu wenige Einträge. Das Minimum ist {{.Limit}}.
op.expected.min_length: Zu kurz. Nötig sind mindestens {{.Limit}} Zeichen.
op.expected.minimum: Die Zahl muss mindestens {{.Limit}} sein.
op.expected.one_of: "Wählen Sie einen dieser Werte: {{.Limit}}."
op.file_too_large: Die Datei überschreitet das Limit von {{.Limit}} MiB.
op.internal_error: In Sluice ist ein unerwarteter Fehler aufgetreten. Die Ursache steht im Log.
op.invalid_value: Das ist kein gültiger Wert für dieses Feld.
op.needs_permission: Das erfordert die Berechtigung {{.Permission}}.
op.not_an_object: Die Anfrage muss ein JSON-Objekt sein.
op.nul_character: Text darf kein NUL-Zeichen enthalten.
op.only_deployment_admin: Das kann nur der Administrator der Installation.
op.only_person: Das kann nur eine angemeldete Person, kein API-Schlüssel und kein MCP-Client.
op.rate_limited: Das Limit an {{.Things}} pro Minute ({{.Limit}}) ist überschritten. Versuchen Sie es gleich noch einmal.
op.rate_of_registrations: Registrierungen
op.rate_of_requests: Anfragen
op.rate_of_tool_calls: Tool-Aufrufen
op.request_ended: Die Anfrage endete, bevor sie erledigt war.
op.request_unreadable: "Die Anfrage lässt sich nicht lesen: {{.Cause}}."
op.required: Dieses Feld ist erforderlich.
op.sign_in_first: "Melden Sie sich an, oder senden Sie einen API-Schlüssel als \"Authorization: Bearer <key>\"."
op.too_many_values: Die Anfrage enthält zu viele Werte. Senden Sie eine Datei mit wenigen Feldern.
op.unknown_field: Dieses Feld gibt es nicht.
