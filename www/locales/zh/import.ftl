import-role-source = 数据源
import-unit-s = 秒
import-unit-ms = 毫秒
import-unit-us = 微秒
import-unit-ns = 纳秒
import-unit-excel = 电子表格日期序号
import-form-delimited = 以“{ $separator }”分隔
import-form-tabs = 以制表符分隔
import-form-words = 以空格分隔
import-form-json = JSON 记录
import-form-kafka = Kafka 控制台输出
import-form-access = Web 访问日志

## Refusals

import-use-flag = { $cause }请使用 { $flag }。
import-no-such-encoding = 没有“{ $encoding }”这种编码。请使用 utf-8、gbk、utf-16le 或 windows-1252 等。
import-wrong-encoding = 这个文件不是 { $encoding } 文本。工作簿请先另存为 CSV；文本请选择它的编码，如 gbk、utf-16le 或 windows-1252。
import-not-text = 这个文件不是文本，或使用了别的编码（如 utf-16le）。压缩包请先解压，工作簿请另存为 CSV。
import-no-rows = 这个文件里没有数据行。
import-no-row-read = 没有一行能读取。第 { $line } 行：{ $cause }
import-no-time-column = 看不出哪一列是事件时间。请从这些列中选择：{ $columns }。
import-no-such-column = 没有“{ $name }”这一列。请从这些列中选择：{ $columns }。
import-day-or-month = 列 { $column } 中的“{ $text }”可能是日、月或年在前，其他行也无法确定。请设置日期顺序。
import-decimals-or-thousands = { $column } 列的“{ $text }”中的符号可能是小数点，也可能是千位分隔符，其他行也无法确定。请设置小数点符号。
import-needs-year = “{ $text }”没有年份。请设置年份。
import-needs-zone = “{ $text }”中的 { $zone } 是多个时区共用的缩写。请设置时区，如 Asia/Shanghai 或 America/Chicago。
import-rounded-times = { $column } 列的时间已被舍入（如“{ $text }”），电子表格保存长数字时会这样。请保留全部数位重新导出。
import-not-a-pace = “{ $text }”不是到达节奏。请写行与行的间隔（如 200 ms），或每秒的行数（如 5000/s）。

## Rows that cannot be read

import-skipped = 有 { $rows } 行无法读取，未导入。
import-skipped-line = 第 { $line } 行：{ $cause }
import-skipped-more = 另有 { $rows } 行。
import-row-not-json = 这不是一条完整的 JSON 记录。
import-row-other-form = 这一行的格式与其他行不同。
import-row-open-quote = 引号没有闭合。
import-row-too-wide = 有 { $found } 个单元格，应为 { $expected } 个。含分隔符的单元格请加引号。
import-row-empty-cell = { $role }为空。
import-row-not-a-number = 值“{ $text }”不是数字。
import-row-not-a-time = { $role }“{ $text }”不是时间。

## What was assumed

import-read-with = { $events } 个事件：{ $columns }
import-note-pace = 没有到达时间列，到达节奏是猜测的：{ $pace }。
import-note-title = 表格上方的 { $lines } 行被当作标题：“{ $text }”。
import-note-utc = 列 { $column } 的日期没有注明时区，按 UTC 读取是猜测。
import-role-visitor = 访客
import-needs-unit = 列 { $column } 中的数字（如“{ $text }”）看不出单位。请设置单位；如果它们是日期，请设置时间格式。
import-short-fraction = 列 { $column } 中“{ $text }”的末尾数字可能是毫秒，也可能是秒的小数。请设置时间格式：“ss:SSS”按毫秒读取。
import-zone-ahead = 列 { $column } 的日期没有注明时区。按 UTC 读取，它们比列 { $other } 快约 { $apart }。请设置时区，如 +08:00 或 UTC。
import-zone-behind = 列 { $column } 的日期没有注明时区。按 UTC 读取，它们比列 { $other } 慢约 { $apart }。请设置时区，如 -05:00 或 UTC。
import-pattern-letter = 时间格式中不能使用“{ $letters }”。请使用 y、M、d、H、h、m、s、S、a、E、X 或 z，其他字母请放在单引号里。
import-pattern-twice = 这个时间格式的各部分有混淆。MM 是月，mm 是分钟。
import-pattern-unmet = 时间格式“{ $format }”读不了列 { $column } 中的“{ $text }”。
import-no-such-line = 第 { $line } 行没有表头。
import-not-a-condition = “{ $text }”不是条件。请写成 type=click、type!=test 或 status>=500 这样。
import-condition-number = “{ $text }”比较的是大小，需要一个数字。
import-none-wanted = 没有满足条件的行。
import-unreadable = 有 { $rows } 行无法读取，可能会改变结论。第 { $line } 行：{ $cause }
import-guess-mark = * 根据文件猜测。
import-note-window = 窗口是猜测的：滚动窗口，{ $size }。会丢失什么，取决于你作业实际的窗口。
import-note-unused-times = 列 { $columns } 也是时间，但没有用到。它可能才是事件时间或到达时间。
import-note-newest-first = 这个文件按从新到旧排序，几乎每个事件都会迟到。如果它们是从旧到新到达的，请反转顺序。
import-note-interleaved = 这个文件是一个分区接一个分区列出的。现已按时间交错，每个分区保持自身的顺序。
import-note-raised = 有 { $rows } 条记录的时间戳早于同一分区中之前的记录，它们紧随其后到达。
import-note-row-names = 表头少一格，第一列被当作行名（R 的写法）。
import-note-change-log = 这是 { $name } 的变更日志。每个变更的行都是一个事件，删除也算。
import-note-unwanted = 有 { $rows } 行不满足条件。
import-note-further-key = 与代码一致，“{ $name }”也是键的一部分。
import-note-missing-key = 代码的键包含字段“{ $name }”，但这里没有这一列。请检查键。
import-note-computed-key = 代码的键是计算出来的，而这段计算不会运行。请检查键，或者添加一列来存放它。
import-note-tombstones = 跳过了 { $rows } 条墓碑消息。
import-note-no-changes = 有 { $rows } 条消息没有改动任何行，已跳过。
import-note-no-values = 有 { $rows } 个事件没有值。它们仍算作事件，但不参与求值。
import-part-beside = { $column } 列中的“{ $part }”可能是时间“{ $text }”的一部分。请给出涵盖完整时间的格式，例如“yyyy-MM-dd HH:mm:ss SSS”。
import-form-pairs = name=value 形式的键值对
