# Written by a language model, to the glossary in api/console/text/pl.yaml.

knowledge.answer_unstored: Nie udało się zapisać odpowiedzi modelu. Przyczyna jest w logu Sluice.
knowledge.changed_meanwhile: Ktoś zmienił to od chwili otwarcia. Wczytaj to ponownie.
knowledge.check_numbers: Porównaj liczby z pliku {{.Name}} z oryginałem. Odczytała go wcześniejsza wersja Sluice, która mogła je zmienić.
knowledge.description_empty: Napisz, kiedy używać tej umiejętności. Model wybiera na tej podstawie.
knowledge.document_name_taken: W bazie wiedzy jest już dokument o tej nazwie. Zaznacz zastępowanie albo zmień nazwę pliku.
knowledge.empty_pages: "Pominięto strony bez tekstu: {{.Empty}} z {{.Pages}}. To mogą być skany."
knowledge.failed_title: Nie udało się przetworzyć dokumentu w bazie {{.Name}}
knowledge.file_empty: Plik jest pusty.
knowledge.file_unreadable: Nie da się odczytać pliku {{.Name}}. {{.Cause}}
knowledge.front_matter_malformed: Nie da się odczytać nagłówka. Wartość z dwukropkiem lub nawiasami ujmij w cudzysłów. ({{.Cause}})
knowledge.given_up: Nie udało się dokończyć przetwarzania. Przyczyna jest w logu Sluice.
knowledge.may_be_misread: Ten plik odczytała wcześniejsza wersja Sluice, która mogła zmienić jego liczby lub tabele. Dodaj plik ponownie i zaznacz zastępowanie.
knowledge.name_empty: Podaj nazwę.
knowledge.name_taken: Ta nazwa jest zajęta. Wybierz inną.
knowledge.no_front_matter: "Plik SKILL.md zaczyna się nagłówkiem: wiersz ---, pola name i description oraz kolejny wiersz ---."
knowledge.no_such_agent: Nie ma takiego agenta.
knowledge.no_such_embedder: Nie ma takiego modelu osadzeń.
knowledge.not_embedded: Plik {{.Name}} da się znaleźć po słowach, ale jeszcze nie po znaczeniu. {{.Cause}}
knowledge.nul_character: Tekst nie może zawierać znaku NUL.
knowledge.only_words: Szukano tylko po słowach, bo nie udało się zapytać modelu osadzeń. {{.Cause}}
knowledge.part_missing: W pliku brakuje części {{.Part}}.
knowledge.part_too_long: Część „{{.Part}}” przekracza limit znaków ({{.Limit}}).
knowledge.query_empty: Podaj słowa do wyszukania.
knowledge.reader_crashed: Proces, który go odczytywał, uległ awarii. Przyczyna może być w logu Sluice.
knowledge.reader_killed: Proces, który go odczytywał, został przerwany, zapewne z braku pamięci na maszynie.
knowledge.reading_cut_off: Jego odczyt przerwano {{.Times}} razy. Przyczyna może być w logu Sluice.
knowledge.required: To pole jest wymagane.
knowledge.restored: Sluice przywrócono z kopii zapasowej, w której ten dokument był jeszcze przetwarzany. Spróbuj ponownie.
knowledge.retry_is_futile: Samego pliku nie można odczytać, więc ponowna próba nic nie da. Dodaj poprawioną kopię.
knowledge.too_many_matches: Ponad {{.Number}} fragmentów zawiera wszystkie te słowa i porównano tylko część z nich. Dodaj rzadsze słowo.
knowledge.too_many_resources: Ta umiejętność osiągnęła limit zasobów ({{.Limit}}). Najpierw usuń jeden.
knowledge.too_many_unread: "Organizacja osiągnęła limit dokumentów czekających na odczyt: {{.Limit}}. Dodaj kolejne za chwilę."
knowledge.tracked_changes: Plik zawiera śledzone zmiany. Odczytano go tak, jakby wszystkie zostały zaakceptowane.
knowledge.unread_not_searched: "Nie przeszukano dokumentów, które nie zostały jeszcze odczytane: {{.Number}}."
knowledge.will_ask_again: "{{.Cause}} Sluice zapyta ponownie."
