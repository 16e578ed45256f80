## Questions

why-ask-future = What will become of this event?
why-ask-dropped = Why was this event dropped?
why-ask-side-output = Why did this event go to the side output?
why-ask-gap = Why is this event in no window?
why-ask-partly-late = Why did it miss some of its windows?
why-ask-allowed = Why was it counted after its window’s end?
why-ask-behind = It is behind the watermark. Why was it counted?
why-ask-window = Why this window?
why-ask-windows = Why these windows?
why-ask-session = Why this session?
why-ask-running = Why is there no window?
why-ask-fired = Why did { $window } fire?
why-ask-value = Why is the result { $value }?
why-ask-unopened = Why is this window not there yet?
why-ask-merged = Where did { $window } go?
why-ask-kept = Why is { $window } still kept?
why-ask-cleared = Why was { $window } cleared?
why-ask-unfired = Why has { $window } not fired?
why-ask-next = When will { $window } fire again?
why-ask-watermark = Why is the watermark { $watermark }?
why-ask-no-watermark = Why is there no watermark yet?
why-ask-source = Why is { $source } at { $watermark }?
why-ask-holder = What holds the watermark back?
why-ask-left-behind = Why does { $source } not count?
why-ask-idle = Why is { $source } idle?
why-ask-marker = What does this watermark do?

## Rows of arithmetic

why-event-time = Event time
why-arrival-time = Clock on arrival
why-arrives-at = Arrives at
why-clock-now = Clock now
why-clock-then = Clock then
why-last-instant = Window’s last instant
why-plus-lateness = + allowed lateness
why-cleared-at = = cleared at
why-watermark-on-arrival = Watermark on arrival
why-watermark-now = Watermark now
why-watermark-then = Watermark then
why-window-before-ends = Window before ends at
why-next-window-starts = Next window starts at
why-minus-remainder = − time mod { $period }
why-minus-offset-remainder = − (time − offset { $offset }) mod { $period }
why-start = = start
why-end = + size { $size } = end
why-latest-start = = latest start
why-earliest-start = Earliest start
why-windows-that-cover = Windows that cover it
why-plus-gap = + gap
why-own-window = = its own window
why-sessions-touched = Sessions it touches
why-session-then = Its session
why-place-since-firing = Its place in the batch
why-fires-at-count = Elements per firing
why-minus-taken = − counted so far
why-still-needs = = still needed
why-window-end = Window’s end
why-minus-one = − 1 ms = last instant
why-new-value = New value
why-remembered = Remembered value
why-difference = Difference
why-threshold = Threshold
why-due-at = Due at
why-waiting-since = First element came at
why-plus-timeout = + timeout
why-equals-fires-at = = fires at
why-worked-out = { $sum } =
why-merged-into = Merged into
why-plus-delay = + delay
why-plus-delay-and-one = + delay + 1 ms
why-event-needed = = event time needed
why-slowest = { $source } (slowest)
why-idle-source = { $source } (idle)
why-behind-source = { $source } (catching up)
why-stage-watermark = Operator’s watermark
why-own-watermark = Its own watermark
why-newest-time = Newest time seen
why-minus-delay = − delay
why-minus-same-time = − margin for equal times
why-equals-watermark = = watermark
why-quiet-since = First tick with no event
why-plus-idle-timeout = + idle timeout
why-next-tick = Next tick after that
why-marker-says = It says
why-source-before = Its source before
why-source-after = Its source after

## Rules

why-future = { $record } has not arrived yet. Its fate depends on what has happened by then.
why-late = The watermark had reached the clearing time of { $window }, so nothing could take the event.
why-late-for-all = The watermark had reached the clearing time of all its { $count } windows, even of the last, { $window }.
why-late-session = It touched no live session, and the watermark had reached the clearing time of its own { $window }.
why-gap = A window of { $size } starts only every { $slide }, so some times belong to none.
why-gap-late = No window took it and the watermark { $watermark } had passed it, so Flink reports it as late.
why-gap-unreported = Flink skips it without a word: it is not late.
why-partly-late =
    Each window judges for itself. It joined { $joined } and missed { $missed }, { $missed ->
        [one] which was
       *[other] the latest being
    } { $window }. Flink reports an event as late only if no window takes it.
