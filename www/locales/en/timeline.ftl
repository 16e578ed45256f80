timeline-event-time = event time
timeline-processing-time = time of arrival
timeline-empty = No events yet. Double-click here to add one.
timeline-folded-keys = Keys without a lane: { $keys }
timeline-folded-sources = { $sources } more without a rail; the slowest source is always shown
timeline-source-idle = idle
timeline-source-behind = catching up
timeline-source-slowest = slowest
timeline-no-watermark = no watermark yet
timeline-final-watermark = final watermark +∞
timeline-watermark = watermark { $time }
timeline-clock = clock { $time }
timeline-newest = newest event
timeline-delay = delay { $delay }
timeline-late = too late
timeline-earlier = ← { $records } more
timeline-later = { $records } more →
timeline-open = open
timeline-kept = kept
timeline-cleared = cleared
timeline-expired = { $totals } · expired
timeline-purged = emptied
timeline-fired = { $times ->
        [one] ✓ fired
        [2] ✓ fired twice
       *[other] ✓ fired { $times } times
    }
timeline-never-fired = cleared, never fired
timeline-lateness = kept for late events
timeline-gap = gap { $gap }
timeline-fan = { $open } windows open · each event is in up to { $each }
timeline-events-in = Events in
timeline-results-out = Results out
timeline-none-sent = no W yet
timeline-as-they-arrive = as they arrive
timeline-earlier-results = +{ $results } earlier
