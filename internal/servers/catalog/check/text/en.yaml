check.never_checked: The catalog has never been checked.
