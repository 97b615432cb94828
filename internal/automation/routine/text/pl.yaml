# Written by a language model, to the glossary in api/console/text/pl.yaml.

routine.account_deleted: Jej konto zostało usunięte.
routine.failed_title: "Niepowodzenie: {{.Name}}"
routine.firing_failed: Nie udało się uruchomić ostatniego przebiegu z powodu błędu w Sluice. Kolejna próba nastąpi w następnym terminie. Przyczyna jest w logu Sluice.
routine.name_empty: Podaj nazwę.
routine.needs_consent: Ta obserwacja wymaga najpierw zgody właściciela, pod adresem {{.Link}}
routine.new_sign_in: Jej konto ma nowe logowanie, token lub URL, których nie obejmuje Twoja zgoda.
routine.not_yours: To cudza rutyna, więc jej zmiana wymaga uprawnienia {{.Scope}}.
routine.prompt_empty: Napisz, co agent ma zrobić.
routine.ran_as: Działała jako {{.Name}}. {{.Cause}}
routine.report_body: Otwórz go, aby przeczytać wynik sprawdzenia.
routine.report_title: "{{.Name}}: jest nowy raport"
routine.runner_lost_access: Osoba, w której imieniu działa, nie może już używać jej agenta.
routine.schedule_failed: Nie udało się ustawić harmonogramu, więc uruchomienia mogą następować w poprzednich terminach albo wcale. Sluice ponawia próby, a przyczyna jest w logu.
routine.stopped_title: "Zatrzymano: {{.Name}}"
routine.too_many: Organizacja osiągnęła limit 1000 rutyn i obserwacji. Najpierw usuń jedną z nich.
routine.unreadable: Nie można odczytać zapisanego polecenia lub raportu. Wpisz polecenie ponownie.
routine.watch_changed: W międzyczasie obserwacja się zmieniła. Przeczytaj ją ponownie.
