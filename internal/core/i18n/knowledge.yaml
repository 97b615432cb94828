# What skills, context files, documents and searches are refused with.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: There is no such skill.
  pl: Nie ma takiej umiejętności.
  de: Diesen Skill gibt es nicht.
- en: There is no such context file.
  pl: Nie ma takiego pliku kontekstu.
  de: Diese Kontextdatei gibt es nicht.
- en: There is no such knowledge base.
  pl: Nie ma takiej bazy wiedzy.
  de: Diese Wissensbasis gibt es nicht.
- en: There is no such project.
  pl: Nie ma takiego projektu.
  de: Dieses Projekt gibt es nicht.
- en: There is no such document.
  pl: Nie ma takiego dokumentu.
  de: Dieses Dokument gibt es nicht.
- en: There is no such resource.
  pl: Nie ma takiego zasobu.
  de: Diese Ressource gibt es nicht.
- en: There is no such embedding model.
  pl: Nie ma takiego modelu osadzeń.
  de: Dieses Embedding-Modell gibt es nicht.
- en: This name is taken.
  pl: Ta nazwa jest zajęta.
  de: Dieser Name ist vergeben.
- en: Someone has changed this since you opened it.
  pl: Ktoś zmienił to od chwili otwarcia.
  de: Jemand hat das geändert, seit Sie es geöffnet haben.
- en: Say when the skill should be used. A model chooses by that.
  pl: Napisz, kiedy używać tej umiejętności. Model wybiera na tej podstawie.
  de: Sagen Sie, wann der Skill verwendet werden soll. Ein Modell wählt danach aus.
- en: "A SKILL.md begins with front matter: a line of ---, its name and description, and another line of ---."
  pl: "Plik SKILL.md zaczyna się nagłówkiem: wiersz ---, pola name i description oraz kolejny wiersz ---."
  de: "Eine SKILL.md beginnt mit Front Matter: eine Zeile ---, name und description und eine weitere Zeile ---."
- en: Its front matter cannot be read. Put a value that has a colon or brackets in quotes.
  pl: Nie da się odczytać nagłówka. Wartość z dwukropkiem lub nawiasami ujmij w cudzysłów.
  de: Das Front Matter ist nicht lesbar. Setzen Sie einen Wert mit Doppelpunkt oder Klammern in Anführungszeichen.
- en: The file has no {field}.
  pl: W pliku brakuje części {field}.
  de: In der Datei fehlt {field}.
- en: The file is empty.
  pl: Plik jest pusty.
  de: Die Datei ist leer.
- en: The file is larger than the limit of {n} MiB.
  pl: Plik przekracza limit {n} MiB.
  de: Die Datei überschreitet das Limit von {n} MiB.
- en: The request has too many values.
  pl: Żądanie ma zbyt wiele wartości.
  de: Die Anfrage enthält zu viele Werte.
- en: Send one file, with a few fields.
  pl: Wyślij jeden plik i kilka pól.
  de: Senden Sie eine Datei mit wenigen Feldern.
- en: The knowledge base has a document of this name. Choose to replace it, or rename the file.
  pl: W bazie wiedzy jest już dokument o tej nazwie. Zaznacz zastępowanie albo zmień nazwę pliku.
  de: Die Wissensbasis hat ein Dokument mit diesem Namen. Wählen Sie Ersetzen, oder benennen Sie die Datei um.
- en: The organization is at the limit of {n} documents that wait to be read. Add more in a moment.
  pl: "Organizacja osiągnęła limit dokumentów czekających na odczyt: {n}. Dodaj kolejne za chwilę."
  de: Die Organisation hat das Limit von {n} Dokumenten erreicht, die auf das Lesen warten. Fügen Sie gleich weitere hinzu.
- en: The file {name} cannot be read.
  pl: Nie da się odczytać pliku {name}.
  de: Die Datei {name} ist nicht lesbar.
- en: The file {name} is found by its words, but not yet by its meaning.
  pl: Plik {name} da się znaleźć po słowach, ale jeszcze nie po znaczeniu.
  de: Die Datei {name} wird über ihre Wörter gefunden, aber noch nicht über ihre Bedeutung.
- en: "It is not text in UTF-8: line {n} is in another encoding. Save it as UTF-8, and add it again."
  pl: "To nie jest tekst w UTF-8: wiersz {n} ma inne kodowanie. Zapisz plik jako UTF-8 i dodaj go ponownie."
  de: "Sie ist kein Text in UTF-8: Zeile {n} hat eine andere Kodierung. Speichern Sie sie als UTF-8, und fügen Sie sie erneut hinzu."
