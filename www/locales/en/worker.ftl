worker-failed = The background worker stopped: { $cause }. It may have run out of memory or failed to load. Try again, or use fewer events.
work-retry = Try again
run-waiting = Running { $events } { $events ->
        [one] event
       *[other] events
    }…
run-cancelled = The run was cancelled.
run-failed = This scenario could not be run. { $cause }
run-outdated = The picture is from before your last change.
run-picture-ahead = The picture is up to date already.
run-events-kept = The events are all here, and the settings can be changed.
run-undo = Undo the change
site-file-failed = A part of Tidemark could not be loaded: { $cause }. Check the connection.
site-republished = Tidemark has been updated since this page was opened. Reload the page to go on.
zone-rules-missing = The rules of the time zone { $name } could not be loaded. Check the connection, and reload the page.
run-first-part = Run the first { $events } events
run-busiest-keys = { $keys ->
        [one] Run the busiest key
       *[other] Run the { $keys } busiest keys
    }
