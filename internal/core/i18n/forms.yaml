# What forms are refused with. The first entries are the validator's.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: Expected length <= {n}.
  pl: Za długi tekst. Limit znaków to {n}.
  de: Zu lang. Erlaubt sind höchstens {n} Zeichen.
- en: Expected length >= 1.
  pl: To pole jest wymagane.
  de: Dieses Feld ist erforderlich.
- en: Expected length >= {n}.
  pl: Za krótki tekst. Najmniejsza liczba znaków to {n}.
  de: Zu kurz. Nötig sind mindestens {n} Zeichen.
- en: Expected number <= {limit}.
  pl: Podaj liczbę nie większą niż {limit}.
  de: Die Zahl darf höchstens {limit} sein.
- en: Expected number >= {limit}.
  pl: Podaj liczbę nie mniejszą niż {limit}.
  de: Die Zahl muss mindestens {limit} sein.
- en: Expected number > {limit}.
  pl: Podaj liczbę większą niż {limit}.
  de: Die Zahl muss größer als {limit} sein.
- en: Expected array length <= {n}.
  pl: Za dużo pozycji. Limit to {n}.
  de: Zu viele Einträge. Erlaubt sind höchstens {n}.
- en: Expected array length >= {n}.
  pl: Za mało pozycji. Minimum to {n}.
  de: Zu wenige Einträge. Das Minimum ist {n}.
- en: Expected value to be one of "{values}".
  pl: "Wybierz jedną z wartości: {values}."
  de: "Wählen Sie einen dieser Werte: {values}."
- en: This field is required.
  pl: To pole jest wymagane.
  de: Dieses Feld ist erforderlich.
- en: There is no such field.
  pl: Nie ma takiego pola.
  de: Dieses Feld gibt es nicht.
- en: This is not a valid value for the field.
  pl: To nie jest prawidłowa wartość tego pola.
  de: Das ist kein gültiger Wert für dieses Feld.
- en: Text cannot hold a NUL character.
  pl: Tekst nie może zawierać znaku NUL.
  de: Text darf kein NUL-Zeichen enthalten.
- en: The request must be a JSON object.
  pl: Żądanie musi być obiektem JSON.
  de: Die Anfrage muss ein JSON-Objekt sein.
- en: The arguments must be a JSON object.
  pl: Argumenty muszą być obiektem JSON.
  de: Die Argumente müssen ein JSON-Objekt sein.
- en: This cannot be blank.
  pl: To pole nie może być puste.
  de: Dieses Feld darf nicht leer sein.
- en: This cannot hold line breaks or control characters.
  pl: To pole nie może zawierać podziałów wiersza ani znaków sterujących.
  de: Dieses Feld darf keine Zeilenumbrüche oder Steuerzeichen enthalten.
- en: Delete one first.
  pl: Najpierw coś usuń.
  de: Löschen Sie zuerst einen Eintrag.
- en: Enter it again.
  pl: Wpisz ponownie.
  de: Bitte erneut eingeben.
- en: The end must come after the start.
  pl: Koniec musi być późniejszy niż początek.
  de: Das Ende muss nach dem Anfang liegen.
- en: Give a date like 2026-01-31, or a time with its zone like 2026-01-31T09:00:00Z.
  pl: Podaj datę, np. 2026-01-31, albo czas ze strefą, np. 2026-01-31T09:00:00Z.
  de: Geben Sie ein Datum wie 2026-01-31 oder eine Zeit mit Zone wie 2026-01-31T09:00:00Z an.
- en: Give a year and a month, like 2030-01.
  pl: Podaj rok i miesiąc, np. 2030-01.
  de: Geben Sie Jahr und Monat an, etwa 2030-01.
- en: Give the agent a name.
  pl: Nadaj agentowi nazwę.
  de: Geben Sie dem Agenten einen Namen.
- en: The draft has been changed since revision {n}. Read it again.
  pl: Szkic zmienił się od rewizji {n}. Otwórz go ponownie.
  de: Der Entwurf wurde seit Revision {n} geändert. Öffnen Sie ihn erneut.
- en: This agent has no published version yet. Publish it first.
  pl: Ten agent nie ma jeszcze opublikowanej wersji. Najpierw go opublikuj.
  de: Dieser Agent hat noch keine veröffentlichte Version. Veröffentlichen Sie ihn zuerst.
