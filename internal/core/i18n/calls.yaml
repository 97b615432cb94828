# Why a call is held, how calls and runs end, and the refusals of a decision.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: This tool changes something in Sluice.
  pl: To narzędzie zmienia coś w Sluice.
  de: Dieses Tool ändert etwas in Sluice.
- en: This tool is new or has changed, and nobody has accepted that yet.
  pl: To narzędzie jest nowe lub zmienione i nikt tego jeszcze nie zaakceptował.
  de: Dieses Tool ist neu oder geändert, und das hat noch niemand akzeptiert.
- en: This tool is not known to be read-only.
  pl: Nie wiadomo, czy to narzędzie służy tylko do odczytu.
  de: Dieses Tool ist nicht als nur lesend bekannt.
- en: Reads ask first in this agent.
  pl: U tego agenta odczyty wymagają pytania.
  de: Bei diesem Agenten fragen Lesezugriffe erst.
- en: Every call through this connection needs approval.
  pl: Każde wywołanie przez to połączenie wymaga zatwierdzenia.
  de: Jeder Aufruf über diese Verbindung braucht eine Freigabe.
- en: "Rule {n} of the agent holds it: {reason}"
  pl: "Wstrzymuje je reguła {n} agenta: {reason}"
  de: "Regel {n} des Agenten hält ihn zurück: {reason}"
- en: "Rule {n} of the connection holds it: {reason}"
  pl: "Wstrzymuje je reguła {n} połączenia: {reason}"
  de: "Regel {n} der Verbindung hält ihn zurück: {reason}"
- en: "Rule {n} of the agent could not be worked out for these arguments: {condition}"
  pl: "Reguły {n} agenta nie udało się obliczyć dla tych argumentów: {condition}"
  de: "Regel {n} des Agenten ließ sich für diese Argumente nicht auswerten: {condition}"
- en: "Rule {n} of the connection could not be worked out for these arguments: {condition}"
  pl: "Reguły {n} połączenia nie udało się obliczyć dla tych argumentów: {condition}"
  de: "Regel {n} der Verbindung ließ sich für diese Argumente nicht auswerten: {condition}"
- en: Rule {n} of the agent denies this call.
  pl: Reguła {n} agenta zabrania tego wywołania.
  de: Regel {n} des Agenten verweigert diesen Aufruf.
- en: Rule {n} of the connection denies this call.
  pl: Reguła {n} połączenia zabrania tego wywołania.
  de: Regel {n} der Verbindung verweigert diesen Aufruf.
- en: Rule {n} could not be worked out.
  pl: Reguły {n} nie udało się obliczyć.
  de: Regel {n} ließ sich nicht auswerten.
- en: The argument {name} is missing.
  pl: Brakuje argumentu {name}.
  de: Das Argument {name} fehlt.
- en: The argument {name} has a type or a form that the rule cannot use.
  pl: Argument {name} ma typ lub postać, której reguła nie może użyć.
  de: Das Argument {name} hat einen Typ oder eine Form, mit der die Regel nichts anfangen kann.
- en: "An identical call in this run may already have taken effect: its outcome is unknown."
  pl: "Identyczne wywołanie w tym przebiegu mogło już odnieść skutek: jego wynik jest nieznany."
  de: "Ein identischer Aufruf in diesem Lauf hat möglicherweise schon gewirkt: Sein Ausgang ist unbekannt."
- en: It is about revision {n} of the draft of {agent}.
  pl: Dotyczy rewizji {n} szkicu agenta {agent}.
  de: Es geht um Revision {n} des Entwurfs von {agent}.
- en: The call did not run.
  pl: Wywołanie nie zostało wykonane.
  de: Der Aufruf wurde nicht ausgeführt.
- en: The call may or may not have run.
  pl: Nie wiadomo, czy wywołanie zostało wykonane.
  de: Ob der Aufruf ausgeführt wurde, ist ungewiss.
