# Written by a language model, to the glossary in api/console/text/pl.yaml.

check.failed_title: Sprawdzanie katalogu nie powiodło się
check.given_up: Nie udało się dokończyć sprawdzania. Przyczyna jest w logu Sluice. Katalog pozostał bez zmian.
check.never_checked: Katalog nie był jeszcze sprawdzany.
check.offline: Nie odpowiedział żaden serwer, więc Sluice może nie mieć dostępu do internetu. Katalog pozostał bez zmian.