why-allowed = The watermark had reached the end of { $window }, but short of its clearing time. Until then a window still takes events.
why-behind = Flink compares the watermark with the window, not with the event. It had not reached the last instant of { $window }.
why-tumbling = Windows of { $size } are counted from time 0 (the epoch) plus the offset, not from the first event. The start belongs to the window; the end does not.
why-sliding = A window of { $size } starts every { $slide }, and an event goes into each one that covers its time.
why-session = Each event gets a window as long as the gap. Windows of one key that overlap or touch merge into one session.
why-count = Each key has one count window, which takes events in order of arrival. Their times play no part.
why-global = Each key has one global window, which takes all its events. Only a trigger can fire it.
why-running = A running aggregate keeps one value for each key, and gives a new result for every record.
why-now-evicted = The evictor has since removed this event.
why-now-evicted-uncounted = The evictor removed this event before it was in any result.
why-now-purged = This event was counted, and then the window was emptied.
why-now-cleared-uncounted = The window was cleared before its trigger fired, so this event is in no result.
why-fires-at-end = A window fires when the watermark reaches its last instant.
why-fires-by-clock = The window fires when the clock reaches its last instant. Watermarks play no part.
why-fires-late = Between its last instant and its clearing, every new element fires the window at once.
why-fires-on-count = A count trigger fires when it has counted enough new elements, and then starts again.
why-fires-on-delta = A delta trigger fires when a value differs from the remembered one by more than the threshold, and then remembers the new one.
why-fires-on-interval = A continuous trigger fires at each multiple of its interval, without waiting for the window’s end.
why-fires-on-timeout = The timeout starts with the first element after a firing, and runs on the clock.
why-fires-on-clean-up = With a timeout, every timer of the window fires it, even the one that clears it.
why-not-at-end = It replaces the default trigger, so the window’s end fires nothing.
why-or-timeout = It also fires once an element has waited { $timeout }.
why-also-early = Until then it fires early every { $interval }.
why-is-due = It just has, and the window is about to fire.
why-needs-marker = That takes a watermark of { $last } or more in the stream. No event can do it.
why-needs-sending = The stream has got that far, and the watermark is still on its way.
why-unless-extended = But an event of this key that touches the session makes it longer instead.
why-result-time = A result’s time is the last instant of the window that gave it.
why-needs-event = An event at { $needed } or later would do it, of any key.
why-needs-event-from = That takes an event at { $needed } or later from { $source }, of any key.
why-needs-events = That takes an event at { $needed } or later from each of the { $count } sources that are behind.
why-value =
    The window function saw { $count ->
        [one] one element
       *[other] { $count } elements
    }, and gave { $amount }.
why-keeps-count = The evictor keeps the last { $count } to arrive.
why-keeps-time = The evictor keeps those less than { $keep } older than the newest.
why-keeps-delta = The evictor keeps values less than { $threshold } from the last one.
why-evicted-before = It removed { $evicted } first.
why-evicted-after = It removed { $evicted } afterwards.
why-only-new = The window was emptied when it last fired, so these are only the new ones.
why-repeats = This result replaces an earlier one, but Flink does not take that one back.
why-unopened = A window exists only from its first element on. An empty one gives no result.
why-merged = An event joined it to another session. Its elements went along.
why-kept = Allowed lateness keeps a window after its end, so that late events can still update it.
why-cleared = When the watermark reaches the clearing time, Flink frees the window. Later events for it are late.
why-cleared-by-clock = A processing-time window is freed at its last instant, as nothing can be late for it.
why-cleared-unfired = Its trigger never fired, so it gave no result.
why-expired = State that no record has updated for the retention time is forgotten.
why-passed-on = A stage passes on every watermark, after the results that it fired. So the next stage moves on even when no result comes.
why-minimum = The operator takes the lowest watermark of the inputs that count.
why-all-ended = All of them have ended.
why-none-counted = None counts now. When all are idle, it takes the highest.
why-held-by = It cannot rise until { $source } does.
why-held-by-silent = It cannot start until { $source } sends one, or goes idle.
why-held-from-below = It never falls, so it stays here until { $source } has caught up.
why-about-to-rise = All are past it now, so it rises when the minimum is next taken.
why-no-markers = This stream has only the watermarks that are placed in it, and none has come from here.
why-no-events = A watermark is made from the times of events, and no event has come from here.
why-not-sent = Events have come, but the watermark has not been sent yet.
why-marker = A watermark is a marker in the stream. It promises that no event at or before its time is still to come.
why-only-rises = One that is no higher than the last changes nothing.
why-generated = The watermark follows the events, not the clock.
why-sent-by-events =
    It is sent after { $count ->
        [one] each event
       *[other] every { $count } events
    }.
