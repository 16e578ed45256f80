phrase-join-row = The { $side } row at { $time }
phrase-keyed-join-row = The { $side } row of { $key } at { $time }
phrase-keyed-result = { $key }’s result { $value }
phrase-side-row = the { $side } row at { $time }
phrase-row = the row at { $time }
phrase-span = span from { $span }
lead-waiting = Waiting.
lead-version = New version.
lead-arrived = Arrived.
lead-ranked = Ranked.
lead-out = Out.
lead-paired = Paired.
lead-alone = No partner.
lead-no-pair = No pair.
lead-leaves = Leaves state.
lead-fall-off = Off the list.
caption-plan-cumulating = Windows grow by { $step } at a time, and start again every { $size }.
caption-plan-range = Each row looks back over the { $range } before it.
caption-plan-rows = Each row looks back over { $rows ->
        [one] the row
       *[other] the { $rows } rows
    } before it.
caption-plan-interval = A left row pairs with right rows from { $lower } to { $upper } after it.
caption-plan-temporal = Each left row takes the version that was valid at its own time.
caption-plan-window-join = Rows of the two sides pair when they share a key and a window.
caption-held-back = The join passes on { $watermark }, { $by } behind its own, since its results can be that old.
caption-no-row-due = No row is due yet.
caption-rows-left = { $count ->
        [one] One row has
       *[other] { $count } rows have
    } yet to come out.
caption-left-for-rise = The watermark has passed { $window }, which needs one more rise to be looked at.
caption-join-late = { $record } is behind the watermark { $watermark }, so the join does not take it.
caption-over-zero = { $record } is dropped, since OVER takes only times above 0.
caption-over-late = { $record } comes after its key has already got to { $mark }.
caption-to-rank = { $record } waits to be ranked with the others of window { $window }.
caption-version = { $record } is the version of its key from that time on.
caption-row-behind = { $record } is behind the watermark, but is kept, and waits for its next rise.
caption-over-waits = { $record } waits for the watermark, since earlier rows may still come.
caption-temporal-waits = { $record } waits for the watermark, since its version may still come.
caption-looks = { $record } looks for partners from { $reach }, and finds { $found ->
        [0] none
        [one] one
       *[other] { $found }
    }.
caption-sql-never-late = It is behind the watermark, but SQL’s join calls no row late.
caption-row-by-end = Only the end of input lets it out. On a live stream it would still wait.
caption-ranked = { $record } takes place { $rank } in window { $window }.
caption-frame = { $record } comes out with { $amount } over { $count ->
        [one] itself alone
       *[other] the { $count } rows of its frame
    }.
caption-pairs-again = A late row has fired the window, which gives all its pairs again.
caption-window-pair = { $record } shares { $window } with { $other }.
caption-window-alone = { $record } has no partner in { $window }, and comes out alone.
caption-picks = { $record } takes { $other }, the version valid at its time.
caption-no-version-padded = { $record } finds no version as old as itself, and comes out alone.
caption-no-version-dropped = { $record } finds no version as old as itself, so the inner join drops it.
caption-pair = { $record } has { $other } within its bounds.
caption-padded = { $record } can get no partner any more, so it comes out alone.
caption-one-sided = Only one side has rows in { $window }, so it gives nothing.
caption-fall-off = { $count ->
        [one] One result of window { $window } ranks too low, and goes
       *[other] { $count } results of window { $window } rank too low, and go
    } no further.
