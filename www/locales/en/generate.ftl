recipe-out-of-range = Use a number from { $least } to { $most }.
recipe-beside-events = Give either "events" or "generate", not both.
