tune-not-a-target = “{ $text }” is not a target. Write a share, like 0.1%, or a whole number of events.
tune-knob-delay = delay
tune-knob-lateness = allowed lateness
tune-goal-lossless = The smallest { $knob } at which { $aim } is { $value }{ $ms ->
        [0] .
       *[other] {" "}({ $ms } ms).
    }
tune-goal-met = To lose at most { $allowed }, the smallest { $knob } is { $value }. It loses { $lost }.
tune-goal-unmet = No { $knob } { $allowed ->
        [0] keeps every event
       *[other] meets that target
    }: each loses at least { $lost }. A delay cannot hold back a hand-placed watermark, and lateness in one stage does not reach the next.
tune-goal-no-delay = Watermarks are only placed by hand here, so there is no delay to tune.
tune-lost = Events lost
tune-wrong = Wrong windows
tune-wait = Mean wait for a result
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
tune-delay-hint = Click a column to use its delay. Each is a full run with your other settings.
tune-lateness-hint = Click a column to use its lateness. Each is a full run with your other settings. A first result comes no later, but each late event fires its window again.
tune-nothing-late = No window here goes by event time, so no event can be late. Choose a tumbling, sliding or session window on event time to tune it.
tune-beside = Results now, and with no event lost
tune-present = With the present settings, { $lost ->
        [0] no event is
        [one] 1 event is
       *[other] { $lost } events are
    } lost, and { $wrong ->
        [0] no final result is
        [one] 1 final result is
       *[other] { $wrong } final results are
    } wrong or missing.
tune-only-wrong = Only wrong results
tune-find-key = Find a key
tune-rows = { $first }–{ $last } of { $all }
tune-earlier = Earlier results
tune-later = Later results
tune-no-rows = There is no such result.
tune-result-now = Now
tune-result-lossless = No event lost
tune-difference = Difference
tune-same = same
tune-missing = no result
tune-next-lost = Next lost event
tune-profile = How out of order the stream is
tune-lag-hint = An event's lag is how far it is behind the newest time that its source had sent. A lag alone does not lose it: that depends on the watermark.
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
tune-goal-past-limit = The { $knob } that this needs makes a run too large for Tidemark.
tune-goal-wrong-times = The right { $knob } cannot be told until those times are fixed.
tune-fix-first = Fix this first: { $title }.
tune-fixed-first = Fixed for these figures: { $title }.
tune-partly-lost = { $wrong ->
        [one] One window is
       *[other] { $wrong } windows are
    } wrong now, since { $count ->
        [one] one event misses
       *[other] { $count } events miss
    } a window without being reported late.
tune-most-wait = And wait at most
tune-any-wait = any time
tune-apply-all = Use these
tune-recommend = Use a delay of { $delay } and a lateness of { $lateness }.
tune-recommend-with-idle = Use a delay of { $delay }, a lateness of { $lateness } and an idle timeout of { $idle }.
tune-recommend-loss = { $lost ->
        [0] No event is
        [one] One event is
       *[other] { $lost } events are
    } lost{ $partly ->
        [0] .
        [one] , and one more misses some of its windows.
       *[other] , and { $partly } more miss some of their windows.
    }
tune-recommend-wait = 99% of results wait at most { $wait }.
tune-recommend-updates = { $count ->
        [one] One result is
       *[other] { $count } results are
    } corrected later.
tune-wait-unmet = Even with no delay, results wait up to { $wait }. The largest part: { $part }.
tune-lateness-counts-twice = That wait would need lateness, whose updates the next stage counts again. Allow a longer wait, or more loss.
wait-title = What results wait for
wait-hint = The wait runs from when the furthest source’s event time reaches a window’s end until its result comes out.
wait-none = No result comes out before the end of input.
wait-part = Part
wait-median = Median
wait-p99 = 99th percentile
wait-delay = The delay
wait-timer = The watermark timer
wait-slowest-source = The slowest source
wait-slowest-named = The slowest source, mostly { $source }
wait-idle-timeout = The idle timeout
wait-next-event = The next event
wait-total = The whole wait
wait-lags = How far each source is behind the furthest
wait-idle-title = What each idle timeout costs
cost-missing = Events missing from a result
cost-live-results = Results before the end of input
cost-median-wait = Wait, median
cost-p99-wait = Wait, 99th percentile
tune-hint-without-outliers = Add --without-outliers to tune as if that were fixed.
tune-ask-window = What window does your job use?
tune-ask-window-why = An event is lost only once its window has closed, so the delay depends on it. Type its size, or choose another type of window.
tune-ask-pace = How fast do these events arrive?
tune-ask-pace-why = The file has no arrival times, and waits and idle timeouts depend on them. Type the time between rows, like 200 ms, or their rate, like 5000/s.
tune-accept-guess = Use the guess, { $guess }
tune-window-guessed = What window does your job use? These figures hold only for the guessed one: tumbling, { $size }.
tune-needs-pace = No wait or idle timeout is given until you set the pace of arrival.
tune-with-timeout = That is with an idle timeout of { $timeout }.
wait-stuck = { $count ->
    [one] Not counted: one window that still waits at the end
   *[other] Not counted: { $count } windows that still wait at the end
}
tune-aim-windows = no event misses a window
tune-aim-rows = no row is lost
tune-wrong-results = Wrong or missing results
tune-peak-rows = Peak rows held
tune-wait-hint = The wait is the mean time from the first event past a window's end to its result.
tune-recommend-delay = Use a delay of { $delay }.
tune-recommend-delay-and-idle = Use a delay of { $delay } and an idle timeout of { $idle }.
wait-never = No result of this stream has waited for the watermark.