caption-outdated = { $record } is no longer needed, since a newer version has taken its place.
caption-leaves-at-end = { $record } is freed, since the input has ended.
caption-frame-cleared = { $record } is too old for any frame to come, so its key’s state is freed.
caption-leaves = { $record } is freed, since no partner up to { $deadline } is still expected.
why-ask-waiting = Why has this row not come out?
why-ask-in-state = Why is this row still in state?
why-ask-gone = Why is this row no longer in state?
why-ask-fell-off = Why did this result fall off?
why-ask-out = Why did this result come out when it did?
why-ask-paired = Why did { $left } pair with { $right }?
why-ask-unpaired = Why did { $left } not pair with { $right }?
why-ask-no-partner = Why has this row no partner?
why-no-partner = No row of its key has come on the other side.
why-join-late = DataStream’s interval join drops every row that is behind the watermark, even if its partner is still in state.
why-over-late = OVER drops a row once its own key has got that far, whatever the watermark is.
why-over-zero = Flink starts each key at 0, so OVER drops times up to 0 even before any watermark.
why-key-mark = Its key had got to
why-row-needs = Watermark that it waits for
why-over-waits = OVER gives rows in order of time, so each waits until the watermark reaches it.
why-top-waits = A window’s results are ranked together, once the watermark reaches its end.
why-temporal-waits = A row waits until the watermarks of both sides reach it, since until then its version could still change.
why-outer-waits = An outer join gives a row up only once the watermark has passed the last time that a partner could have.
why-interval-keeps = A row is kept until the watermark has passed the last time that a partner could have.
why-needs-rise = It arrived behind the watermark, and timers fire only as the watermark rises.
why-needs-sweep = It is overdue. Flink keeps one timer for its key and side, and an earlier arrival set that for later.
why-version-kept = The newest version behind the watermark is kept for good, and so is every later one.
why-frame-kept = It has come out, and is kept because the next row of its key may look back at it.
why-version-gone = A newer version, no later than the watermark or of the same time, has replaced it.
why-frame-gone = No later row of its key can have it in its frame.
why-row-out = It has come out, and nothing needs it any more.
why-no-version = No version of its key in state was as old as this row. Flink reports nothing about that.
why-ranking = Results rank by value, highest first, and then by key.
why-place = Place { $rank }: { $key }
why-see-result = Ask about its result
why-see-row = Ask about { $row }
why-pairs-at-once = An interval join gives a pair as soon as its second row arrives, with no wait for the watermark.
why-pair-value = A join’s result here is the sum of its two sides.
why-pair-window = They have the same key, and share a window.
why-pair-bounds = They have the same key, and the right time less the left time is within the bounds, which both count.
why-pair-version = It is the newest version of the key that is no later than the left row.
why-pair-though-behind = One came behind the watermark. SQL pairs it with whatever is still in state, so such a pair is a matter of luck.
why-same-side = They are on the same side, and a join pairs only a left row with a right one.
why-other-keys = Their keys differ: { $left } and { $right }.
why-out-of-bounds = The right time less the left time is { $distance }, outside the bounds of { $lower } to { $upper }.
why-version-later = That version starts only after the left row’s time.
why-pair-not-arrived = One of them, { $row }, has not arrived yet.
why-pair-late = One of them, { $row }, came too late, and was not taken.
why-pair-undecided = The join has yet to decide, and they may still pair.
why-no-shared-window = A window’s edge lies between them, so it does not matter that they are { $distance } apart.
why-had-left = The watermark had already removed { $row } from state by the time that it was needed.
why-did-not-look = Flink did not look for partners of { $row }, though one was in state. It keeps one limit for all keys, and had already swept that far, for any key.
why-other-version = The left row took another version, { $row }.
why-left-time = Left time
why-right-time = Right time
why-distance = = right − left
why-cumulating = A period lasts { $size }, and one of its windows ends every { $step }. An event is in each one that ends after it and has not fired.
why-join-result-time = A join’s result has the time of one of its rows.
why-padded-late = The join padded this row only when its key’s timer fired, which was after this stage’s watermark had passed the row.
why-held-back = SQL’s interval join passes its watermark on { $by } behind, since a result can have the time of a row that old.
why-plus-held-back = + held back by the join
why-pair-hint = To ask about any two rows, select one and click the other with Shift.
loss-no-pairs = Every pair that it would have been in is missing.
loss-no-frames = It gives no result, and is missing from the frames of the rows after it.
describe-over-rows = OVER { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    } back
timeline-pairs = { $results ->
        [0] no pair
        [one] 1 result
       *[other] { $results } results
    }
timeline-sides = { $left } left × { $right } right
timeline-ranking = Ranking
timeline-reach = reach { $first } to { $last }
timeline-version = version: { $value }
timeline-waiting = { $rows } waiting
timeline-frame = frame up to { $time } · { $total }
flow-rows = { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    } in state
examples-sql = SQL’s windows
examples-joins = Joins
chapter-sql = SQL’s windows, and joins
lesson-state-paired = they pair
lesson-state-apart = they do not pair
ask-paired = Will { $one } pair with { $other }?
idea-totals = Running totals
idea-joins = Joins
mistake-afresh = taking each step for a fresh window
mistake-edge = leaving out the row that is exactly on the bound
mistake-swapped = reading the bounds the wrong way round
correction-afresh = A cumulating window keeps its start, so it holds all the steps before it too.
correction-edge = Unlike a window’s end, this bound counts as inside.
correction-swapped = The bounds are on the right time less the left time.
exercise-over = An OVER window looks back over a range of { $range }.
exercise-interval = An interval join pairs a left row with the right rows from { $lower } to { $upper } after it.
exercise-temporal = In a temporal join, each right row is a new version of the same key.
exercise-ask-frame = How many rows are in the frame of the row at { $time }, itself included?
exercise-ask-pairs = How many pairs come out?
exercise-ask-version = Which version does the left row at { $time } take?
diagnosis-silent-rows = The others are at { $others }, enough to release { $count ->
        [one] one row
       *[other] { $count } rows
    } from state.
