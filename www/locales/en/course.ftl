examples-windows = Kinds of window
examples-everyday = Everyday work
examples-watermarks = Watermarks and pitfalls
examples-late-data = Late data
examples-sources = Several sources and stages

chapter-windows = Windows
chapter-time = Time and watermarks
chapter-jobs = Real jobs
chapter-code = Types and state