- en: It is a file of the type {type}. Sluice reads text, Markdown, HTML, CSV, PDF and Word (.docx), so save it as one of those.
  pl: To plik typu {type}. Sluice czyta tekst, Markdown, HTML, CSV, PDF i Word (.docx), więc zapisz go w jednym z tych formatów.
  de: Sie hat den Typ {type}. Sluice liest Text, Markdown, HTML, CSV, PDF und Word (.docx). Speichern Sie sie in einem dieser Formate.
- en: It has no text.
  pl: Nie ma w nim tekstu.
  de: Sie enthält keinen Text.
- en: It has more than the limit of {n} passages.
  pl: "Przekracza limit liczby fragmentów: {n}."
  de: Sie überschreitet das Limit von {n} Abschnitten.
- en: It has more than the limit of {n} MiB of text.
  pl: Przekracza limit {n} MiB tekstu.
  de: Sie überschreitet das Limit von {n} MiB Text.
- en: Its text and formatting unpack to more than the limit of {n} MiB.
  pl: Po rozpakowaniu jego tekst i formatowanie przekraczają limit {n} MiB.
  de: Text und Formatierung überschreiten entpackt das Limit von {n} MiB.
- en: Reading it takes longer than the limit of {n} minutes.
  pl: Jego odczyt przekracza limit {n} minut.
  de: Das Lesen überschreitet das Limit von {n} Minuten.
- en: Reading it takes more memory than a document may have.
  pl: Jego odczyt wymaga więcej pamięci, niż może zająć jeden dokument.
  de: Das Lesen braucht mehr Arbeitsspeicher, als ein Dokument belegen darf.
- en: The process that read it was killed, probably because the machine ran out of memory.
  pl: Proces, który go odczytywał, został przerwany, zapewne z braku pamięci na maszynie.
  de: Der Prozess, der sie las, wurde beendet, wohl weil der Arbeitsspeicher des Rechners ausging.
- en: The process that read it crashed, and Sluice's log may say why.
  pl: Proces, który go odczytywał, uległ awarii. Przyczyna może być w logu Sluice.
  de: Der Prozess, der sie las, ist abgestürzt. Der Grund steht vielleicht im Log von Sluice.
- en: Its reading was cut off {n} times, and Sluice's log may say why.
  pl: Jego odczyt przerwano {n} razy. Przyczyna może być w logu Sluice.
  de: Das Lesen wurde {n}-mal abgebrochen. Der Grund steht vielleicht im Log von Sluice.
- en: This Word file is protected by a password, or is in the old .doc format. Save a copy as .docx without a password, and add that.
  pl: Ten plik Worda jest chroniony hasłem albo ma stary format .doc. Zapisz kopię jako .docx bez hasła i dodaj ją.
  de: Diese Word-Datei ist mit einem Passwort geschützt oder hat das alte Format .doc. Speichern Sie eine Kopie als .docx ohne Passwort, und fügen Sie diese hinzu.
- en: This Word file is damaged, or is no Word file at all. Save it again as .docx.
  pl: Ten plik Worda jest uszkodzony albo w ogóle nie jest plikiem Worda. Zapisz go ponownie jako .docx.
  de: Diese Word-Datei ist beschädigt oder gar keine Word-Datei. Speichern Sie sie erneut als .docx.
- en: Part of its text is in an embedded file. Open it and save it in Word, which merges that text, and add it again.
  pl: Część jego tekstu jest w osadzonym pliku. Otwórz go i zapisz w Wordzie, który scali ten tekst, a potem dodaj go ponownie.
  de: Ein Teil des Textes steht in einer eingebetteten Datei. Öffnen und speichern Sie sie in Word, das diesen Text einfügt, und fügen Sie sie erneut hinzu.
- en: It has tracked changes, and was read as if they had all been accepted.
  pl: Plik zawiera śledzone zmiany. Odczytano go tak, jakby wszystkie zostały zaakceptowane.
  de: Die Datei enthält nachverfolgte Änderungen und wurde gelesen, als wären alle angenommen.
