diagnoses-title = Diagnoses
diagnosis-show = Show me
diagnosis-nothing-fires = Nothing fires
diagnosis-last-window =
    The last { $count ->
        [one] window never fires
       *[other] windows never fire
    }
diagnosis-open-advice = Only a newer event or watermark moves event time; waiting does not. Use shorter windows, or fire early.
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
diagnosis-no-watermarks-advice = Event time needs a watermark strategy on the source.
diagnosis-silent = The watermark waits for { $source }, which is silent
diagnosis-silent-evidence = Nothing comes from { $source } for { $quiet }, from { $since } on.
diagnosis-silent-no-watermark = So the operator gets no watermark.
diagnosis-silent-holds = So the watermark stays at { $watermark }.
diagnosis-silent-advice = Set an idle timeout, or run no more source subtasks than there are partitions.
diagnosis-future = { $count ->
        [one] One event from the future makes
       *[other] { $count } events from the future make
    } others late
diagnosis-future-evidence = { $record } is { $lead } ahead of the stream.
diagnosis-future-advice = A watermark never falls. Filter out impossible times before watermarks are assigned.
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

## Fixes

fix-run-on = Run the clock on to { $until }
fix-count-trigger = Fire every { $count } elements
fix-default-trigger = Use the default trigger
fix-timeout = Add a timeout of { $timeout }
fix-each-event = Send a watermark after each event
fix-idle = Set an idle timeout of { $timeout }
fix-offset = Set the offset to { $offset } for { $zone }
fix-slide = Slide by { $slide }
fix-size = Set the size to { $size }
fix-swap = Swap them: size { $size }, slide { $slide }
fix-purge = Empty stage { $number } after each firing
fix-wait-instead = Use a delay of { $delay } instead of lateness

## The command line

diagnosis-heading = Diagnosis: { $title }
diagnosis-fix = Fix: { $label }. { $price }
diagnosis-sentence = { $title }.
diagnosis-end-of-input = Windows fire only because the input ends
diagnosis-end-of-input-evidence = { $count ->
        [one] The one result comes
       *[other] All { $count } results come
    } at the end of input, and on a live stream would still wait.
diagnosis-first-end-evidence = The first, { $window }, needs an event at { $needed }, and the newest is at { $newest }.
diagnosis-never-sends = The watermark waits for { $source }, which never sends
diagnosis-never-sends-evidence = Nothing ever comes from { $source }.
diagnosis-silent-cost = The others are at { $others }, enough to fire { $count ->
        [one] one window
       *[other] { $count } windows
    }.
diagnosis-silent-more = { $count ->
        [one] One more source is
       *[other] { $count } more sources are
    } silent too.
diagnosis-slow = Results wait for { $source }, which is slow
diagnosis-slow-evidence = All along, { $source } sends its events about { $lag } later than the others.
diagnosis-slow-cost = The watermark follows the slowest source, so { $count ->
        [one] the one window fires
       *[other] all { $count } windows fire
    } that much later.
diagnosis-slow-loses = It is marked idle and falls behind the watermark, which costs { $count ->
        [one] one
       *[other] { $count }
    } of its events.
diagnosis-slow-more = { $count ->
        [one] One more source lags
       *[other] { $count } more sources lag
    } too.
diagnosis-slow-advice = Find why its producer or its partition lags. An idle timeout does not help, since it is never silent.
diagnosis-future-more = { $count ->
        [one] One more is
       *[other] { $count } more are
    } far ahead too.
diagnosis-future-cost = That takes the watermark along, and costs { $count ->
        [one] one other event
       *[other] { $count } other events
    }.
diagnosis-future-waits = Its events land in the wrong windows, and their results wait that long.
diagnosis-future-zone = A lead of { $hours }, to the minute, suggests a time zone: local time taken for UTC.
diagnosis-placed = A watermark runs far ahead of the events
diagnosis-placed-evidence = The watermark { $watermark } is placed { $lead } ahead of the events around it.
diagnosis-finished-evidence = A source says with Long.MAX_VALUE that it is finished, and then sends more events.
diagnosis-placed-advice = A watermark never falls. Make it from the events’ own times, and not from a clock.
diagnosis-clock = The clock of { $name } runs ahead
diagnosis-clock-evidence = The { $count } events of { $name } are about { $lead } ahead of the others.
diagnosis-clock-ahead-advice = Set that clock right. Until then, correct its times before watermarks are made from them.
diagnosis-unit = These times are { $unit }, not milliseconds
diagnosis-unit-mixed = { $count ->
        [one] One time is
       *[other] { $count } times are
    } in { $unit }, and the rest in milliseconds
diagnosis-unit-evidence = Read as { $unit }, { $number } is { $date }.
diagnosis-unit-harm = Flink reads it as milliseconds, so a window of { $length } spans about { $real } of real time.
diagnosis-unit-mixed-harm = Flink reads it as milliseconds, which puts it decades or more away from the rest.
diagnosis-unit-pace = While the clock runs for { $clock }, event time moves by only { $span }.
diagnosis-unit-advice = Flink’s timestamps are milliseconds. Convert them where the job takes them from its events.
diagnosis-short-delay = The delay is too short for the disorder
diagnosis-early-watermarks = Watermarks come before their events
diagnosis-unreported = Results are wrong, though nothing is reported late
diagnosis-last-millisecond = { $count ->
        [one] An event misses its window
       *[other] { $count } events miss their windows
    } by the last millisecond
