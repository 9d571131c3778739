"""An open campaign: running, previewing and undoing, and who may do what."""
