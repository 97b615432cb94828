# The bodies of notifications and mail.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: "{caller} asks, through the agent {agent} and the account {account}. The approval is open until {when}."
  pl: "{caller} prosi o wywołanie przez agenta {agent} i konto {account}. Zatwierdzić można do {when}."
  de: "{caller} fragt über den Agenten {agent} und das Konto {account} an. Die Freigabe ist bis {when} möglich."
- en: "{caller} asked for it through the agent {agent}, and was no longer waiting."
  pl: Zlecający, {caller}, poprosił o nie przez agenta {agent} i już nie czekał.
  de: "{caller} hat ihn über den Agenten {agent} angefragt und nicht mehr gewartet."
- en: Agents go on without its tools until it is back.
  pl: Do jego powrotu agenci działają bez jego narzędzi.
  de: Agenten arbeiten ohne seine Tools weiter, bis er zurück ist.
- en: Agents go on without its tools until the token can be renewed.
  pl: Agenci działają bez jego narzędzi, dopóki nie uda się odnowić tokenu.
  de: Agenten arbeiten ohne seine Tools weiter, bis sich das Token erneuern lässt.
- en: Agents were without its tools for {span}.
  pl: Agenci działali bez jego narzędzi przez {span}.
  de: Agenten mussten {span} ohne seine Tools auskommen.
- en: It refuses access, so the connection still needs authorization.
  pl: Odmawia dostępu, więc połączenie nadal wymaga autoryzacji.
  de: Er verweigert den Zugriff, daher muss die Verbindung noch autorisiert werden.
- en: It was down for {span}.
  pl: Awaria trwała {span}.
  de: Der Ausfall dauerte {span}.
- en: It works until the provider ends the access of {email}. Authorize it again with an account that the organization controls.
  pl: Połączenie działa, dopóki dostawca nie odbierze dostępu użytkownikowi {email}. Autoryzuj je ponownie kontem, nad którym organizacja ma kontrolę.
  de: Die Verbindung funktioniert, bis der Anbieter den Zugriff von {email} beendet. Autorisieren Sie sie erneut mit einem Konto, das die Organisation kontrolliert.
- en: "New or changed: {tools} and {n} more. Review the changes, and accept those that you trust."
  pl: "Nowe lub zmienione: {tools} i jeszcze {n}. Przejrzyj zmiany i zaakceptuj te, którym ufasz."
  de: "Neu oder geändert: {tools} und {n} mehr. Prüfen Sie die Änderungen und akzeptieren Sie die, denen Sie vertrauen."
- en: "New or changed: {tools}. Review the changes, and accept those that you trust."
  pl: "Nowe lub zmienione: {tools}. Przejrzyj zmiany i zaakceptuj te, którym ufasz."
  de: "Neu oder geändert: {tools}. Prüfen Sie die Änderungen und akzeptieren Sie die, denen Sie vertrauen."
- en: It ran as {name}.
  pl: Działała jako {name}.
  de: Sie lief als {name}.
- en: Its account has a new sign-in, token or URL, which your consent does not cover.
  pl: Jej konto ma nowe logowanie, token lub URL, których nie obejmuje Twoja zgoda.
  de: Ihr Konto hat eine neue Anmeldung, ein neues Token oder eine neue URL. Das deckt Ihre Zustimmung nicht ab.
- en: Whoever it runs as may no longer run its agent.
  pl: Osoba, w której imieniu działa, nie może już używać jej agenta.
  de: Die Person, in deren Namen sie läuft, darf den Agenten nicht mehr nutzen.
- en: Its account was deleted.
  pl: Jej konto zostało usunięte.
  de: Das zugehörige Konto wurde gelöscht.
- en: Open it to read what the check found.
  pl: Otwórz go, aby przeczytać wynik sprawdzenia.
  de: Öffnen Sie ihn, um das Ergebnis der Prüfung zu lesen.
- en: "{caller} started the run. Connect the account, or let the run go on without it."
  pl: "Przebieg uruchomiony przez: {caller}. Połącz konto albo pozwól kontynuować bez niego."
  de: "{caller} hat den Lauf gestartet. Verbinden Sie das Konto, oder lassen Sie den Lauf ohne es fortfahren."
- en: "{caller} invites you to {organization}, with the role {part}. The link works once, until {when}."
  pl: "{caller} zaprasza Cię do organizacji {organization} z rolą {part}. Link działa jeden raz, do {when}."
  de: "{caller} lädt Sie mit der Rolle {part} zu {organization} ein. Der Link gilt einmal, bis {when}."
- en: "Choose which mail you get: {link}"
  pl: "Wybierz, jakie e-maile dostajesz: {link}"
  de: "Wählen Sie, welche E-Mails Sie erhalten: {link}"