diagnosis-last-millisecond-evidence = A window closes when the watermark reaches its last instant, 1 ms before its end, and there the watermark stood exactly.
diagnosis-short-lost = Of { $events } events, { $count ->
        [one] one comes after its window has
       *[other] { $count } come after their windows have
    } closed.
diagnosis-short-lost-rows = Of { $events } events, { $count ->
        [one] one comes
       *[other] { $count } come
    } behind the watermark.
diagnosis-wrong-windows = { $wrong } of { $windows } windows lack events.
diagnosis-missed-some = { $count ->
        [one] One event misses some of its
       *[other] { $count } events miss some of their
    } windows, which Flink does not count as late.
diagnosis-split-sessions = { $count ->
        [one] One event opens a new session
       *[other] { $count } events open new sessions
    } beside one that has closed, which Flink does not count as late.
diagnosis-mostly-key = Most of them are from { $key }.
diagnosis-short-delay-needed = The delay is { $delay }, and at { $needed } every window is right.
diagnosis-short-once-moving = That holds only while the watermark is held back. Once it moves on, { $count } events come too late, and a longer delay is needed.
diagnosis-short-placed = The watermarks are up to { $excess } too early.
diagnosis-short-advice = Wait longer for every result, or give results on time and let late events correct them.
diagnosis-backfill = { $count ->
        [one] One very old event is
       *[other] Old data is
    } mixed with the live stream
diagnosis-backfill-evidence = { $count ->
        [one] One event is
       *[other] { $count } events are
    } about { $behind } behind the watermark, far beyond ordinary disorder.
diagnosis-first-is = { $record } is the first.
diagnosis-backfill-advice = No delay is the answer to a backfill. Run old data as a batch job of its own, or keep windows for it.
diagnosis-idleness = A source is marked idle too soon
diagnosis-idleness-evidence = The idle timeout is { $timeout }, and { $source } pauses for up to { $pause }. The watermark moves on without it, which costs { $count ->
        [one] one event
       *[other] { $count } events
    }.
diagnosis-idleness-advice = The idle timeout should be longer than a source pauses while it still has events to come.
diagnosis-late-results = Late updates come too late for this stage
diagnosis-late-results-evidence = { $count ->
        [one] One result of stage { $number } comes
       *[other] { $count } results of stage { $number } come
    } after a window here has closed.
diagnosis-late-results-advice = Allowed lateness does not reach the next stage. Give this one its own.
diagnosis-long-delay = The delay is far longer than the stream needs
diagnosis-long-delay-evidence = Every result waits for the delay of { $delay }, where { $lag } would lose no event.
diagnosis-long-delay-advice = Check its unit. Allowed lateness keeps rare stragglers without holding up the rest.
diagnosis-timer = Watermarks are sent too seldom
diagnosis-timer-evidence = A watermark is sent only every { $every }, so windows fire in clumps, up to that much later.
diagnosis-timer-advice = Flink’s own interval is 200 ms.
fix-unit = Convert from { $unit }
fix-filter = Filter out { $count ->
        [one] that event
       *[other] those { $count } events
    }
fix-filter-price = { $count ->
        [one] It is
       *[other] They are
    } in no result.
fix-shift-clock = Take { $by } off the times of { $name }
fix-shift-price = Remove it again once the clock is right.
fix-shift-watermarks = Take { $by } off those watermarks
fix-drop-watermarks = Do not send { $count ->
        [one] that watermark
       *[other] those { $count } watermarks
    }
fix-idle-price = A source that pauses for more than { $timeout } may come back with late events.
fix-idle-uncovers = Only the stalled watermark kept those from being late.
fix-stop-waiting = Make watermarks after the sources, and allow { $lateness } of lateness
fix-lateness = Allow { $lateness } of lateness
fix-lateness-price = Windows are kept that long, and the sink must take corrections.
fix-in-other-language = { $own } has no such setting, so the lines are in { $other }.
fix-delay = Set the delay to { $delay }
fix-shorter-price = Worse disorder than this stream has would be late.
fix-watermarks = Send watermarks, with a delay of { $delay }
fix-timer = Send a watermark every { $every }
fix-early-results = Fire early, every { $interval }
fix-early-price = Each result is partial, and replaces the one before.
fix-timeout-price = A batch may then be short.
fix-other-windows-price = The results are then of other windows.
fix-purge-price = Each update then holds only what is new.
fix-is-free = Nothing else changes.
fix-includes = It includes another fix: { $first }.
fix-missing = Events missing: { $before } → { $after }.
fix-live-results = Results before the end of input: { $before } → { $after }.
fix-wait = Median wait: { $before } → { $after }.
fix-updates = Late updates: { $before } → { $after }.
diagnosis-endless-session = No key pauses for as long as the gap, so no session ends. Use a shorter gap, or fire early.
fix-pace-guessed = The pace of arrival is a guess, so check this timeout against your job’s.
diagnosis-silent-for-rows = Nothing comes from { $source } while { $rows } other rows arrive.