- en: Nobody decided in time, so the call did not run.
  pl: Nikt nie zdecydował na czas, więc wywołanie nie zostało wykonane.
  de: Niemand hat rechtzeitig entschieden, daher wurde der Aufruf nicht ausgeführt.
- en: A person rejected the call, so it did not run.
  pl: Wywołanie odrzucono, więc nie zostało wykonane.
  de: Eine Person hat den Aufruf abgelehnt, daher wurde er nicht ausgeführt.
- en: The call was withdrawn before it was sent.
  pl: Wywołanie wycofano przed wysłaniem.
  de: Der Aufruf wurde vor dem Senden zurückgezogen.
- en: Sluice was interrupted while the call was with the server, so it may or may not have run.
  pl: Praca Sluice została przerwana, gdy wywołanie było na serwerze, więc nie wiadomo, czy zostało wykonane.
  de: Sluice wurde unterbrochen, während der Aufruf beim Server war. Ob er ausgeführt wurde, ist ungewiss.
- en: The stored arguments cannot be read, so this call cannot run.
  pl: Nie można odczytać zapisanych argumentów, więc tego wywołania nie da się wykonać.
  de: Die gespeicherten Argumente sind nicht lesbar, daher kann der Aufruf nicht ausgeführt werden.
- en: The stored arguments cannot be read.
  pl: Nie można odczytać zapisanych argumentów.
  de: Die gespeicherten Argumente sind nicht lesbar.
- en: The tool reported an error.
  pl: Narzędzie zgłosiło błąd.
  de: Das Tool hat einen Fehler gemeldet.
- en: The server asked for input, and the caller gave none in time.
  pl: Serwer poprosił o dane, a zlecający nie podał ich na czas.
  de: Der Server bat um eine Eingabe, und der Aufrufer gab sie nicht rechtzeitig.
- en: The server asked for input, and Sluice could not pass that on.
  pl: Serwer poprosił o dane, a Sluice nie mógł przekazać tej prośby.
  de: Der Server bat um eine Eingabe, und Sluice konnte das nicht weitergeben.
- en: Sluice could not store what the server has begun.
  pl: Sluice nie mógł zapisać tego, co rozpoczął serwer.
  de: Sluice konnte nicht speichern, was der Server begonnen hat.
- en: The server's list of tools broke off before this one.
  pl: Lista narzędzi serwera urwała się przed tym narzędziem.
  de: Die Tool-Liste des Servers brach vor diesem Tool ab.
- en: Sluice lost its database.
  pl: Sluice stracił połączenie z bazą danych.
  de: Sluice hat die Verbindung zur Datenbank verloren.
- en: Sluice has no room for more large replies now.
  pl: Sluice nie ma teraz miejsca na kolejne duże odpowiedzi.
  de: Sluice hat gerade keinen Platz für weitere große Antworten.
- en: Sluice has no room for more large calls now.
  pl: Sluice nie ma teraz miejsca na kolejne duże wywołania.
  de: Sluice hat gerade keinen Platz für weitere große Aufrufe.
- en: Sluice has no room for more large requests now, so this request did not run.
  pl: Sluice nie ma teraz miejsca na kolejne duże żądania, więc to żądanie nie zostało wykonane.
  de: Sluice hat gerade keinen Platz für weitere große Anfragen, daher wurde diese Anfrage nicht ausgeführt.
- en: Sluice had no room for the server's reply in time.
  pl: Sluice nie znalazł na czas miejsca na odpowiedź serwera.
  de: Sluice hatte nicht rechtzeitig Platz für die Antwort des Servers.
- en: Sluice is shutting down.
  pl: Sluice kończy pracę.
  de: Sluice wird heruntergefahren.
- en: Sluice could not confirm the caller's membership.
  pl: Sluice nie mógł potwierdzić członkostwa zlecającego.
  de: Sluice konnte die Mitgliedschaft des Aufrufers nicht bestätigen.
