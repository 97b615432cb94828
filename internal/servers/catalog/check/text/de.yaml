# Written by a language model, to the glossary in api/console/text/de.yaml.

check.failed_title: Die Prüfung des Katalogs ist fehlgeschlagen
check.given_up: Sluice konnte die Prüfung nicht abschließen. Die Ursache steht im Log. Der Katalog ist unverändert.
check.never_checked: Der Katalog wurde noch nie geprüft.
check.offline: Kein einziger Server hat geantwortet, also hat Sluice vielleicht keinen Zugang zum Internet. Der Katalog ist unverändert.