- en: This agent has no model, so only MCP clients can use it. Choose one in its draft.
  pl: Ten agent nie ma modelu, więc mogą go używać tylko klienci MCP. Wybierz model w jego szkicu.
  de: Dieser Agent hat kein Modell, daher können ihn nur MCP-Clients nutzen. Wählen Sie eines im Entwurf.
- en: The agent has another binding named {name}, so two servers would share a prefix.
  pl: Agent ma już powiązanie o nazwie {name}, więc dwa serwery miałyby ten sam prefiks.
  de: Der Agent hat schon eine Einbindung namens {name}, zwei Server hätten also dasselbe Präfix.
- en: Rename that connection, or bind only one.
  pl: Zmień nazwę tamtego połączenia albo powiąż tylko jedno.
  de: Benennen Sie jene Verbindung um, oder binden Sie nur eine ein.
- en: Rename that connection.
  pl: Zmień nazwę tamtego połączenia.
  de: Benennen Sie jene Verbindung um.
- en: The catalog has no such service, so nobody could connect an account on it.
  pl: W katalogu nie ma takiej usługi, więc nikt nie mógłby połączyć w niej konta.
  de: Diesen Dienst gibt es im Katalog nicht, also könnte niemand dort ein Konto verbinden.
- en: Reading a resource or a prompt cannot wait for approval. Hold only writes, or switch those off.
  pl: Odczyt zasobu lub promptu nie może czekać na zatwierdzenie. Wstrzymuj tylko zapisy albo wyłącz zasoby i prompty.
  de: Das Lesen einer Ressource oder eines Prompts kann nicht auf Freigabe warten. Halten Sie nur Änderungen zurück, oder schalten Sie beides ab.
- en: Only one binding may go without a prefix.
  pl: Tylko jedno powiązanie może nie mieć prefiksu.
  de: Nur eine Einbindung darf ohne Präfix sein.
- en: It may have been deleted.
  pl: Mogło zostać usunięte.
  de: Sie wurde möglicherweise gelöscht.
- en: The connection {name} is not shared with you, so you cannot allow more of its tools or hold fewer of its calls.
  pl: Połączenia {name} Ci nie udostępniono, więc nie możesz zezwolić na więcej jego narzędzi ani wstrzymywać mniej wywołań.
  de: Die Verbindung {name} ist nicht mit Ihnen geteilt. Sie können daher weder mehr Tools erlauben noch weniger Aufrufe zurückhalten.
- en: Each change through the platform needs an approval of its own.
  pl: Każda zmiana w samym Sluice wymaga osobnego zatwierdzenia.
  de: Jede Änderung an Sluice selbst braucht eine eigene Freigabe.
- en: It is new or has changed, and nobody has accepted that yet.
  pl: Jest nowe lub zmienione i nikt tego jeszcze nie zaakceptował.
  de: Es ist neu oder geändert, und das hat noch niemand akzeptiert.
- en: A tool of {name} has this name.
  pl: Tę nazwę ma już narzędzie serwera {name}.
  de: Diesen Namen hat schon ein Tool von {name}.
- en: A tool that is blocked has this name.
  pl: Tę nazwę ma zablokowane narzędzie.
  de: Diesen Namen hat ein gesperrtes Tool.
- en: "Line {n}, column {m}: {problem}"
  pl: "Wiersz {n}, kolumna {m}: {problem}"
  de: "Zeile {n}, Spalte {m}: {problem}"
- en: The tools have changed again since you reviewed them. Review them once more.
  pl: Od Twojego przeglądu narzędzia znów się zmieniły. Przejrzyj je jeszcze raz.
  de: Die Tools haben sich seit Ihrer Prüfung erneut geändert. Prüfen Sie sie noch einmal.
- en: Someone has changed this connection's controls since you read them. Open them anew, and make your change there.
  pl: W międzyczasie ktoś zmienił kontrolę tego połączenia. Otwórz ją od nowa i tam wprowadź swoją zmianę.
  de: Jemand hat die Kontrollen dieser Verbindung inzwischen geändert. Öffnen Sie sie neu und nehmen Sie Ihre Änderung dort vor.
- en: A price is a whole number of credits, from 0 to 1,000,000,000.
  pl: Cena to całkowita liczba kredytów, od 0 do 1 000 000 000.
  de: Ein Preis ist eine ganze Zahl von Credits, von 0 bis 1.000.000.000.
