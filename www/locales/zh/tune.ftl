tune-not-a-target = “{ $text }”不是有效的目标。请写比例（如 0.1%）或事件个数。
tune-knob-delay = 水位线延迟
tune-knob-lateness = 允许迟到时间
tune-goal-lossless = 不丢任何事件的最小{ $knob }是 { $value }{ $ms ->
        [0] 。
       *[other] （{ $ms } ms）。
    }
tune-goal-met = 要至多丢失 { $allowed } 个事件，最小的{ $knob }是 { $value }，此时丢失 { $lost } 个。
tune-goal-unmet = 任何{ $knob }都不够：取最大值仍会丢失 { $lost } 个。延迟挡不住手动放置的水位线，一级窗口的允许迟到时间也管不到下一级。
tune-goal-no-delay = 这里的水位线都是手动放置的，没有可调的延迟。
tune-lost = 丢失的事件
tune-wrong = 结果有误的窗口
tune-wait = 等待结果的时间
tune-peak = 状态峰值（窗口数）
tune-late-firings = 额外触发
tune-results = 结果数
tune-in-order = { $events } 个事件，没有乱序。
tune-disorder = { $events } 个事件中有 { $behind } 个（{ $share }）乱序到达，最大滞后 { $lag }。
tune-percentile = p{ $percent }
tune-events = 事件数
tune-out-of-order = 乱序
tune-largest = 最大
tune-outlier-ahead = 事件 { $id }（{ $key }，时间 { $time }）比它之后的事件超前 { $off }。
tune-outlier-behind = 事件 { $id }（{ $key }，时间 { $time }）比它之前的事件落后 { $off }。
tune-outliers-left-out = 已排除的离群事件：{ $outliers }
tune-outliers-flag = 离群事件：{ $outliers }。可用 --without-outliers 排除。
