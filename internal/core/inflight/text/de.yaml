# Written by a language model, to the glossary in api/console/text/de.yaml.

inflight.no_room: Sluice hat gerade keinen Platz für weitere große Anfragen, daher wurde diese Anfrage nicht ausgeführt. Versuchen Sie es gleich noch einmal.
