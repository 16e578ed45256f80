## Questions

why-ask-future = 这个事件会怎样？
why-ask-dropped = 这个事件为什么被丢弃？
why-ask-side-output = 这个事件为什么进入侧输出流？
why-ask-gap = 这个事件为什么不属于任何窗口？
why-ask-partly-late = 它为什么错过了部分窗口？
why-ask-allowed = 窗口已到期，它为什么仍被计算？
why-ask-behind = 它落后于水位线，为什么仍被计算？
why-ask-window = 为什么是这个窗口？
why-ask-windows = 为什么是这些窗口？
why-ask-session = 为什么是这个会话？
why-ask-running = 为什么没有窗口？
why-ask-fired = { $window } 为什么触发？
why-ask-value = 结果为什么是 { $value }？
why-ask-unopened = 这个窗口为什么还不存在？
why-ask-merged = { $window } 去哪里了？
why-ask-kept = { $window } 为什么还保留着？
why-ask-cleared = { $window } 为什么被清除？
why-ask-unfired = { $window } 为什么还没触发？
why-ask-next = { $window } 何时再次触发？
why-ask-watermark = 水位线为什么是 { $watermark }？
why-ask-no-watermark = 为什么还没有水位线？
why-ask-source = { $source } 的水位线为什么是 { $watermark }？
why-ask-holder = 是谁拖住了水位线？
why-ask-left-behind = { $source } 为什么不参与取最小值？
why-ask-idle = { $source } 为什么被标记为空闲？
why-ask-marker = 这条水位线有什么作用？

## Rows of arithmetic

why-event-time = 事件时间
why-arrival-time = 到达时的时钟
why-arrives-at = 到达时间
why-clock-now = 当前时钟
why-clock-then = 当时的时钟
why-last-instant = 窗口的最后一刻
why-plus-lateness = + 允许迟到时间
why-cleared-at = = 清除时间
why-watermark-on-arrival = 到达时的水位线
why-watermark-now = 当前水位线
why-watermark-then = 当时的水位线
why-window-before-ends = 前一个窗口结束于
why-next-window-starts = 下一个窗口开始于
why-minus-remainder = − 时间除以 { $period } 的余数
why-minus-offset-remainder = −（时间 − 偏移量 { $offset }）除以 { $period } 的余数
why-start = = 窗口起点
why-end = + 大小 { $size } = 窗口终点
why-latest-start = = 最晚的窗口起点
why-earliest-start = 最早的窗口起点
why-windows-that-cover = 覆盖它的窗口数
why-plus-gap = + 会话间隔
why-own-window = = 它自己的窗口
why-sessions-touched = 与它相接的会话数
why-session-then = 所在的会话
why-place-since-firing = 它是本批的第几个
why-fires-at-count = 每次触发所需元素数
why-minus-taken = − 已有元素数
why-still-needs = = 还差
why-window-end = 窗口终点
why-minus-one = − 1 ms = 最后一刻
why-new-value = 新的值
why-remembered = 记住的值
why-difference = 差值
why-threshold = 阈值
why-due-at = 预定触发时间
why-waiting-since = 第一个元素到达于
why-plus-timeout = + 超时
why-equals-fires-at = = 触发时间
why-worked-out = { $sum } =
why-merged-into = 合并为
why-plus-delay = + 水位线延迟
why-plus-delay-and-one = + 水位线延迟 + 1 ms
why-event-needed = = 所需的事件时间
why-slowest = { $source }（最慢）
why-idle-source = { $source }（空闲）
why-behind-source = { $source }（追赶中）
why-stage-watermark = 算子的水位线
why-own-watermark = 它自己的水位线
why-newest-time = 最大事件时间
why-minus-delay = − 水位线延迟
why-minus-same-time = − 相同时间戳的余量
why-equals-watermark = = 水位线
why-quiet-since = 首个没有事件的周期
why-plus-idle-timeout = + 空闲超时
why-next-tick = 此后的下一个周期
why-marker-says = 它的值
why-source-before = 数据源之前的水位线
why-source-after = 数据源之后的水位线

## Rules

