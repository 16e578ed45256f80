diagnoses-title = 诊断
diagnosis-show = 带我去看
diagnosis-nothing-fires = 没有任何窗口触发
diagnosis-last-window =
    { $count ->
        [1] 最后一个
       *[other] 最后 { $count } 个
    }窗口一直不触发
diagnosis-open-advice = 只有更新的事件或水位线才能推进事件时间，干等没有用。有界输入结束时会发出最终水位线，触发剩余的窗口。
diagnosis-global-advice = 请为全局窗口指定触发器。
diagnosis-clock-advice = 处理时间定时器只在作业运行期间触发。请让作业继续运行；有界输入可改用事件时间。
diagnosis-trigger-advice = 自定义触发器会取代默认触发器。请放宽它的条件，或加上超时。
diagnosis-cleared-evidence = 触发条件从未满足，{ $window } 没有输出结果就被清除了。
diagnosis-no-watermarks = 没有水位线，运行期间窗口不会触发
diagnosis-no-watermarks-evidence = 数据流既没有水位线策略，也没有水位线标记，{ $count } 个窗口只能等到输入结束。
diagnosis-no-watermarks-advice = 事件时间窗口需要在数据源上设置水位线策略。
diagnosis-silent = 沉默的数据源拖住了水位线
diagnosis-silent-evidence = 从 { $since } 起，{ $source } 有 { $quiet } 没有任何数据。
diagnosis-silent-no-watermark = 窗口算子因此得不到水位线。
diagnosis-silent-holds = 水位线因此停在 { $watermark }。
diagnosis-silent-others = 另一个数据源已到 { $leader }，本可以触发 { $count } 个窗口。
diagnosis-silent-advice = 请设置空闲超时（withIdleness），或让数据源的并行度不超过分区数。
diagnosis-future = 一个来自未来的时间戳让后续事件都迟到
diagnosis-future-evidence = { $record } 比前后的事件超前 { $lead }。它把水位线推到 { $watermark }，随后连续 { $count } 个事件迟到。
diagnosis-future-advice = 水位线不会倒退。请在生成水位线之前过滤掉不合理的时间戳。
diagnosis-seconds = 这些时间戳看起来是秒
diagnosis-seconds-evidence = { $number } 按毫秒算是 1970 年初，按秒算是 { $date }。这样一来，{ $length } 的窗口实际跨越 { $real }。
diagnosis-seconds-advice = Flink 的时间戳以毫秒为单位。请在提取时间戳时乘以 1000。
diagnosis-days = 在 { $zone }，每天的窗口从 { $start } 开始
diagnosis-days-evidence = Flink 从 UTC 零点开始划分窗口。偏移量为 { $offset } 时，{ $zone } 的一天是从 { $start } 到次日 { $start }。
diagnosis-days-advice = 要按当地日期统计，请把偏移量设为时区偏移的相反数；按 UTC 日期统计则无需修改。
diagnosis-burst = 突发数据跑在了周期性水位线前面
diagnosis-burst-evidence = 在一个 { $every } 的周期内，{ $count } 个事件把事件时间从 { $from } 推到 { $to }，而水位线一直停在 { $watermark }。
diagnosis-burst-advice = 于是窗口扎堆触发，哪些数据迟到也取决于时机，读文件做测试时很常见。每个事件后都发送水位线，结果才可重现。
diagnosis-count = 计数窗口一直凑不满
diagnosis-count-evidence = 结束时 { $window } 只有 { $taken } 个元素，需要 { $count } 个。共有 { $left } 个元素等不到结果。
diagnosis-count-advice = 时间流逝和输入结束都不会触发计数窗口。请给触发器加上超时。
diagnosis-overlap = 每个事件属于 { $overlap } 个窗口
diagnosis-overlap-evidence = 窗口大小 { $size } ÷ 滑动步长 { $slide }，每个事件要更新 { $overlap } 份状态。最多时同时保存 { $peak } 个窗口。
diagnosis-overlap-advice = 请加大滑动步长，或先用小的滚动窗口预聚合，再对结果做滑动窗口。
diagnosis-gaps = 有事件落在窗口之间
diagnosis-gaps-evidence = 每隔 { $slide } 才有一个长 { $size } 的窗口，中间留下 { $gap } 的空隙。{ $count } 个事件不属于任何窗口。
diagnosis-gaps-advice = 除非有意抽样，滑动步长不应大于窗口大小。Flink 的第一个参数是窗口大小。
diagnosis-late-twice = 迟到更新被重复计算
diagnosis-twice = 多次触发的结果被重复计算
diagnosis-twice-evidence = 第 { $number } 级先为 { $window } 输出 { $old }，又输出 { $new } 取代它。这一级把两个都算了进去。
diagnosis-twice-advice = Flink 不会撤回旧结果。请只发送增量、只触发一次，或在下游只保留每个窗口的最新结果。

## Mends

mend-end-input = 结束输入
mend-run-on = 让时钟走到 { $until }
mend-count-trigger = 每 { $count } 个元素触发一次
mend-default-trigger = 改用默认触发器
mend-timeout = 加上 { $timeout } 的超时
mend-each-event = 每个事件后都发送水位线
mend-idle = 把空闲超时设为 { $timeout }
mend-remove-event = 删除这个事件
mend-seconds = 把时间戳乘以 1000
mend-offset = 按 { $zone } 把偏移量设为 { $offset }
mend-slide = 把滑动步长改为 { $slide }
mend-size = 把窗口大小改为 { $size }
mend-swap = 对调：大小 { $size }，步长 { $slide }
mend-purge = 第 { $number } 级每次触发后清空
mend-wait-instead = 不用允许迟到，改用 { $delay } 的水位线延迟

## The command line

diagnosis-heading = 诊断：{ $title }
diagnosis-checked-mend = 修正：{ $label }。{ $effect }