- en: This call needs approval, and too few people could give it. An administrator or the agent's builder can name more.
  pl: To wywołanie wymaga zatwierdzenia, a zbyt mało osób może go udzielić. Administrator lub twórca agenta może wskazać kolejne.
  de: Dieser Aufruf braucht eine Freigabe, und zu wenige Personen könnten sie geben. Ein Administrator oder der Entwickler des Agenten kann weitere benennen.
- en: The server changed the tool's definition.
  pl: Serwer zmienił definicję narzędzia.
  de: Der Server hat die Definition des Tools geändert.
- en: The agent's draft has changed since this test began.
  pl: Szkic agenta zmienił się od początku tej próby.
  de: Der Entwurf des Agenten hat sich seit Beginn dieses Tests geändert.
- en: Who must approve it has changed.
  pl: Zmieniło się to, kto musi je zatwierdzić.
  de: Wer ihn freigeben muss, hat sich geändert.
- en: The tool is no longer listed as safe to repeat.
  pl: Narzędzie nie jest już oznaczone jako bezpieczne do powtórzenia.
  de: Das Tool gilt nicht mehr als sicher wiederholbar.
- en: The tool now needs approval.
  pl: Narzędzie wymaga teraz zatwierdzenia.
  de: Das Tool braucht jetzt eine Freigabe.
- en: Its run ended.
  pl: Jego przebieg się zakończył.
  de: Sein Lauf ist beendet.
- en: The caller's key, sign-in or membership has been revoked, or has expired.
  pl: Klucz, logowanie lub członkostwo zlecającego zostało unieważnione albo wygasło.
  de: Schlüssel, Anmeldung oder Mitgliedschaft des Aufrufers wurde widerrufen oder ist abgelaufen.
- en: The connection's URL or credential changed.
  pl: Zmienił się URL lub poświadczenia połączenia.
  de: URL oder Zugangsdaten der Verbindung haben sich geändert.
- en: The agent was deleted.
  pl: Agent został usunięty.
  de: Der Agent wurde gelöscht.
- en: The connection was deleted.
  pl: Połączenie zostało usunięte.
  de: Die Verbindung wurde gelöscht.
- en: The caller may no longer run this agent.
  pl: Zlecający nie może już używać tego agenta.
  de: Der Aufrufer darf diesen Agenten nicht mehr nutzen.
- en: The caller may no longer use this account.
  pl: Zlecający nie może już używać tego konta.
  de: Der Aufrufer darf dieses Konto nicht mehr nutzen.
- en: The caller no longer speaks for a person.
  pl: Zlecający nie działa już w imieniu osoby.
  de: Der Aufrufer handelt nicht mehr im Namen einer Person.
- en: The connection was switched off.
  pl: Połączenie zostało wyłączone.
  de: Die Verbindung wurde deaktiviert.
- en: The agent no longer binds the connection.
  pl: Agent nie jest już powiązany z tym połączeniem.
  de: Der Agent bindet die Verbindung nicht mehr ein.
- en: The connection's URL changed.
  pl: Zmienił się URL połączenia.
  de: Die URL der Verbindung hat sich geändert.
- en: The tool is no longer allowed.
  pl: Narzędzie nie jest już dozwolone.
  de: Das Tool ist nicht mehr erlaubt.
- en: The server no longer offers the tool.
  pl: Serwer nie oferuje już tego narzędzia.
  de: Der Server bietet das Tool nicht mehr an.
- en: The tool {tool} is new or has changed, and is not served until someone accepts that.
  pl: Narzędzie {tool} jest nowe lub zmienione i pozostaje niedostępne, dopóki ktoś tego nie zaakceptuje.
  de: Das Tool {tool} ist neu oder geändert und wird erst angeboten, wenn das jemand akzeptiert.
- en: The tool {tool} is not served while its connection is switched off.
  pl: Narzędzie {tool} jest niedostępne, gdy jego połączenie jest wyłączone.
  de: Das Tool {tool} wird nicht angeboten, solange seine Verbindung deaktiviert ist.
- en: The tools of {name} are not known yet.
  pl: Narzędzia serwera {name} nie są jeszcze znane.
  de: Die Tools von {name} sind noch nicht bekannt.
