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
import-day-or-month = “{ $text }” in column { $column } could have the day or the month first, and no other row settles it. Set the date order.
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
import-note-pace = With no arrival column, rows arrive in file order, at a pace of { $pace }.
import-note-title = { $lines ->
        [one] The line above the table is taken for a title: “{ $text }”.
       *[other] The { $lines } lines above the table are taken for a title: “{ $text }”.
    }
import-note-unit-assumed = The numbers in column { $column } do not show their unit, and are read as { $unit }. Set the unit if that is wrong.
import-note-utc = The dates in column { $column } state no zone, and are read as UTC. Set the zone if that is wrong.
import-note-sources = The sources are numbered: { $sources }.