- en: Enter the server's URL.
  pl: Podaj URL serwera.
  de: Geben Sie die URL des Servers ein.
- en: The catalog has no such service. An administrator can add one.
  pl: W katalogu nie ma takiej usługi. Administrator może ją dodać.
  de: Diesen Dienst gibt es im Katalog nicht. Ein Administrator kann ihn hinzufügen.
- en: An agent already binds the connection {name}. Authorize that one.
  pl: Agent jest już powiązany z połączeniem {name}. Autoryzuj właśnie je.
  de: Ein Agent bindet die Verbindung {name} bereits ein. Autorisieren Sie diese.
- en: The token is sent as the Authorization header. Give the token or that header, not both.
  pl: Token jest wysyłany jako nagłówek Authorization. Podaj token albo ten nagłówek, nie oba.
  de: Das Token wird als Authorization-Header gesendet. Geben Sie das Token oder diesen Header an, nicht beides.
- en: The token itself is missing after "Bearer".
  pl: Po słowie „Bearer” brakuje samego tokenu.
  de: Nach „Bearer“ fehlt das Token selbst.
- en: The token is longer than the limit of {n} KiB.
  pl: Token przekracza limit {n} KiB.
  de: Das Token überschreitet das Limit von {n} KiB.
- en: The token has a space or a line break inside it. For a scheme other than Bearer, set Authorization as a custom header.
  pl: Token zawiera spację lub podział wiersza. Dla schematu innego niż Bearer ustaw Authorization jako własny nagłówek.
  de: Das Token enthält ein Leerzeichen oder einen Zeilenumbruch. Für ein anderes Schema als Bearer setzen Sie Authorization als eigenen Header.
- en: The token has a character that no token has, such as a curly quote or an ellipsis. Copy it again from its source.
  pl: Token zawiera niedozwolony znak, np. cudzysłów drukarski lub wielokropek. Skopiuj go ponownie ze źródła.
  de: Das Token enthält ein unzulässiges Zeichen, etwa ein typografisches Anführungszeichen oder Auslassungspunkte. Kopieren Sie es erneut aus der Quelle.
- en: A header's name is up to 100 letters, digits and hyphens, like X-Api-Key, without a colon.
  pl: Nazwa nagłówka to do 100 liter, cyfr i łączników, np. X-Api-Key, bez dwukropka.
  de: Ein Header-Name hat bis zu 100 Buchstaben, Ziffern und Bindestriche, etwa X-Api-Key, ohne Doppelpunkt.
- en: The header {name} is Sluice's to set.
  pl: Nagłówek {name} ustawia sam Sluice.
  de: Den Header {name} setzt Sluice selbst.
- en: The header {name} is given twice.
  pl: Nagłówek {name} podano dwa razy.
  de: Der Header {name} ist doppelt angegeben.
- en: The header {name} has no value.
  pl: Nagłówek {name} nie ma wartości.
  de: Der Header {name} hat keinen Wert.
- en: The value of {name} is longer than the limit of {n} KiB.
  pl: Wartość {name} przekracza limit {n} KiB.
  de: Der Wert von {name} überschreitet das Limit von {n} KiB.
- en: The value of {name} has a line break or a control character.
  pl: Wartość {name} zawiera podział wiersza lub znak sterujący.
  de: Der Wert von {name} enthält einen Zeilenumbruch oder ein Steuerzeichen.
- en: The name starts every tool's name, so it is up to 32 lowercase letters, digits and hyphens, like team-notes. The label takes any text.
  pl: Od nazwy zaczynają się nazwy narzędzi, więc to do 32 małych liter, cyfr i łączników, np. team-notes. Etykieta może być dowolnym tekstem.
  de: Mit dem Namen beginnt jeder Tool-Name. Er hat daher bis zu 32 Kleinbuchstaben, Ziffern und Bindestriche, etwa team-notes. Die Bezeichnung ist frei wählbar.
- en: Tool names that start with sluice_ are reserved. Choose another name.
  pl: Nazwy narzędzi zaczynające się od sluice_ są zarezerwowane. Wybierz inną nazwę.
  de: Tool-Namen, die mit sluice_ beginnen, sind reserviert. Wählen Sie einen anderen Namen.