- en: This agent has no tool named {tool}.
  pl: Ten agent nie ma narzędzia o nazwie {tool}.
  de: Dieser Agent hat kein Tool namens {tool}.
- en: Sluice cannot follow the server's task any further.
  pl: Sluice nie może dalej śledzić zadania serwera.
  de: Sluice kann die Aufgabe des Servers nicht weiter verfolgen.
- en: It has run for longer than the limit of 7 days.
  pl: Trwa ono dłużej niż dozwolone 7 dni.
  de: Sie läuft länger als das Limit von 7 Tagen.
- en: The server no longer knows it.
  pl: Serwer już go nie zna.
  de: Der Server kennt sie nicht mehr.
- en: The server's task failed.
  pl: Zadanie serwera nie powiodło się.
  de: Die Aufgabe des Servers ist fehlgeschlagen.
- en: The server's task was cancelled. It may have done part of its work.
  pl: Zadanie serwera zostało anulowane. Mogło wykonać część pracy.
  de: Die Aufgabe des Servers wurde abgebrochen. Sie hat möglicherweise einen Teil ihrer Arbeit erledigt.
- en: Its answer was lost. A person checked, and found that it took effect.
  pl: Odpowiedź zaginęła. Sprawdzono, że wywołanie odniosło skutek.
  de: "Die Antwort ging verloren. Eine Person hat nachgesehen: Der Aufruf hat gewirkt."
- en: Its answer was lost. A person checked, and found that it did not take effect.
  pl: Odpowiedź zaginęła. Sprawdzono, że wywołanie nie odniosło skutku.
  de: "Die Antwort ging verloren. Eine Person hat nachgesehen: Der Aufruf hat nicht gewirkt."
- en: This call costs {n} credits, and the organization has {m} available.
  pl: Koszt tego wywołania w kredytach to {n}, a organizacja ma do dyspozycji {m}.
  de: Der Preis dieses Aufrufs in Credits ist {n}, und die Organisation hat {m} verfügbar.
- en: This call costs {n} credits, and the member's cap for this month leaves {m}.
  pl: Koszt tego wywołania w kredytach to {n}, a z miesięcznego limitu członka zostało {m}.
  de: Der Preis dieses Aufrufs in Credits ist {n}, und das Monatslimit des Mitglieds lässt noch {m} zu.
- en: This call costs {n} credits, and the agent's cap for this month leaves {m}.
  pl: Koszt tego wywołania w kredytach to {n}, a z miesięcznego limitu agenta zostało {m}.
  de: Der Preis dieses Aufrufs in Credits ist {n}, und das Monatslimit des Agenten lässt noch {m} zu.
- en: An administrator can grant more.
  pl: Administrator może przyznać więcej.
  de: Ein Administrator kann weitere vergeben.
- en: An administrator can raise it.
  pl: Administrator może go podnieść.
  de: Ein Administrator kann es erhöhen.
- en: It is too late.
  pl: Jest już za późno.
  de: Es ist zu spät.
- en: "It is too late: the call was rejected."
  pl: "Za późno: wywołanie zostało odrzucone."
  de: "Zu spät: Der Aufruf wurde abgelehnt."
- en: "It is too late: the approval has expired."
  pl: "Za późno: prośba o zatwierdzenie wygasła."
  de: "Zu spät: Die Freigabeanfrage ist abgelaufen."
- en: "It is too late: the call was cancelled."
  pl: "Za późno: wywołanie zostało anulowane."
  de: "Zu spät: Der Aufruf wurde abgebrochen."
- en: "It is too late: the call has been sent to the server."
  pl: "Za późno: wywołanie zostało wysłane do serwera."
  de: "Zu spät: Der Aufruf wurde an den Server gesendet."
- en: "It is too late: the call has ended."
  pl: "Za późno: wywołanie się zakończyło."
  de: "Zu spät: Der Aufruf ist beendet."
- en: "It is too late: the call has been approved."
  pl: "Za późno: wywołanie zostało zatwierdzone."
  de: "Zu spät: Der Aufruf wurde freigegeben."