why-future = { $record } 还没有到达。它的去向取决于到达时的情况。
why-late = 水位线已到达 { $window } 的清除时间，没有窗口可以接收这个事件。
why-late-for-all = 它的 { $count } 个窗口都已到清除时间，包括最晚的 { $window }。
why-late-session = 它不与任何现有会话相接，而水位线已到达它自己的 { $window } 的清除时间。
why-gap = 每隔 { $slide } 才开始一个长 { $size } 的窗口，所以有些时间不属于任何窗口。
why-gap-late = 没有窗口接收它，水位线 { $watermark } 又已超过它，所以 Flink 把它算作迟到数据。
why-gap-unreported = Flink 会直接跳过它，不算迟到数据。
why-partly-late = 每个窗口各自判断：{ $joined } 个接收了它，{ $missed } 个已关闭，其中最晚的是 { $window }。只有所有窗口都不接收时，Flink 才把事件算作迟到数据。
why-allowed = 水位线已到达 { $window } 的末尾，但还没到清除时间。在此之前窗口仍然接收事件。
why-behind = Flink 拿水位线与窗口比较，而不是与事件比较。当时水位线还没到 { $window } 的最后一刻。
why-tumbling = 长 { $size } 的窗口从时间 0 加偏移量开始划分，与第一个事件无关。窗口左闭右开。
why-sliding = 每隔 { $slide } 开始一个长 { $size } 的窗口，事件会进入覆盖其时间的每一个窗口。
why-session = 每个事件先得到一个与会话间隔等长的窗口。同一个键的窗口只要重叠或相接，就合并成一个会话。
why-count = 每个键有一个计数窗口，按到达顺序接收事件，与事件时间无关。
why-global = 每个键只有一个全局窗口，接收它的全部事件，只能靠触发器触发。
why-running = 持续聚合为每个键保存一个值，每来一条记录就输出一次新结果。
why-now-evicted = 这个事件后来被移除器移除了。
why-now-evicted-uncounted = 这个事件还没参与计算，就被移除器移除了。
why-now-purged = 这个事件已参与计算，随后窗口被清空。
why-now-cleared-uncounted = 触发器还没触发，窗口就被清除了，所以这个事件不在任何结果中。
why-fires-at-end = 水位线到达窗口的最后一刻时，窗口触发。
why-fires-by-clock = 时钟到达窗口的最后一刻时，窗口触发，与水位线无关。
why-fires-late = 从最后一刻到被清除之前，每来一个元素，窗口就立即触发一次。
why-fires-on-count = 计数触发器数够新元素就触发，然后重新计数。
why-fires-on-delta = 新值与记住的值相差超过阈值时，差值触发器触发，并改记新值。
why-fires-on-interval = 持续触发器在间隔的每个整数倍时刻触发，不等窗口结束。
why-fires-on-timeout = 超时从上次触发后的第一个元素开始，按处理时间计时。
why-fires-on-clean-up = 设置了超时后，窗口的任何定时器都会触发它，清理定时器也不例外。
why-not-at-end = 它取代了默认触发器，所以窗口结束时不会触发。
why-or-timeout = 元素等待满 { $timeout } 时也会触发。
why-also-early = 在此之前，每隔 { $interval } 提前触发一次。
why-is-due = 水位线刚刚到达，窗口即将触发。
why-needs-marker = 这需要数据流中出现不小于 { $last } 的水位线，事件本身做不到。
why-needs-sending = 数据流已经走到那里，只等水位线传来。
why-unless-extended = 但如果是同一个键、又与会话相接的事件，它只会让会话延长。
why-result-time = 上游结果的时间戳，就是产生它的窗口的最后一刻。
why-needs-event = 任何键的事件，只要时间不早于 { $needed }，就能触发它。
why-needs-event-from = 这需要 { $source } 出现时间不早于 { $needed } 的事件，任何键都可以。
why-needs-events = 这需要落后的 { $count } 个数据源各自出现时间不早于 { $needed } 的事件。
why-value = 窗口函数处理了 { $count } 个元素，得到 { $amount }。
why-keeps-count = 移除器只保留最后到达的 { $count } 个。
why-keeps-time = 移除器只保留比最新元素早不到 { $keep } 的元素。
why-keeps-delta = 移除器只保留与最后一个值相差小于 { $threshold } 的元素。
why-evicted-before = 它在计算前移除了 { $evicted } 个。
why-evicted-after = 它在计算后移除了 { $evicted } 个。
why-only-new = 窗口上次触发后已被清空，所以这里只有新元素。
why-repeats = 这个结果取代了之前的结果，但 Flink 不会撤回旧结果。
why-unopened = 第一个元素到来时窗口才被创建。空窗口不会输出结果。
why-merged = 一个事件把它与另一个会话连在了一起，它的元素也随之并入。
why-kept = 允许迟到时间让窗口在到期后继续保留，迟到数据仍能更新它。
why-cleared = 水位线到达清除时间时，Flink 释放窗口。之后属于它的事件都是迟到数据。
why-cleared-by-clock = 处理时间窗口不存在迟到数据，所以在最后一刻就被释放。
why-cleared-unfired = 它的触发器从未触发，所以没有输出结果。
why-expired = 超过保留时间没有更新的状态会被清除。
why-passed-on = 每一级先发出被触发的结果，再转发水位线。所以即使没有结果，下一级的时间也在前进。
why-minimum = 算子取各活跃输入中最小的水位线。
why-all-ended = 所有输入都已结束。
why-none-counted = 现在没有有效输入。全部空闲时，取其中的最大值。
why-held-by = { $source } 不前进，它就无法上升。
why-held-by-silent = 在 { $source } 发出水位线或变为空闲之前，它无法前进。
why-held-from-below = 水位线不会倒退，所以它停在这里，直到 { $source } 追上来。
why-about-to-rise = 各输入都已超过它，下次取最小值时它就会上升。
why-no-markers = 这个数据流只有手动放置的水位线，而这里还没有出现过。
why-no-events = 水位线由事件时间算出，而这里还没有事件到来。
why-not-sent = 已有事件到来，但水位线还没有发出。
why-marker = 水位线是数据流中的一个标记，表示这个时间及之前的事件都已到齐。
why-only-rises = 不高于上一条的水位线不起作用。
why-generated = 水位线跟随事件前进，与时钟无关。
why-sent-by-events =
    { $count ->
        [1] 每个
       *[other] 每 { $count } 个
    }事件之后发送一次。
