# Written by a language model, to the glossary in api/console/text/de.yaml.

routine.account_deleted: Das zugehörige Konto wurde gelöscht.
routine.failed_title: "{{.Name}} ist fehlgeschlagen"
routine.firing_failed: Der letzte Lauf ließ sich wegen eines Fehlers in Sluice nicht starten. Zum nächsten Termin wird es erneut versucht. Die Ursache steht im Log von Sluice.
routine.name_empty: Geben Sie einen Namen ein.
routine.needs_consent: Diese Beobachtung braucht zuerst die Zustimmung ihres Inhabers, unter {{.Link}}
routine.new_sign_in: Ihr Konto hat eine neue Anmeldung, ein neues Token oder eine neue URL. Das deckt Ihre Zustimmung nicht ab.
routine.not_yours: Diese Routine gehört jemand anderem. Sie zu ändern erfordert die Berechtigung {{.Scope}}.
routine.prompt_empty: Schreiben Sie, was der Agent tun soll.
routine.ran_as: Sie lief als {{.Name}}. {{.Cause}}
routine.report_body: Öffnen Sie ihn, um das Ergebnis der Prüfung zu lesen.
routine.report_title: "{{.Name}} hat einen Bericht"
routine.runner_lost_access: Die Person, in deren Namen sie läuft, darf den Agenten nicht mehr nutzen.
routine.schedule_failed: Der Zeitplan ließ sich nicht einrichten. Läufe starten daher womöglich zu den früheren Zeiten oder gar nicht. Sluice versucht es weiter, und die Ursache steht im Log.
routine.stopped_title: "{{.Name}} wurde gestoppt"
routine.too_many: Die Organisation hat das Limit von 1.000 Routinen und Beobachtungen erreicht. Löschen Sie zuerst eine davon.
routine.unreadable: Der gespeicherte Prompt oder Bericht lässt sich nicht lesen. Geben Sie den Prompt erneut ein.
routine.watch_changed: Die Beobachtung wurde inzwischen geändert. Lesen Sie sie erneut.