- en: "It is too late: the run has ended."
  pl: "Za późno: przebieg się zakończył."
  de: "Zu spät: Der Lauf ist beendet."
- en: Whatever can run an agent cannot decide its calls, unless it is a person.
  pl: To, co może używać agenta, nie może decydować o jego wywołaniach, chyba że jest osobą.
  de: Was einen Agenten ausführen kann, darf nicht über dessen Aufrufe entscheiden, außer es ist eine Person.
- en: This call is yours, and someone else must decide it.
  pl: To Twoje wywołanie i musi o nim zdecydować ktoś inny.
  de: Dies ist Ihr Aufruf, und jemand anderes muss darüber entscheiden.
- en: You have approved this call already. It waits for someone else.
  pl: To wywołanie ma już Twoje zatwierdzenie. Czeka na kogoś innego.
  de: Sie haben diesen Aufruf bereits freigegeben. Er wartet auf jemand anderen.
- en: This call's binding lets an approver allow its tool for {n} minutes at most.
  pl: Powiązanie tego wywołania pozwala zezwolić na narzędzie najwyżej na {n} min.
  de: Die Einbindung dieses Aufrufs lässt eine Erlaubnis von höchstens {n} Min. zu.
- en: Only a call whose outcome is unknown can be settled, and this one's status is {status}.
  pl: Wyjaśnić można tylko wywołanie o nieznanym wyniku, a to ma stan {status}.
  de: Nur ein Aufruf mit unbekanntem Ausgang lässt sich klären, und dieser hat den Status {status}.
- en: This call's arguments were not stored, so only its caller can send it again.
  pl: Argumenty tego wywołania nie zostały zapisane, więc tylko zlecający może wysłać je ponownie.
  de: Die Argumente dieses Aufrufs wurden nicht gespeichert, daher kann nur der Aufrufer ihn erneut senden.
- en: This call cannot be sent again.
  pl: Tego wywołania nie można wysłać ponownie.
  de: Dieser Aufruf kann nicht erneut gesendet werden.
- en: The run has ended.
  pl: Przebieg się zakończył.
  de: Der Lauf ist beendet.
- en: "{caller} cancelled the run."
  pl: "Przebieg anulowany przez: {caller}."
  de: "{caller} hat den Lauf abgebrochen."
- en: Nobody connected the account in time, so the run has ended.
  pl: Nikt nie połączył konta na czas, więc przebieg się zakończył.
  de: Niemand hat das Konto rechtzeitig verbunden, daher ist der Lauf beendet.
- en: Nobody decided on {tool} in time, so the call did not run and the run has ended.
  pl: Nikt nie zdecydował na czas o {tool}, więc wywołanie nie zostało wykonane, a przebieg się zakończył.
  de: Niemand hat rechtzeitig über {tool} entschieden. Der Aufruf wurde nicht ausgeführt, und der Lauf ist beendet.
- en: The model refused to answer.
  pl: Model odmówił odpowiedzi.
  de: Das Modell hat die Antwort verweigert.
- en: The run met its limit of {n} steps, so the last calls were not made. The agent's max_steps sets that.
  pl: Przebieg osiągnął limit kroków ({n}), więc ostatnich wywołań nie wykonano. Limit ustawia się w szkicu agenta.
  de: Der Lauf hat sein Schrittlimit ({n}) erreicht, daher wurden die letzten Aufrufe nicht ausgeführt. Das Limit steht im Entwurf des Agenten.
- en: The answer was cut off at the model's limit of tokens. Ask for less, or raise its max_output_tokens.
  pl: Odpowiedź urwała się na limicie tokenów modelu. Poproś o mniej albo podnieś jego limit tokenów wyjściowych.
  de: Die Antwort wurde am Token-Limit des Modells abgeschnitten. Verlangen Sie weniger, oder erhöhen Sie seine Ausgabe-Tokens.