- en: You are at the limit of {n} accounts of your own.
  pl: Osiągnięto limit własnych kont ({n}).
  de: Sie haben das Limit von {n} eigenen Konten erreicht.
- en: Another connection is named {name}.
  pl: Inne połączenie ma już nazwę {name}.
  de: Eine andere Verbindung heißt bereits {name}.
- en: There is another account on this service. Give this one a label that tells them apart, like Work.
  pl: W tej usłudze jest już inne konto. Nadaj temu etykietę, która je odróżni, np. Praca.
  de: Bei diesem Dienst gibt es schon ein Konto. Geben Sie diesem eine Bezeichnung zur Unterscheidung, etwa Arbeit.
- en: A scope is up to 256 ASCII characters without quotes or backslashes, and there are at most 200.
  pl: Zakres to do 256 znaków ASCII bez cudzysłowów i ukośników wstecznych, a zakresów może być najwyżej 200.
  de: Ein Scope hat bis zu 256 ASCII-Zeichen ohne Anführungszeichen und Backslashes, und es sind höchstens 200 erlaubt.
- en: Enter the ID of the client that the secret belongs to.
  pl: Podaj identyfikator klienta, do którego należy sekret.
  de: Geben Sie die ID des Clients ein, zu dem das Secret gehört.
- en: Client credentials need the ID and the secret of a client that was made at the provider.
  pl: Dostęp bez logowania osoby wymaga identyfikatora i sekretu klienta utworzonego u dostawcy.
  de: Client Credentials brauchen ID und Secret eines Clients, der beim Anbieter angelegt wurde.
- en: Client credentials speak for no person. Make it one of the organization's connections.
  pl: Dostęp samego klienta nie reprezentuje żadnej osoby. Utwórz to połączenie jako połączenie organizacji.
  de: Client Credentials stehen für keine Person. Legen Sie dies als Verbindung der Organisation an.
- en: Use up to 32 lowercase letters, digits and hyphens, starting with a letter or a digit.
  pl: Użyj do 32 małych liter, cyfr i łączników, zaczynając od litery lub cyfry.
  de: Verwenden Sie bis zu 32 Kleinbuchstaben, Ziffern und Bindestriche, beginnend mit einem Buchstaben oder einer Ziffer.
- en: The catalog already has this key, for {name}.
  pl: Ten klucz ma już w katalogu usługa {name}.
  de: Diese Kennung ist im Katalog schon vergeben, an {name}.
- en: The organization already has a service with the key {key}.
  pl: Organizacja ma już usługę z kluczem {key}.
  de: Die Organisation hat schon einen Dienst mit der Kennung {key}.
- en: "{name} has no one address. Enter that of your server."
  pl: "{name} nie ma jednego adresu. Podaj adres swojego serwera."
  de: "{name} hat keine feste Adresse. Geben Sie die Ihres Servers ein."
- en: The server's address needs this.
  pl: Ta wartość jest potrzebna w adresie serwera.
  de: Die Adresse des Servers braucht diesen Wert.
- en: "This is part of a host name: letters, digits, dots and hyphens, without https:// or a path."
  pl: "To część nazwy hosta: litery, cyfry, kropki i łączniki, bez https:// i ścieżki."
  de: "Das ist Teil eines Hostnamens: Buchstaben, Ziffern, Punkte und Bindestriche, ohne https:// und Pfad."
- en: The organization is at the limit of {n} webhooks.
  pl: Organizacja osiągnęła limit webhooków ({n}).
  de: Die Organisation hat das Limit von {n} Webhooks erreicht.
- en: Another model has this name.
  pl: Inny model ma już tę nazwę.
  de: Ein anderes Modell hat diesen Namen.
- en: Give the model a name.
  pl: Nadaj modelowi nazwę.
  de: Geben Sie dem Modell einen Namen.
- en: Give the provider's name for the model.
  pl: Podaj nazwę modelu u dostawcy.
  de: Geben Sie den Namen an, den der Anbieter für das Modell verwendet.
- en: A key is one word of plain ASCII. Copy it again.
  pl: Klucz to jedno słowo ze znaków ASCII. Skopiuj go ponownie.
  de: Ein Schlüssel ist ein Wort aus einfachem ASCII. Kopieren Sie ihn erneut.