why-sent-by-timer = 每隔 { $every } 周期性发送一次。
why-unsent = 此后又来了更新的事件，所以下一条将是 { $watermark }。
why-final = 有界输入结束时，数据源发出最大的水位线，让所有事件时间窗口都能关闭。
why-left-behind = 它恢复时的水位线低于算子的，而水位线不能倒退。追上之后它才重新参与；在此之前它的事件可能迟到。
why-idle = 超过空闲超时仍没有事件的数据源，不再参与取最小值。
why-subtask-wakes = 子任务的水位线追上之后才重新参与。
why-partition-wakes = 分区只要再发出水位线，就立即重新参与。

## Links

why-see-window = 查看它的窗口
why-see-session = 查看合并后的会话
why-see-origin = 查看它的来历
why-see-upstream = 查看上一级的水位线
why-see-marker = 查看那条水位线
why-see-newest = 查看时间最大的事件
why-go-to-arrival = 跳到它到达时
why-go-to-opening = 跳到第一个元素到达时
why-go-to-firing = 跳到它触发时
why-go-to-firing-by = 跳到它触发时：{ $mover }
why-fired-by = { $record } 触发了它
why-replaced-by = 后来被 { $value } 取代
why-moved-by-event = { $record } 把水位线推到那里
why-moved-by-marker = 水位线标记 { $watermark } 到达那里
why-moved-by-idleness = { $source } 变为空闲，水位线才到达那里
why-moved-by-end = 直到输入结束，水位线才到达那里

## A lost event

loss-difference = 没有它，{ $window } 的结果是 { $without }；有了它会是 { $with }。
loss-no-result = 没有它，{ $window } 是空的，没有结果；有了它会得到 { $with }。
loss-no-merge = 没有它，{ $count } 个会话各自独立；有了它会合并为 { $window }，得到 { $with }。
loss-over-all-elements = 这是按全部元素计算的；触发器或移除器可能只输出其中一部分。
offer-lateness = 保留它：允许迟到时间 { $value }
offer-delay = 保留它：水位线延迟 { $value }
offer-idle = 保留它：空闲超时 { $value }
offer-lateness-price = 窗口多保留 { $more }。
offer-delay-price = 结果多等 { $more }。
offer-idle-price = 沉默的数据源会让结果多等 { $more }。
offer-late = 迟到条数：{ $before } → { $after }。

## The panel

why-of-step = 为什么：当前这一步
offers-find = 寻找能保留它的最小改动
offers-take-a-moment = 需要把整个数据流重新运行。
offers-none = 试过的单项改动都保不住它。
why-also-at-clean-up = 设置了超时后，在 { $time } 清理它的定时器也会触发它。
summary-late = 它到达时水位线已是 { $watermark }，它所属的 { $window } 已经关闭。
summary-too-late = 它到达时水位线已是 { $watermark }，即使允许迟到 { $lateness }，它所属的 { $window } 也已关闭。
summary-no-watermark = 水位线到达它的终点时它才触发，而现在还没有水位线。
summary-waits = 水位线到达它的终点时它才触发，而水位线才到 { $watermark }。
summary-counts = 它每收到 { $count } 个新元素触发一次，现在有 { $taken } 个。
why-arithmetic = 查看计算过程
why-close = 关闭
why-link = 为什么？
why-link-keep = 为什么？怎样保住它
offer-delay-state-price = 各行在状态中多保留 { $more }。
