timeline-event-time = 事件时间
timeline-processing-time = 到达时间
timeline-empty = 还没有事件。在这里双击即可添加。
timeline-folded-keys = 另有 { $keys } 个键未显示
timeline-folded-sources = 另有 { $sources } 个数据源未显示；最慢的一个总会显示
timeline-source-idle = 空闲
timeline-source-behind = 追赶中
timeline-source-slowest = 最慢
timeline-no-watermark = 尚无水位线
timeline-final-watermark = 最终水位线 +∞
timeline-watermark = 水位线 { $time }
timeline-clock = 时钟 { $time }
timeline-newest = 最新事件
timeline-delay = 延迟 { $delay }
timeline-late = 太迟
timeline-earlier = ← 还有 { $records } 个
timeline-later = 还有 { $records } 个 →
timeline-open = 收集中
timeline-kept = 保留中
timeline-cleared = 已清除
timeline-expired = { $totals } · 已过期
timeline-purged = 已清空
timeline-fired = { $times ->
        [1] ✓ 已触发
       *[other] ✓ 已触发 { $times } 次
    }
timeline-never-fired = 未触发即清除
timeline-lateness = 等待迟到数据
timeline-gap = 间隔 { $gap }
timeline-fan = { $open } 个窗口未关闭 · 每个事件最多属于 { $each } 个
timeline-events-in = 事件输入
timeline-results-out = 结果输出
timeline-none-sent = 尚无水位线
timeline-as-they-arrive = 按到达顺序
timeline-earlier-results = 另有 { $results } 个
