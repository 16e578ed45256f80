examples-windows = 窗口类型
examples-everyday = 日常业务
examples-watermarks = 水位线与常见陷阱
examples-late-data = 迟到数据
examples-sources = 多数据源与多级窗口

chapter-windows = 窗口
chapter-time = 时间与水位线
chapter-jobs = 真实作业
chapter-code = 类型与状态
