report-title = Tidemark report
report-download = Save a report to hand over
report-download-anonymous = Save it without keys and values
report-writing = Writing the report…
report-healthy = No fault was found.
report-cause = { $title }{ $others ->
        [0] .
        [one] , and there is one lesser fault.
       *[other] , and there are { $others } lesser faults.
    }
report-harm-missing = Of { $events } events, { $missing ->
        [one] one is
       *[other] { $missing } are
    } missing from a result.
report-cure = The fix: { $label }.
report-fix = Fix: { $label }
report-settings = Settings and their cost
report-before-and-after = Settings and their cost, before and after
report-now = Now
report-fixed = Fixed
report-applied = The second column is a full run with all the fixes under “What to change”. Each was worked out with those before it in place.
report-assumed = What was assumed
report-code-warnings = Warnings about the code
report-code-not-all-run = Part of the job’s code is not run. The report with keys and values says which.
report-assumes-sample = These { $events } rows from { $sources ->
        [one] one source
       *[other] { $sources } sources
    }, from { $first } to { $last }, stand for the whole stream. Worse disorder than theirs needs more.
report-assumes-pace = The data has only an order of arrival, so its pace is a guess. Waits and idle timeouts depend on that.
report-assumes-arrivals = Each row reaches the job at its arrival time, and the job never falls behind.
report-assumes-end = The input ends, which fires all windows that are still open. On a live stream those would wait.
report-assumes-open = The stream stays open, so its last windows have not fired yet.
report-assumes-flink = The job runs on Apache Flink 2.3, with no restart. Times are milliseconds, and dates are shown in { $zone }.
report-assumes-anonymous = Keys have numbers in place of their names. Values are left out, so results count events.
report-needs-values = A delta trigger or evictor goes by the values, so this report cannot leave them out.
report-and = { $first }; { $next }
report-cure-leaving = The fix: { $label }, which leaves { $missing } missing.
report-changes = What to change
report-needs-events = These events were made up to show the job, so a report would say nothing about it. Give the job your own events first.
report-differs-from-code = The settings under “Now” already differ from the code. The figures in this report are for those settings.
report-diff = These lines of the job change:
report-diff-partial = These lines of the job change. The other changes have no line in it that can be rewritten.
report-other-fix = Another option: { $label }
