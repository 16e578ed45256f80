diagnoses-title = Diagnoses
diagnosis-show = Show me
diagnosis-nothing-fires = Nothing fires
diagnosis-last-window =
    The last { $count ->
        [one] window never fires
       *[other] windows never fire
    }
diagnosis-open-advice = Only a newer event or watermark moves event time; waiting does not. A bounded input ends with a final watermark that fires the rest.
diagnosis-global-advice = Give a global window a trigger.
diagnosis-clock-advice = Processing-time timers fire only while the job runs. Keep it running, or use event time for bounded input.
diagnosis-trigger-advice = A trigger replaces the default one. Make it easier to meet, or add a timeout.
diagnosis-cleared-evidence = The trigger’s condition is never met, and { $window } is cleared without a result.
diagnosis-no-watermarks = No watermarks, so nothing fires while the stream runs
diagnosis-no-watermarks-evidence =
    The stream has no watermark strategy and no marker, so { $count ->
        [one] its window waits
       *[other] all { $count } windows wait
    } for the end of input.
diagnosis-no-watermarks-advice = Event-time windows need a watermark strategy on the source.
diagnosis-silent = A silent source stalls the watermark
diagnosis-silent-evidence = Nothing comes from { $source } for { $quiet }, from { $since } on.
diagnosis-silent-no-watermark = So the window operator gets no watermark.
diagnosis-silent-holds = So the watermark stays at { $watermark }.
diagnosis-silent-others =
    Another source is at { $leader }, enough to fire { $count ->
        [one] one window
       *[other] { $count } windows
    }.
diagnosis-silent-advice = Set an idle timeout (withIdleness), or run no more source subtasks than there are partitions.
diagnosis-future = One time from the future makes the rest late
diagnosis-future-evidence = { $record } is { $lead } ahead of its neighbours. It takes the watermark to { $watermark }, and { $count } events in a row are late.
diagnosis-future-advice = A watermark never falls. Filter out impossible times before watermarks are assigned.
diagnosis-seconds = These times look like seconds
diagnosis-seconds-evidence = As milliseconds, { $number } is early in 1970; as seconds, it is { $date }. A window of { $length } then spans { $real } of real time.
diagnosis-seconds-advice = Flink’s timestamps are milliseconds. Multiply by 1000 in the timestamp assigner.
diagnosis-days = Days start at { $start } in { $zone }
diagnosis-days-evidence = Flink counts windows from midnight UTC. With an offset of { $offset }, a day in { $zone } runs from { $start } to { $start }.
diagnosis-days-advice = For local days, set the offset to minus the zone’s. For UTC days, leave it.
diagnosis-burst = A burst outruns the periodic watermark
diagnosis-burst-evidence = Within one interval of { $every }, { $count } events take event time from { $from } to { $to }, while the watermark stays at { $watermark }.
diagnosis-burst-advice = Windows then fire in a clump, and what is late depends on timing, as when a test reads a file. A watermark after each event makes it repeatable.
diagnosis-count = A count window never fills
diagnosis-count-evidence =
    At the end, the count in { $window } stands at { $taken } of { $count }. In all, { $left ->
        [one] one element waits
       *[other] { $left } elements wait
    } for a result that never comes.
diagnosis-count-advice = Neither time nor the end of input fires a count window. Give its trigger a timeout.
diagnosis-overlap = Each event is in { $overlap } windows
diagnosis-overlap-evidence = Size { $size } ÷ slide { $slide } makes { $overlap } updates of state for each event. At the peak, { $peak } windows are held.
diagnosis-overlap-advice = Slide further, or add up small tumbling windows first and slide over their results.
diagnosis-gaps = Events fall between the windows
diagnosis-gaps-evidence =
    A window of { $size } every { $slide } leaves gaps of { $gap }. { $count ->
        [one] One event is
       *[other] { $count } events are
    } in no window.
diagnosis-gaps-advice = Unless you mean to sample, the slide must not be longer than the size. Flink takes the size first.
diagnosis-late-twice = A late update is counted twice
diagnosis-twice = A repeated result is counted twice
diagnosis-twice-evidence = Stage { $number } gives { $old } for { $window }, and then { $new } in its place. This stage takes both.
diagnosis-twice-advice = Flink does not take an old result back. Send only what is new, fire once, or keep the latest result of each window downstream.

## Mends

mend-end-input = End the input
mend-run-on = Run the clock on to { $until }
mend-count-trigger = Fire every { $count } elements
mend-default-trigger = Use the default trigger
mend-timeout = Add a timeout of { $timeout }
mend-each-event = Send a watermark after each event
mend-idle = Set an idle timeout of { $timeout }
mend-remove-event = Remove that event
mend-seconds = Multiply the times by 1000
mend-offset = Set the offset to { $offset } for { $zone }
mend-slide = Slide by { $slide }
mend-size = Set the size to { $size }
mend-swap = Swap them: size { $size }, slide { $slide }
mend-purge = Empty stage { $number } after each firing
mend-wait-instead = Use a delay of { $delay } instead of lateness

## The command line

diagnosis-heading = Diagnosis: { $title }
diagnosis-checked-mend = Mend: { $label }. { $effect }
