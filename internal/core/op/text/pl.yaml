# Written by a language model, to the glossary in api/console/text/pl.yaml.

op.database_unreachable: Sluice nie może połączyć się z bazą danych. Spróbuj ponownie za chwilę.
op.disk_full: Dysk bazy danych Sluice jest pełny. Sluice wznowi pracę, gdy operator zwolni miejsce.
op.date_malformed: Podaj datę, np. 2026-01-31, albo czas ze strefą, np. 2026-01-31T09:00:00Z.
op.either: "{{.One}} lub {{.Other}}"
op.empty: To pole jest wymagane.
op.end_before_start: Koniec musi być późniejszy niż początek.
op.expected.above: Podaj liczbę większą niż {{.Limit}}.
op.expected.max_items: Za dużo pozycji. Limit to {{.Limit}}.
op.expected.max_length: Za długi tekst. Limit znaków to {{.Limit}}.
op.expected.maximum: Podaj liczbę nie większą niż {{.Limit}}.
op.expected.min_items: Za mało pozycji. Minimum to {{.Limit}}.
op.expected.min_length: Za krótki tekst. Najmniejsza liczba znaków to {{.Limit}}.
op.expected.minimum: Podaj liczbę nie mniejszą niż {{.Limit}}.
op.expected.one_of: "Wybierz jedną z wartości: {{.Limit}}."
op.file_too_large: Plik przekracza limit {{.Limit}} MiB.
op.internal_error: W Sluice wystąpił nieoczekiwany błąd. Przyczyna jest w jego logu.
op.invalid_value: To nie jest prawidłowa wartość tego pola.
op.needs_permission: Wymaga to uprawnienia {{.Permission}}.
op.not_an_object: Żądanie musi być obiektem JSON.
op.nul_character: Tekst nie może zawierać znaku NUL.
op.only_deployment_admin: Może to zrobić tylko administrator instalacji.
op.only_person: Może to zrobić tylko zalogowana osoba, a nie klucz API ani klient MCP.
op.rate_limited: Przekroczono limit {{.Things}} na minutę ({{.Limit}}). Spróbuj ponownie za chwilę.
op.rate_of_registrations: rejestracji
op.rate_of_requests: żądań
op.rate_of_tool_calls: wywołań narzędzi
op.request_ended: Żądanie zostało przerwane przed ukończeniem.
op.request_unreadable: "Nie można odczytać żądania: {{.Cause}}."
op.required: To pole jest wymagane.
op.sign_in_first: "Zaloguj się albo wyślij klucz API jako \"Authorization: Bearer <key>\"."
op.too_many_values: Żądanie ma zbyt wiele wartości. Wyślij jeden plik i kilka pól.
op.unknown_field: Nie ma takiego pola.
