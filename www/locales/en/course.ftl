examples-windows = Kinds of window
examples-everyday = Everyday work
examples-watermarks = Watermarks and pitfalls
examples-late-data = Late data
examples-sources = Several sources and stages
