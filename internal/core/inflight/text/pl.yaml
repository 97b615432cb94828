# Written by a language model, to the glossary in api/console/text/pl.yaml.

inflight.no_room: Sluice nie ma teraz miejsca na kolejne duże żądania, więc to żądanie nie zostało wykonane. Spróbuj ponownie za chwilę.
