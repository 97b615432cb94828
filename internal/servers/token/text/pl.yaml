# Written by a language model, to the glossary in api/console/text/pl.yaml.

token.database_failed: Nie udało się odnowić logowania, bo Sluice nie mógł użyć swojej bazy danych.
token.fresh_token_refused: Serwer odrzucił token świeżo wydany przez dostawcę.
token.provider_slow: "{{.Cause}} Dostawca nie odpowiedział."
token.replaced: Logowanie połączenia właśnie zastąpiono albo wyłączono.
token.still_renewing: Odnawianie logowania nadal trwało, gdy skończył się czas.
token.unreadable: Nie można odczytać zapisanego logowania.
