ui.cancel: Cancel
