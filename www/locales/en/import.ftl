import-role-source = Source
import-unit-s = seconds
import-unit-ms = milliseconds
import-unit-us = microseconds
import-unit-ns = nanoseconds
import-unit-excel = spreadsheet days
import-form-delimited = cells between “{ $separator }”
import-form-tabs = cells between tabs
import-form-words = words between spaces
import-form-json = JSON records
import-form-kafka = Kafka console dump
import-form-access = web access log

## Refusals

import-use-flag = { $cause } Use { $flag }.
import-no-such-encoding = There is no encoding “{ $encoding }”. Use one such as utf-8, gbk, utf-16le or windows-1252.
import-wrong-encoding = This file is not { $encoding } text. Save a workbook as CSV first. For text, choose its encoding, such as gbk, utf-16le or windows-1252.
import-not-text = This file is not text, or has another encoding, such as utf-16le. Unpack an archive, and save a workbook as CSV.
import-no-rows = There are no rows of data in this file.
import-no-row-read = No row could be read. Line { $line }: { $cause }
import-no-time-column = No column is clearly the event time. Choose one of: { $columns }.
import-no-such-column = There is no column “{ $name }”. Choose one of: { $columns }.
import-day-or-month = “{ $text }” in column { $column } can be read with the day, the month or the year first, and no other row settles it. Set the date order.
import-decimals-or-thousands = “{ $text }” in column { $column } could have decimals or thousands, and no other row settles it. Set the decimal mark.
import-needs-year = “{ $text }” has no year. Set the year.
import-needs-zone = Several time zones are called { $zone }, as in “{ $text }”. Set the zone, such as Asia/Shanghai or America/Chicago.
import-rounded-times = The times in column { $column } are rounded, like “{ $text }”, as a spreadsheet saves long numbers. Export them again with all their digits.
import-not-a-pace = “{ $text }” is not a pace. Write the time between rows, like 200 ms, or the rows in a second, like 5000/s.

## Rows that cannot be read

import-skipped = { $rows ->
        [one] 1 row could not be read, and is left out.
       *[other] { $rows } rows could not be read, and are left out.
    }
import-skipped-line = Line { $line }: { $cause }
import-skipped-more = And { $rows } more.
import-row-not-json = This is not a whole JSON record.
import-row-other-form = This line does not have the form of the others.
import-row-open-quote = A quote is opened and not closed.
import-row-too-wide = There are { $found } cells, not { $expected }. Put quotes around a cell that holds the separator.
import-row-empty-cell = { $role } is empty.
import-row-not-a-number = The value “{ $text }” is not a number.
import-row-not-a-time = { $role } “{ $text }” is not a time.

## What was assumed

import-read-with = { $events ->
        [one] 1 event
       *[other] { $events } events
    }: { $columns }
import-note-pace = With no arrival column, the pace of arrival is a guess: { $pace }.
import-note-title = { $lines ->
        [one] The line above the table is taken for a title: “{ $text }”.
       *[other] The { $lines } lines above the table are taken for a title: “{ $text }”.
    }
import-note-utc = The dates in column { $column } state no zone, so UTC is a guess.
import-role-visitor = Visitor
import-needs-unit = The numbers in column { $column }, such as “{ $text }”, do not show their unit. Set the unit, or the time format if they are dates.
import-short-fraction = In “{ $text }” in column { $column }, the last digits could be milliseconds or tenths of a second. Set the time format: “ss:SSS” reads them as milliseconds.
import-zone-ahead = The dates in column { $column } state no zone. Read as UTC, they are about { $apart } ahead of column { $other }. Set their zone, such as +08:00 or UTC.
import-zone-behind = The dates in column { $column } state no zone. Read as UTC, they are about { $apart } behind column { $other }. Set their zone, such as -05:00 or UTC.
import-pattern-letter = “{ $letters }” is not read in a time format. Use y, M, d, H, h, m, s, S, a, E, X or z, and put other letters in single quotes.
import-pattern-twice = This time format mixes up its parts. MM is the month, and mm the minute.
import-pattern-unmet = The time format “{ $format }” does not read “{ $text }” in column { $column }.
import-no-such-line = There is no header at line { $line }.
import-not-a-condition = “{ $text }” is not a condition. Write one like type=click, type!=test or status>=500.
import-condition-number = “{ $text }” compares sizes, so it needs a number.
import-none-wanted = No row meets the conditions.
import-unreadable = { $rows ->
        [one] 1 row cannot be read, and could change the answer.
       *[other] { $rows } rows cannot be read, and could change the answer.
    } Line { $line }: { $cause }
import-guess-mark = * Guessed from the file.
import-note-window = The window is a guess: tumbling, { $size }. Your job’s own decides what is lost.
import-note-unused-times = { $count ->
        [one] Column { $columns } holds times too, and is not used. It may be the event time or the arrival.
       *[other] Columns { $columns } hold times too, and are not used. One may be the event time or the arrival.
    }
import-note-newest-first = This file is sorted newest first, so nearly every event would be late. If they arrived oldest first, reverse it.
import-note-interleaved = This file lists one partition after another. They are interleaved by time, and each keeps its own order.
import-note-raised = { $rows ->
        [one] 1 record has a timestamp below an earlier one of its partition, and arrives right after that.
       *[other] { $rows } records have a timestamp below an earlier one of their partition, and arrive right after that.
    }
import-note-row-names = The header is one cell short, so the first column is taken for row names, as R writes them.
import-note-change-log = This is a change log of { $name }. Each changed row is an event, deletes too.
import-note-unwanted = { $rows ->
        [one] 1 row does not meet the conditions.
       *[other] { $rows } rows do not meet the conditions.
    }
import-note-further-key = As in the code, “{ $name }” is part of the key too.
import-note-missing-key = The code’s key has the field “{ $name }”, which is no column here. Check the key.
import-note-computed-key = The code works its key out, and that is not run. Check the key, or add a column that has it.
import-note-tombstones = { $rows ->
        [one] 1 tombstone is passed over.
       *[other] { $rows } tombstones are passed over.
    }
import-note-no-changes = { $rows ->
        [one] 1 message changes no row, and is passed over.
       *[other] { $rows } messages change no row, and are passed over.
    }
import-note-no-values = { $rows ->
        [one] 1 event has no value. It counts as an event, and adds nothing.
       *[other] { $rows } events have no value. They count as events, and add nothing.
    }
import-part-beside = “{ $part }” in column { $column } may be a part of the time “{ $text }”. Give a time format that covers all of the time, such as “yyyy-MM-dd HH:mm:ss SSS”.
import-form-pairs = pairs of name=value