- en: "A base URL has no # part, and no query but api-version. A key goes in api_key."
  pl: "Bazowy URL nie ma części po # ani parametrów innych niż api-version. Klucz wpisz w polu klucza API."
  de: "Eine Basis-URL hat keinen Teil nach # und keine Parameter außer api-version. Der Schlüssel gehört in das Feld API-Schlüssel."
- en: The agent's model has been deleted. Choose another, and publish the agent again.
  pl: Model agenta został usunięty. Wybierz inny i opublikuj agenta ponownie.
  de: Das Modell des Agenten wurde gelöscht. Wählen Sie ein anderes und veröffentlichen Sie den Agenten erneut.
- en: Give it a name.
  pl: Podaj nazwę.
  de: Geben Sie einen Namen ein.
- en: Say what the agent should do.
  pl: Napisz, co agent ma zrobić.
  de: Schreiben Sie, was der Agent tun soll.
- en: Give the zone as timezone, not in the expression.
  pl: Podaj strefę w polu strefy czasowej, a nie w wyrażeniu.
  de: Geben Sie die Zone im Feld Zeitzone an, nicht im Ausdruck.
- en: Give five fields, for minute, hour, day of the month, month and day of the week, like 0 9 * * 1-5.
  pl: "Podaj pięć pól: minutę, godzinę, dzień miesiąca, miesiąc i dzień tygodnia, np. 0 9 * * 1-5."
  de: Geben Sie fünf Felder an, für Minute, Stunde, Tag des Monats, Monat und Wochentag, etwa 0 9 * * 1-5.
- en: No day has this date.
  pl: Nie ma dnia o takiej dacie.
  de: Dieses Datum gibt es nicht.
- en: Give either a cron expression or an interval.
  pl: Podaj wyrażenie cron albo odstęp.
  de: Geben Sie entweder einen Cron-Ausdruck oder einen Abstand an.
- en: Give minutes or hours with their unit, like 30m or 24h, from 1m up to a year.
  pl: Podaj minuty lub godziny z jednostką, np. 30m lub 24h, od 1m do roku.
  de: Geben Sie Minuten oder Stunden mit Einheit an, etwa 30m oder 24h, von 1m bis zu einem Jahr.
- en: There is no such zone. Give a name like Europe/Warsaw or America/New_York, with its capitals.
  pl: Nie ma takiej strefy. Podaj nazwę, np. Europe/Warsaw lub America/New_York, zachowując wielkie litery.
  de: Diese Zone gibt es nicht. Geben Sie einen Namen wie Europe/Berlin oder America/New_York an, mit Großbuchstaben.
- en: The watch has been changed since you read it. Read it again.
  pl: W międzyczasie obserwacja się zmieniła. Przeczytaj ją ponownie.
  de: Die Beobachtung wurde inzwischen geändert. Lesen Sie sie erneut.
- en: This routine is someone else's, so changing it needs the permission {scope}.
  pl: To cudza rutyna, więc jej zmiana wymaga uprawnienia {scope}.
  de: Diese Routine gehört jemand anderem. Sie zu ändern erfordert die Berechtigung {scope}.
- en: This conversation's last run has not ended.
  pl: Ostatni przebieg tej rozmowy jeszcze trwa.
  de: Der letzte Lauf dieser Unterhaltung ist noch nicht beendet.
- en: Cancel it first.
  pl: Najpierw go zatrzymaj.
  de: Stoppen Sie ihn zuerst.
- en: Wait for it, or cancel it.
  pl: Poczekaj albo go zatrzymaj.
  de: Warten Sie ab, oder stoppen Sie ihn.
- en: Only whoever started a run, an operator or an administrator can cancel it.
  pl: Przebieg może zatrzymać tylko osoba, która go uruchomiła, operator lub administrator.
  de: Nur wer einen Lauf gestartet hat, ein Operator oder ein Administrator kann ihn abbrechen.
- en: This member is at the limit of {n} runs that have not ended. Wait for some, or cancel some.
  pl: Osiągnięto limit trwających przebiegów ({n}). Poczekaj albo zatrzymaj niektóre.
  de: Das Limit von {n} offenen Läufen ist erreicht. Warten Sie ab, oder stoppen Sie einige.
- en: The file is empty.
  pl: Plik jest pusty.
  de: Die Datei ist leer.
