# The texts of this area in Polish, written by a language model to the glossary in api/console/text/pl.yaml.

routine.consent: Wyraź zgodę i uruchom
routine.delete_effect: Nie uruchomi się ponownie. Dotychczasowe przebiegi pozostaną, a trwający będzie kontynuowany.
routine.every: Co {{.Interval}}
routine.interval_hint: Np. 30m lub 24h, licząc od teraz.
routine.no_accounts: Nie masz jeszcze własnego konta
routine.no_accounts_hint: Obserwacja czyta jedno z nich. Najpierw połącz konto.
routine.prompt: Polecenie
routine.report: Powiadamiaj mnie
routine.report_always: Po każdym sprawdzeniu
routine.report_changes: Gdy coś się zmieni
routine.resume: Wznów
routine.run_now: Uruchom teraz
routine.runs_as: Działa jako
routine.take_over: Wznów w moim imieniu
routine.timezone_told: Np. Europe/Warsaw. Agent dostaje datę i godzinę w tej strefie.

routine_delete.routines: Usuń rutynę
routine_delete.watches: Usuń obserwację

routine_empty.routines: Nie ma jeszcze rutyn
routine_empty.watches: Nie ma jeszcze obserwacji

routine_example.routines: Agent może na przykład co rano podsumować wczorajsze zgłoszenia.
routine_example.watches: Dowiesz się na przykład, że zmieniła się strona w Twojej wiki.

routine_lead.routines: Polecenia, które agenci wykonują według harmonogramu.
routine_lead.watches: Rutyny, które tylko czytają jedno z Twoich kont i raportują wyłącznie Tobie.

routine_new.routines: Nowa rutyna
routine_new.watches: Nowa obserwacja

routine_save.routines: Zapisz
routine_save.watches: Wyraź zgodę i zapisz

routine_status.active: Aktywna
routine_status.awaiting_consent: Wymaga Twojej zgody
routine_status.disabled: Wyłączona
routine_status.paused: Wstrzymana

routine_terms.routines: Działa w imieniu osoby, która ostatnia ustawiła polecenie lub harmonogram, bez jej własnych kont. Wywołania jak zawsze czekają na zatwierdzenie.
routine_terms.watches: Pozwalasz agentowi w obecnie opublikowanej wersji używać pod Twoją nieobecność tych narzędzi konta, które służą tylko do odczytu. Nowe logowanie do konta kończy tę zgodę.

routine_title.routines: Rutyny
routine_title.watches: Obserwacje
