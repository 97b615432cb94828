# The texts of this area in German, written by a language model to the glossary in api/console/text/de.yaml.

done.deleted: Gelöscht.
done.uploaded: Hochgeladen. Jedes Dokument ist auffindbar, sobald es gelesen wurde.

materials.add: Hinzufügen
materials.create: Erstellen
materials.delete: Löschen
materials.delete_agents: Diese Agenten binden es ein. Sie laufen ohne es weiter, und vor der nächsten Veröffentlichung muss es abgewählt werden.
materials.delete_hint: Das lässt sich nicht rückgängig machen.
materials.description: Beschreibung
materials.details: Details
materials.edit: Bearbeiten
materials.other_agents:
  one: "{{.Count}} Agent, den Sie nicht sehen"
  other: "{{.Count}} Agenten, die Sie nicht sehen"
materials.source: So, wie das Modell es liest
materials.text: Text
materials.unused: Noch kein Agent
materials.used_by: Verwendet von

material_lead.collection: Dokumente, die Agenten durchsuchen und in ihren Antworten zitieren.
material_lead.context: Feste Angaben, die Agenten in jedem Lauf bekommen oder bei Bedarf lesen.
material_lead.project: Unterhaltungen mit gemeinsamen Anweisungen und einem Standardagenten.
material_lead.skill: Vorgehensweisen, die ein Agent lädt, wenn eine Aufgabe sie verlangt.

material_empty.collection: Noch keine Wissensbasen
material_empty.context: Noch keine Kontextdateien
material_empty.project: Noch keine Projekte
material_empty.skill: Noch keine Skills

material_example.collection: Sammeln Sie darin ein Handbuch, Richtlinien oder Anleitungen, und binden Sie sie im Entwurf eines Agenten ein.
material_example.context: Schreiben Sie einmal auf, was mehrere Agenten wissen müssen, etwa Ihren Tonfall oder ein Glossar.
material_example.project: Ein Projekt hält die Unterhaltungen zu einem Vorhaben zusammen. Sie sehen Ihre eigenen und die mit Ihnen geteilten.
material_example.skill: Schreiben Sie die Schritte einer Aufgabe auf, etwa einer Erstattung, oder importieren Sie eine SKILL.md.

material_description.collection: Optional. Was sie abdeckt, damit das Modell weiß, wann es darin suchen soll.
material_description.context: Optional. Wird die Datei bei Bedarf gelesen, wählt das Modell danach aus.
material_description.project: "Optional. Für Menschen: Das Modell erfährt sie nicht."
material_description.skill: Wann er zu verwenden ist. Mehr weiß das Modell nicht, bevor es den Skill lädt.

material_sharing.collection: Das bestimmt, wer die Wissensbasis sieht, durchsucht und einbindet. Für alle anderen findet ein Agent darin nichts.
material_sharing.context: Das bestimmt, wer die Kontextdatei sieht und einbindet. Für alle anderen arbeitet ein Agent ohne sie.
material_sharing.project: Das bestimmt, wer das Projekt sieht, seine Anweisungen liest und darin Unterhaltungen beginnt. Die Liste jeder Person enthält nur ihre eigenen.
material_sharing.skill: Das bestimmt, wer den Skill sieht und einbindet. Für alle anderen arbeitet ein Agent ohne ihn.

material_deletion.collection: Alle ihre Dokumente werden mit ihr gelöscht.
material_deletion.context: Ab jetzt bekommt kein Lauf mehr ihren Text.
material_deletion.project: Seine Unterhaltungen bleiben im Chat und gehen ohne seine Anweisungen weiter.
material_deletion.skill: Seine Ressourcen werden mit ihm gelöscht.

skills.add_resource: Ressource hinzufügen
skills.body: Schritte
skills.body_hint: In Markdown. Das Modell liest das, sobald es den Skill gewählt hat.
skills.front_matter: Front Matter der importierten Datei
skills.import: Eine SKILL.md importieren
skills.import_hint: Name und Beschreibung kommen aus dem Front Matter, und alle können ihn verwenden. Oder schreiben Sie unten einen Skill.
skills.import_submit: Importieren
skills.no_resources: Dieser Skill hat keine Ressourcen.
skills.resource_deletion: Das Modell kann sie nicht mehr lesen, auch wenn die Schritte des Skills sie noch nennen.
skills.resource_file: Oder eine Textdatei
skills.resource_file_hint: Ohne Namen oben gilt der Name der Datei.
skills.resource_name_hint: So, wie die Schritte sie nennen, etwa references/rates.md. Sie ersetzt eine gleichnamige.
skills.resources: Ressourcen
skills.resources_hint: Nachschlagetexte und Vorlagen, die das Modell lesen kann. Sie werden nie ausgeführt.

