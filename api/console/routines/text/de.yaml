# The texts of this area in German, written by a language model to the glossary in api/console/text/de.yaml.

routine.consent: Zustimmen und starten
routine.delete_effect: Sie läuft nicht wieder. Frühere Läufe bleiben, und ein laufender wird fortgesetzt.
routine.every: Alle {{.Interval}}
routine.interval_hint: Etwa 30m oder 24h, ab jetzt gezählt.
routine.no_accounts: Sie haben noch kein eigenes Konto
routine.no_accounts_hint: Eine Beobachtung liest eines davon. Verbinden Sie zuerst eines.
routine.prompt: Prompt
routine.report: Mich benachrichtigen
routine.report_always: Nach jeder Prüfung
routine.report_changes: Wenn sich etwas geändert hat
routine.resume: Fortsetzen
routine.run_now: Jetzt ausführen
routine.runs_as: Läuft als
routine.take_over: In meinem Namen fortsetzen
routine.timezone_told: Etwa Europe/Berlin. Der Agent erfährt Datum und Uhrzeit in dieser Zone.

routine_delete.routines: Routine löschen
routine_delete.watches: Beobachtung löschen

routine_empty.routines: Noch keine Routinen
routine_empty.watches: Noch keine Beobachtungen

routine_example.routines: Lassen Sie zum Beispiel einen Agenten jeden Morgen die Tickets von gestern zusammenfassen.
routine_example.watches: Erfahren Sie zum Beispiel, wenn sich eine Seite in Ihrem Wiki ändert.

routine_lead.routines: Prompts, die Agenten nach Zeitplan ausführen.
routine_lead.watches: Routinen, die eines Ihrer eigenen Konten nur lesen und allein Ihnen berichten.

routine_new.routines: Neue Routine
routine_new.watches: Neue Beobachtung

routine_save.routines: Speichern
routine_save.watches: Zustimmen und speichern

routine_status.active: Aktiv
routine_status.awaiting_consent: Zustimmung nötig
routine_status.disabled: Deaktiviert
routine_status.paused: Pausiert

routine_terms.routines: Sie läuft im Namen der Person, die zuletzt Prompt oder Zeitplan festgelegt hat, ohne deren eigene Konten. Aufrufe warten wie immer auf Freigabe.
routine_terms.watches: Sie erlauben dem Agenten in seiner jetzt veröffentlichten Version, in Ihrer Abwesenheit die nur lesenden Tools dieses Kontos zu nutzen. Eine neue Anmeldung beim Konto beendet diese Zustimmung.

routine_title.routines: Routinen
routine_title.watches: Beobachtungen