- en: An earlier version of Sluice read this file, and may have changed its numbers or tables. Add the file again, and choose to replace it.
  pl: Ten plik odczytała wcześniejsza wersja Sluice, która mogła zmienić jego liczby lub tabele. Dodaj plik ponownie i zaznacz zastępowanie.
  de: Eine frühere Version von Sluice hat diese Datei gelesen und dabei vielleicht Zahlen oder Tabellen verändert. Fügen Sie die Datei erneut hinzu, und wählen Sie Ersetzen.
- en: Check numbers from {name} against the original. An earlier version of Sluice read it, and may have changed them.
  pl: Porównaj liczby z pliku {name} z oryginałem. Odczytała go wcześniejsza wersja Sluice, która mogła je zmienić.
  de: Vergleichen Sie Zahlen aus {name} mit dem Original. Eine frühere Version von Sluice hat die Datei gelesen und sie vielleicht verändert.
- en: More than {n} passages have all of these words, and only some were compared. Add a rarer word.
  pl: Ponad {n} fragmentów zawiera wszystkie te słowa i porównano tylko część z nich. Dodaj rzadsze słowo.
  de: Mehr als {n} Abschnitte enthalten alle diese Wörter, und nur ein Teil wurde verglichen. Fügen Sie ein selteneres Wort hinzu.
- en: Split it into several files.
  pl: Podziel go na kilka plików.
  de: Teilen Sie die Datei in mehrere auf.
- en: This PDF has no text, so it is probably a scan. Run it through text recognition (OCR), and add it again.
  pl: Ten PDF nie zawiera tekstu, więc to zapewne skan. Poddaj go rozpoznaniu tekstu (OCR) i dodaj ponownie.
  de: Dieses PDF enthält keinen Text und ist wohl ein Scan. Führen Sie eine Texterkennung (OCR) aus, und fügen Sie es erneut hinzu.
- en: This PDF is protected by a password. Save a copy without one, and add that.
  pl: Ten PDF jest chroniony hasłem. Zapisz kopię bez hasła i dodaj ją.
  de: Dieses PDF ist mit einem Passwort geschützt. Speichern Sie eine Kopie ohne Passwort, und fügen Sie diese hinzu.
- en: This PDF is damaged, or is no PDF at all. Export it again.
  pl: Ten PDF jest uszkodzony albo w ogóle nie jest plikiem PDF. Wyeksportuj go ponownie.
  de: Dieses PDF ist beschädigt oder gar kein PDF. Exportieren Sie es erneut.
- en: "Pages without text were left out: {n} of {m}. They may be scans."
  pl: "Pominięto strony bez tekstu: {n} z {m}. To mogą być skany."
  de: "Seiten ohne Text wurden ausgelassen: {n} von {m}. Es können Scans sein."
- en: "Documents that have not been read yet were not searched: {n}."
  pl: "Nie przeszukano dokumentów, które nie zostały jeszcze odczytane: {n}."
  de: "Noch nicht gelesene Dokumente wurden nicht durchsucht: {n}."
- en: Only words were searched, because the embedding model could not be asked.
  pl: Szukano tylko po słowach, bo nie udało się zapytać modelu osadzeń.
  de: Es wurde nur nach Wörtern gesucht, weil das Embedding-Modell nicht befragt werden konnte.
- en: An embedding model needs an OpenAI-compatible server.
  pl: Model osadzeń wymaga serwera zgodnego z OpenAI.
  de: Ein Embedding-Modell braucht einen OpenAI-kompatiblen Server.
- en: The vectors of two models cannot be compared. Add the other as a new model, and choose it in each knowledge base.
  pl: Wektorów dwóch modeli nie da się porównać. Dodaj ten drugi jako nowy model i wybierz go w każdej bazie wiedzy.
  de: Die Vektoren zweier Modelle sind nicht vergleichbar. Fügen Sie das andere als neues Modell hinzu, und wählen Sie es in jeder Wissensbasis.
- en: Choose another.
  pl: Wybierz inną.
  de: Wählen Sie einen anderen.
- en: Read it again.
  pl: Wczytaj to ponownie.
  de: Laden Sie es neu.
- en: Line {n} has a NUL character, so the file is damaged or in another encoding. Save it as UTF-8, and add it again.
  pl: Wiersz {n} zawiera znak NUL, więc plik jest uszkodzony albo ma inne kodowanie. Zapisz go jako UTF-8 i dodaj ponownie.
  de: Zeile {n} enthält ein NUL-Zeichen, die Datei ist also beschädigt oder anders kodiert. Speichern Sie sie als UTF-8, und fügen Sie sie erneut hinzu.
