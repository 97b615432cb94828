# The texts of this area in German, written by a language model to the glossary in api/console/text/de.yaml.

done.conversation_deleted: Die Unterhaltung wurde gelöscht.

chat.delete: Löschen
chat.delete_answer: Unterhaltung löschen
chat.delete_effect: Prompts, Antworten und Läufe werden gelöscht. Die Aufrufe bleiben in ihrem Protokoll. Das lässt sich nicht rückgängig machen.
chat.delete_question: Diese Unterhaltung löschen?
chat.lead: Wählen Sie einen Agenten für die Unterhaltung.
chat.message: Nachricht
chat.new: Neuer Chat
chat.not_connected: Nicht verbunden
chat.private: Privat
chat.read_only: Sie können diese Unterhaltung lesen, aber nicht fortsetzen.
chat.recent: Ihre Unterhaltungen
chat.services: Ihre Konten
chat.shared_hint: Wer Läufe beaufsichtigt, kann dies lesen, außer es wird eines Ihrer eigenen Konten genutzt.
chat.test_hint: Dies testet den Entwurf. Die Aufrufe sind echt.
chat.title: Chat

run.connect: Verbinden
run.connect_hint: Öffnet sich in einem neuen Tab. Sobald Sie verbunden sind, macht der Agent von selbst weiter.
run.connect_title: Der Agent braucht Ihr Konto bei {{.Service}}
run.conversation: Unterhaltung
run.dropped: "Der Anbieter des Modells nimmt diese Tools nicht an, daher wurden sie weggelassen: {{.Tools}}"
run.others_decide: Über diesen Aufruf entscheidet jemand anderes.
run.result: Was das Modell erfahren hat
run.skip: Ohne Konto fortfahren
run.skipped: Übersprungen
run.step: Schritt {{.Number}}
run.stop: Stoppen
run.version: Version {{.Version}}

timeline.of_call: Verlauf dieses Aufrufs
