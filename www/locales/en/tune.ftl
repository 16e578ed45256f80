tune-not-a-target = “{ $text }” is not a target. Write a share, like 0.1%, or a whole number of events.
tune-knob-delay = delay
tune-knob-lateness = allowed lateness
tune-goal-lossless = The smallest { $knob } that loses no event is { $value }{ $ms ->
        [0] .
       *[other] {" "}({ $ms } ms).
    }
tune-goal-met = To lose at most { $allowed }, the smallest { $knob } is { $value }. It loses { $lost }.
tune-goal-unmet = No { $knob } is enough: even the longest loses { $lost }. A delay cannot hold back a hand-placed watermark, and lateness in one stage does not reach the next.
tune-goal-no-delay = Watermarks are only placed by hand here, so there is no delay to tune.
tune-lost = Events lost
tune-wrong = Wrong windows
tune-wait = Wait for a result
tune-peak = Peak windows held
tune-late-firings = Extra firings
tune-results = Results
tune-in-order = { $events ->
        [0] There are no events.
        [one] The one event is in order.
       *[other] All { $events } events arrive in order.
    }
tune-disorder = { $behind } of { $events } events ({ $share }) arrive out of order. The largest lag is { $lag }.
tune-percentile = p{ $percent }
tune-events = Events
tune-out-of-order = Out of order
tune-largest = Largest
tune-outlier-ahead = Event { $id } of { $key }, at { $time }, is { $off } ahead of the events after it.
tune-outlier-behind = Event { $id } of { $key }, at { $time }, is { $off } behind the events before it.
tune-outliers-left-out = Outliers left out: { $outliers }
tune-outliers-flag = Outliers: { $outliers }. Use --without-outliers to leave them out.
view-tune = Tune
tune-trade-off = What each choice costs
tune-knobs = Setting to tune
tune-apply = Use { $value }
tune-applied = ✓ In use
tune-target = Lose at most
tune-delay-hint = Click a column to use its delay. Each is a full run with your other settings. The wait is the mean time from the first event past a window's end to its result.
tune-lateness-hint = Click a column to use its lateness. Each is a full run with your other settings. A first result comes no later, but each late event fires its window again.
tune-nothing-late = No window here goes by event time, so no event can be late. Choose a tumbling, sliding or session window on event time to tune it.
tune-beside = Results now, and with no event lost
tune-present = With the present settings, { $lost ->
        [0] no event is
        [one] 1 event is
       *[other] { $lost } events are
    } lost, and { $wrong ->
        [0] no window ends
        [one] 1 window ends
       *[other] { $wrong } windows end
    } with a wrong result.
tune-only-wrong = Only wrong results
tune-find-key = Find a key
tune-rows = { $first }–{ $last } of { $all }
tune-earlier = Earlier windows
tune-later = Later windows
tune-no-rows = There is no such result.
tune-result-now = Now
tune-result-lossless = No event lost
tune-difference = Difference
tune-same = same
tune-missing = no result
tune-next-lost = Next lost event
tune-profile = How out of order the stream is
tune-lag-hint = An event's lag is how far it is behind the newest time that its source had sent. It is lost only if its window has closed by then.
tune-histogram = Events out of order, by lag
tune-lag-over-time = Largest lag over time: up to { $most }, from { $time }
tune-share-over-time = Out of order over time: up to { $most }, from { $time }
tune-by-source = Lag by source
tune-all-sources = all
tune-outliers = { $outliers ->
        [one] 1 event has a time far from those around it, and may decide the delay alone.
       *[other] { $outliers } events have times far from those around them, and may decide the delay alone.
    }
tune-leave-out = Leave out
