# The texts of this area in Polish, written by a language model to the glossary in api/console/text/pl.yaml.

done.conversation_deleted: Usunięto rozmowę.

chat.delete: Usuń
chat.delete_answer: Usuń rozmowę
chat.delete_effect: Jej polecenia, odpowiedzi i przebiegi zostaną skasowane. Wywołania pozostaną w dzienniku. Tego nie można cofnąć.
chat.delete_question: Usunąć tę rozmowę?
chat.lead: Wybierz agenta do rozmowy.
chat.message: Wiadomość
chat.new: Nowy czat
chat.not_connected: Nie połączono
chat.private: Prywatna
chat.read_only: Możesz czytać tę rozmowę, ale nie możesz w niej pisać.
chat.recent: Twoje rozmowy
chat.services: Twoje konta
chat.shared_hint: Osoby nadzorujące przebiegi mogą czytać tę rozmowę, chyba że używa ona Twojego własnego konta.
chat.test_hint: To próba szkicu. Wywołania są prawdziwe.
chat.title: Czat

run.connect: Połącz
run.connect_hint: Otworzy się w nowej karcie. Po połączeniu agent sam wznowi pracę.
run.connect_title: Agent potrzebuje Twojego konta w usłudze {{.Service}}
run.conversation: Rozmowa
run.dropped: "Dostawca modelu nie przyjmuje tych narzędzi, więc je pominięto: {{.Tools}}"
run.others_decide: O tym wywołaniu decyduje ktoś inny.
run.result: Co przekazano modelowi
run.skip: Kontynuuj bez niego
run.skipped: Pominięto
run.step: Krok {{.Number}}
run.stop: Zatrzymaj
run.version: Wersja {{.Version}}

timeline.of_call: Oś czasu tego wywołania
