# Written by a language model, to the glossary in api/console/text/pl.yaml.

model.deleted: Model agenta został usunięty. Wybierz inny i opublikuj agenta ponownie.
model.embedder_fixed: Wektorów dwóch modeli nie da się porównać. Dodaj ten drugi jako nowy model i wybierz go w każdej bazie wiedzy.
model.embedder_provider: Model osadzeń wymaga serwera zgodnego z OpenAI.
model.key_malformed: Klucz to jedno słowo ze znaków ASCII. Skopiuj go ponownie.
model.key_unreadable: Nie można odczytać zapisanego klucza modelu. Wpisz go ponownie.
model.name_empty: Nadaj modelowi nazwę.
model.name_taken: Inny model ma już tę nazwę.
model.provider_name_empty: Podaj nazwę modelu u dostawcy.
model.url_has_query: "Bazowy URL nie ma części po # ani parametrów innych niż api-version. Klucz wpisz w polu klucza API."
model.url_unreadable: Nie można odczytać zapisanego bazowego adresu URL modelu. Wpisz ponownie.