- en: The agent was deleted, or whoever started the run may no longer run it.
  pl: Agent został usunięty albo osoba, która uruchomiła przebieg, nie może go już używać.
  de: Der Agent wurde gelöscht, oder wer den Lauf gestartet hat, darf ihn nicht mehr nutzen.
- en: The agent's budget of {amount} for this month is used up.
  pl: Miesięczny budżet agenta ({amount}) został wyczerpany.
  de: Das Monatsbudget des Agenten von {amount} ist aufgebraucht.
- en: The organization's budget of {amount} for this month is used up.
  pl: Miesięczny budżet organizacji ({amount}) został wyczerpany.
  de: Das Monatsbudget der Organisation von {amount} ist aufgebraucht.
- en: The agent's budget of {amount} for one run is used up.
  pl: Budżet agenta na jeden przebieg ({amount}) został wyczerpany.
  de: Das Budget des Agenten von {amount} pro Lauf ist aufgebraucht.
- en: The organization's budget of {amount} for one run is used up.
  pl: Budżet organizacji na jeden przebieg ({amount}) został wyczerpany.
  de: Das Budget der Organisation von {amount} pro Lauf ist aufgebraucht.
- en: The agent's budget of {amount} for this month has too little left.
  pl: W miesięcznym budżecie agenta ({amount}) zostało za mało.
  de: Vom Monatsbudget des Agenten von {amount} ist zu wenig übrig.
- en: The organization's budget of {amount} for this month has too little left.
  pl: W miesięcznym budżecie organizacji ({amount}) zostało za mało.
  de: Vom Monatsbudget der Organisation von {amount} ist zu wenig übrig.
- en: The agent's budget of {amount} for one run has too little left.
  pl: W budżecie agenta na jeden przebieg ({amount}) zostało za mało.
  de: Vom Budget des Agenten von {amount} pro Lauf ist zu wenig übrig.
- en: The organization's budget of {amount} for one run has too little left.
  pl: W budżecie organizacji na jeden przebieg ({amount}) zostało za mało.
  de: Vom Budget der Organisation von {amount} pro Lauf ist zu wenig übrig.
- en: The next request must reserve at least {needed}, and {left} is left.
  pl: Następne żądanie musi zarezerwować co najmniej {needed}, a zostało {left}.
  de: Die nächste Anfrage muss mindestens {needed} reservieren, und übrig sind {left}.
- en: It counts {amount} for requests whose end Sluice did not see.
  pl: Wliczono do niego {amount} za żądania, których końca Sluice nie zna.
  de: Darin zählen {amount} für Anfragen, deren Ende Sluice nicht gesehen hat.
- en: Other requests to models have reserved the rest of the budget.
  pl: Resztę budżetu zarezerwowały inne żądania do modeli.
  de: Andere Anfragen an Modelle haben den Rest des Budgets reserviert.
- en: The run goes on when they end.
  pl: Przebieg ruszy dalej, gdy się zakończą.
  de: Der Lauf geht weiter, sobald sie enden.
- en: The answer was cut off.
  pl: Odpowiedź została urwana.
  de: Die Antwort wurde abgeschnitten.
- en: Sluice could not store the model's answer. Its log has the cause.
  pl: Nie udało się zapisać odpowiedzi modelu. Przyczyna jest w logu Sluice.
  de: Sluice konnte die Antwort des Modells nicht speichern. Die Ursache steht im Log.
- en: The model was asked {n} times in a row, and no answer could be stored. Sluice's log has the cause.
  pl: Nie udało się zapisać odpowiedzi modelu na żadne z kolejnych żądań ({n}). Przyczyna jest w logu Sluice.
  de: Das Modell wurde {n}-mal in Folge gefragt, und keine Antwort ließ sich speichern. Die Ursache steht im Log von Sluice.
- en: Sluice will ask again.
  pl: Sluice zapyta ponownie.
  de: Sluice fragt erneut.
- en: The stored conversation cannot be read.
  pl: Nie można odczytać zapisanej rozmowy.
  de: Die gespeicherte Unterhaltung ist nicht lesbar.
