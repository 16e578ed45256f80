worker-failed = The background worker stopped: { $cause }. It may have run out of memory or failed to load. Try again, or use fewer events.
