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