why-sent-by-timer = A timer sends it every { $every }.
why-unsent = A newer event has come since, so the next one will be { $watermark }.
why-final = When a bounded input ends, its source sends the highest possible watermark, so that every event-time window can close.
why-left-behind = It woke with a watermark below the operator’s, which cannot fall. It counts again once it has caught up; until then its events may be late.
why-idle = A source with no event for longer than the idle timeout is left out of the minimum.
why-subtask-wakes = A subtask counts again once its watermark has caught up.
why-partition-wakes = A partition counts again as soon as it sends a watermark.

## Links

why-see-window = Ask about its window
why-see-session = Ask about the merged session
why-see-origin = Ask where it came from
why-see-upstream = Ask about the stage before
why-see-marker = Ask about that marker
why-see-newest = Ask about the newest event
why-go-to-arrival = Go to its arrival
why-go-to-opening = Go to its first element
why-go-to-firing = Go to its firing
why-go-to-firing-by = Go to its firing. { $mover }
why-fired-by = { $record } fires it
why-replaced-by = Later replaced by { $value }
why-moved-by-event = { $record } takes the watermark there
why-moved-by-marker = The marker { $watermark } gets there
why-moved-by-idleness = The watermark gets there when { $source } goes idle
why-moved-by-end = Only the end of input takes the watermark there

## A lost event

loss-difference = Without it, { $window } has { $without }. With it, that would be { $with }.
loss-no-result = Without it, { $window } is empty and gives no result. With it, there would be { $with }.
loss-no-merge = Without it, { $count } sessions stay apart. With it, they would be { $window }, with { $with }.
loss-over-all-elements = That is over all its elements; the trigger or evictor may show only some.
offer-lateness = Keep it: allowed lateness { $value }
offer-delay = Keep it: delay { $value }
offer-idle = Keep it: idle timeout { $value }
offer-lateness-price = Windows stay { $more } longer.
offer-delay-price = Results wait { $more } longer.
offer-idle-price = A silent source stalls results { $more } longer.
offer-late = Late: { $before } → { $after }.

## The panel

why-of-step = Why: this step
offers-find = Find the smallest change that keeps it
offers-take-a-moment = This runs the whole stream again.
offers-none = No single change that was tried keeps it.
why-also-at-clean-up = With a timeout, the timer that clears it at { $time } fires it too.
summary-late = When it came, the watermark was already { $watermark }, which had closed its { $window }.
summary-too-late = When it came, the watermark was already { $watermark }, which had closed its { $window } even with { $lateness } of allowed lateness.
summary-no-watermark = It fires when the watermark reaches its end, and no watermark has come yet.
summary-waits = It fires when the watermark reaches its end, and the watermark is only at { $watermark }.
summary-counts = It fires after { $count } new elements, and has { $taken }.
why-arithmetic = Show the arithmetic
why-close = Close
why-link = Why?
why-link-keep = Why, and how to keep it
offer-delay-state-price = Rows stay in state { $more } longer.
