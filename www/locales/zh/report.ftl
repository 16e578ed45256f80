report-title = Tidemark 报告
report-download = 保存一份可转交的报告
report-download-anonymous = 保存不含键和值的报告
report-writing = 正在生成报告…
report-healthy = 没有发现问题。
report-cause = { $title }{ $others ->
        [0] 。
       *[other] ，另有 { $others } 个较轻的问题。
    }
report-harm-missing = { $events } 个事件中有 { $missing } 个没有计入应在的窗口。
report-cure = 修正办法：{ $label }。
report-fix = 修正：{ $label }
report-settings = 设置及其代价
report-before-and-after = 修正前后的设置及其代价
report-now = 现在
report-fixed = 修正后
report-applied = 第二列是应用“要改什么”中全部修正后的完整运行。每项修正都是在前几项已生效的前提下算出的。
report-assumed = 所作的假设
report-code-warnings = 关于代码的警告
report-code-not-all-run = 作业代码有一部分没有运行。带键和值的报告会说明是哪部分。
report-assumes-sample = 以来自 { $sources } 个数据源、从 { $first } 到 { $last } 的这 { $events } 行数据代表整个数据流。若实际乱序更严重，设置也要相应加大。
report-assumes-pace = 数据只有到达顺序，因此到达节奏是猜测的。等待时间和空闲超时都取决于它。
report-assumes-arrivals = 每行数据在其到达时间进入作业，且作业没有积压。
report-assumes-end = 输入会结束，届时所有未触发的窗口都会触发。在实时数据流上它们会继续等待。
report-assumes-open = 数据流不会结束，因此最后几个窗口尚未触发。
report-assumes-flink = 作业运行在 Apache Flink 2.3 上，且没有重启。时间以毫秒为单位，日期按 { $zone } 显示。
report-assumes-anonymous = 键名已替换为编号。值已略去，结果改为对事件计数。
report-needs-values = 增量触发器或移除器依赖事件的值，因此这份报告不能略去它们。
report-and = { $first }；{ $next }
report-cure-leaving = 修正办法：{ $label }，之后缺失 { $missing } 个。
report-changes = 要改什么
report-needs-events = 这些事件是为演示作业而虚构的，报告说明不了作业的问题。请先给作业换上你自己的事件。
report-differs-from-code = “现在”一栏的设置已经与代码不同。本报告的数字依据的是这些设置。
report-diff = 作业中要改的是这几行：
report-diff-partial = 作业中要改的是这几行。其余改动在代码里没有可以直接改写的行。
report-other-fix = 另一个选择：{ $label }
