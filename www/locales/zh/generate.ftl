recipe-out-of-range = 请使用 { $least } 到 { $most } 之间的数。
recipe-beside-events = "events" 和 "generate" 只能二选一。
