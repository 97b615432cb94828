# Written by a language model, to the glossary in api/console/text/de.yaml.

knowledge.answer_unstored: Sluice konnte die Antwort des Modells nicht speichern. Die Ursache steht im Log.
knowledge.changed_meanwhile: Jemand hat das geändert, seit Sie es geöffnet haben. Laden Sie es neu.
knowledge.check_numbers: Vergleichen Sie Zahlen aus {{.Name}} mit dem Original. Eine frühere Version von Sluice hat die Datei gelesen und sie vielleicht verändert.
knowledge.description_empty: Sagen Sie, wann der Skill verwendet werden soll. Ein Modell wählt danach aus.
knowledge.document_name_taken: Die Wissensbasis hat ein Dokument mit diesem Namen. Wählen Sie Ersetzen, oder benennen Sie die Datei um.
knowledge.empty_pages: "Seiten ohne Text wurden ausgelassen: {{.Empty}} von {{.Pages}}. Es können Scans sein."
knowledge.failed_title: Ein Dokument in {{.Name}} konnte nicht verarbeitet werden
knowledge.file_empty: Die Datei ist leer.
knowledge.file_unreadable: Die Datei {{.Name}} ist nicht lesbar. {{.Cause}}
knowledge.front_matter_malformed: Das Front Matter ist nicht lesbar. Setzen Sie einen Wert mit Doppelpunkt oder Klammern in Anführungszeichen. ({{.Cause}})
knowledge.given_up: Sluice konnte die Verarbeitung nicht abschließen. Die Ursache steht im Log.
knowledge.may_be_misread: Eine frühere Version von Sluice hat diese Datei gelesen und dabei vielleicht Zahlen oder Tabellen verändert. Fügen Sie die Datei erneut hinzu, und wählen Sie Ersetzen.
knowledge.name_empty: Geben Sie einen Namen ein.
knowledge.name_taken: Dieser Name ist vergeben. Wählen Sie einen anderen.
knowledge.no_front_matter: "Eine SKILL.md beginnt mit Front Matter: eine Zeile ---, name und description und eine weitere Zeile ---."
knowledge.no_such_agent: Diesen Agenten gibt es nicht.
knowledge.no_such_embedder: Dieses Embedding-Modell gibt es nicht.
knowledge.not_embedded: Die Datei {{.Name}} wird über ihre Wörter gefunden, aber noch nicht über ihre Bedeutung. {{.Cause}}
knowledge.nul_character: Text darf kein NUL-Zeichen enthalten.
knowledge.only_words: Es wurde nur nach Wörtern gesucht, weil das Embedding-Modell nicht befragt werden konnte. {{.Cause}}
knowledge.part_missing: In der Datei fehlt {{.Part}}.
knowledge.part_too_long: Der Teil „{{.Part}}“ ist länger als das Limit von {{.Limit}} Zeichen.
knowledge.query_empty: Geben Sie Wörter für die Suche ein.
knowledge.reader_crashed: Der Prozess, der sie las, ist abgestürzt. Der Grund steht vielleicht im Log von Sluice.
knowledge.reader_killed: Der Prozess, der sie las, wurde beendet, wohl weil der Arbeitsspeicher des Rechners ausging.
knowledge.reading_cut_off: Das Lesen wurde {{.Times}}-mal abgebrochen. Der Grund steht vielleicht im Log von Sluice.
knowledge.required: Dieses Feld ist erforderlich.
knowledge.restored: Sluice wurde aus einer Sicherung wiederhergestellt, in der dieses Dokument noch verarbeitet wurde. Versuchen Sie es erneut.
knowledge.retry_is_futile: Die Datei selbst lässt sich nicht lesen, ein neuer Versuch würde also nicht helfen. Fügen Sie eine reparierte Kopie hinzu.
knowledge.too_many_matches: Mehr als {{.Number}} Abschnitte enthalten alle diese Wörter, und nur ein Teil wurde verglichen. Fügen Sie ein selteneres Wort hinzu.
knowledge.too_many_resources: Dieser Skill hat das Limit von {{.Limit}} Ressourcen erreicht. Löschen Sie zuerst eine.
knowledge.too_many_unread: Die Organisation hat das Limit von {{.Limit}} Dokumenten erreicht, die auf das Lesen warten. Fügen Sie gleich weitere hinzu.
knowledge.tracked_changes: Die Datei enthält nachverfolgte Änderungen und wurde gelesen, als wären alle angenommen.
knowledge.unread_not_searched: "Noch nicht gelesene Dokumente wurden nicht durchsucht: {{.Number}}."
knowledge.will_ask_again: "{{.Cause}} Sluice fragt erneut."