diagnosis-quiet-side-advice = A join follows the slower of its two sides, and a table that seldom changes is always the slower. Give that side an idle timeout.
diagnosis-lost-pairs = { $count ->
        [one] One row came
       *[other] { $count } rows came
    } when the join no longer looked for the row to pair with. Flink does not report that.
diagnosis-short-delay-rows = The delay is { $delay }, and at { $needed } every row is in time.
diagnosis-short-advice-no-lateness = This stage has no allowed lateness, so only a longer delay keeps them.
diagnosis-reversed = The join’s bounds are the wrong way round
diagnosis-narrow = The join’s bounds are too narrow
diagnosis-bounds-evidence = Of { $rows } left rows, { $count } have no partner, though a right row of their key lies near and has none either. The right time less the left is usually { $usual }, and the bounds are { $lower } to { $upper }.
diagnosis-bounds-advice = The bounds are on the right time less the left time. If those rows are not meant to pair, leave the bounds as they are.
fix-bounds = Use the bounds { $lower } to { $upper }
fix-bounds-price = Other rows pair, and wider bounds keep more rows in state.
diagnosis-keys = No key is on both sides of the join
diagnosis-keys-evidence = Rows pair only if their keys are equal. The left side has keys like { $left }, and the right side like { $right }.
diagnosis-keys-advice = Key both sides by the same field, written the same way.
diagnosis-after-join = Results of the join are lost in the next stage
diagnosis-after-join-evidence = { $count ->
        [one] One result misses its window
       *[other] { $count } results miss their windows
    } in stage 2.
diagnosis-after-join-refired = A late row fired the join’s window after the watermark had passed its end.
diagnosis-after-join-behind = The join takes rows that are behind the watermark, and their results are behind it too.
diagnosis-after-join-advice = A longer delay keeps the rows ahead of the watermark, and so their results.
diagnosis-epoch = OVER drops { $count ->
        [one] one row
       *[other] { $count } rows
    } with a time of 0 or less
diagnosis-epoch-advice = No setting keeps them. A time of 0 often stands for one that is missing, so check the timestamps.
tune-goal-no-lateness = This stage has no allowed lateness.
controls-join = Join two streams
controls-no-join = No join
controls-join-type = Rows without a partner
controls-inner = are left out (inner)
controls-left = come out if left (left outer)
controls-right = come out if right (right outer)
controls-full = all come out (full outer)
controls-api = Written in
controls-api-datastream = DataStream
controls-api-sql = SQL
controls-frame = Frame
controls-by-range = by range
controls-by-rows = by rows
controls-own-watermarks = Each source has its own watermarks
controls-of-source = { $setting }, { $source }
controls-join-hint = Source 0 is the left side, and source 1 the right. Drag an event to the other rail, type 7@R, or open a second file under “Your data”.
line-form-side = on the right side of the join
column-rows = Rows
meter-rows-name = Rows in state
meter-rows = { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    }
state-totals-rows = Rows in state: { $rows }. Of { $events } events, { $lost } came too late.
weight-rows = Rows
data-join-sources = Join { $left } (left) with { $right } (right)
data-join-open = Join the open stream with it
data-join-replace = Use as the join’s right side
import-join-sides = A join needs two sides. Give --right FILE, or a --source column with two values.
import-note-bounds = The join’s bounds of 0 to { $upper } are a guess. Give your job’s own with --bounds.
import-not-bounds = “{ $text }” is not two bounds, such as -1min..15min.
tune-delay-or-wait = No settings meet both. So little loss takes a delay of { $delay }, and this stage has no allowed lateness to use in its place.
import-bounds-of-other-join = Only an interval join has bounds. Leave out --bounds, or use --join interval.
import-note-sides-by-time = With no arrival column, the order of arrival is a guess: the two files are interleaved by time, and each keeps its own order.
diagnosis-no-watermarks-join = No watermarks, so the join’s state only grows
diagnosis-no-watermarks-rows = Pairs still come out. But no row leaves state or is padded until the input ends, and the join holds { $count } by then.
summary-row-held = It comes out when the watermark reaches { $due }, and { $source } holds the watermark back.
import-note-left-side = The left side is { $left }, and the right side is { $right }. Sources go by the order of their names.