context_files.body_hint: Eine Änderung erreicht den nächsten Lauf jedes Agenten, der die Datei einbindet.
context_files.mode: Wann das Modell sie bekommt

context_mode_hint.inject: Alles kommt in die Anweisungen, also fassen Sie sich kurz.
context_mode_hint.link: Das Modell erfährt ihren Namen und liest sie, wenn es sie braucht.

bases.all_documents: Alle Dokumente
bases.model: Embedding-Modell
bases.model_hint: Damit sucht Sluice auch nach Bedeutung, und jedes Dokument und jede Anfrage wird dorthin gesendet. Ein Admin fügt eines unter Modelle hinzu.
bases.no_hits: Keine Treffer
bases.no_hits_hint: Versuchen Sie andere Wörter, so wie sie in den Dokumenten stünden.
bases.no_model: "Keines: nur nach Wörtern suchen"
bases.search: Suchen
bases.search_label: Suchen wie ein Agent
bases.search_placeholder: Wörter oder eine Frage

documents.add: Dokumente hinzufügen
documents.add_hint: Text, Markdown, HTML, CSV, PDF oder Word (.docx), je bis 10 MiB. Ein gescanntes PDF braucht zuerst eine Texterkennung.
documents.added: Hinzugefügt
documents.choose: Wählen Sie eine oder mehrere Dateien.
documents.count:
  one: "{{.Count}} Dokument"
  other: "{{.Count}} Dokumente"
documents.deletion: Ab jetzt findet es keine Suche mehr. Was Unterhaltungen schon zitiert haben, bleibt dort.
documents.empty: Noch keine Dokumente
documents.empty_hint: Jedes Dokument wird in Abschnitte geteilt, die eine Suche findet und zitiert.
documents.line: Zeile {{.Line}}
documents.lines: Zeilen {{.First}}–{{.Last}}
documents.not_added: "{{.Name}} wurde nicht hinzugefügt."
documents.page: Seite {{.Page}}
documents.passage: Abschnitt {{.Number}}
documents.passages:
  one: "{{.Count}} Abschnitt"
  other: "{{.Count}} Abschnitte"
documents.progress: "{{.Done}} von {{.Total}}"
documents.replace: Gleichnamige Dokumente ersetzen
documents.retry: Erneut versuchen
documents.too_many: "Nichts wurde hinzugefügt: Zusammen überschreiten diese Dateien das Limit von {{.Limit}} MiB. Fügen Sie weniger auf einmal hinzu."
documents.too_many_files: "Nichts wurde hinzugefügt: Das Formular hat mehr als {{.Limit}} Dateien und Felder. Fügen Sie weniger Dateien auf einmal hinzu."
documents.upload: Hochladen

document_format.csv: CSV
document_format.docx: Word
document_format.html: HTML
document_format.markdown: Markdown
document_format.pdf: PDF
document_format.text: Text

document_status.embedding: Wird eingebettet
document_status.failed: Fehlgeschlagen
document_status.queued: Wartet
document_status.reading: Wird gelesen
document_status.ready: Bereit

projects.begin: Unterhaltung beginnen
projects.conversations: Ihre Unterhaltungen
projects.default_agent: Standardagent
projects.default_agent_hint: Ein veröffentlichter Agent mit Modell. Eine Unterhaltung kann auch mit einem anderen beginnen.
projects.instructions_hint: Das Modell bekommt sie in jeder Unterhaltung des Projekts, nach denen des Agenten.
projects.no_agent: Keiner
projects.no_conversations: Sie haben in diesem Projekt noch keine Unterhaltungen.
projects.no_instructions: Dieses Projekt hat keine Anweisungen.
projects.other_agent: Ein Agent, den Sie nicht ausführen können
